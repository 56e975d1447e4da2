"""The pages in Chromium under another host name, and behind a real HTTPS proxy. All of it is on 127.0.0.1."""

import base64
import hashlib
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from openpyxl import load_workbook
from playwright.sync_api import expect, sync_playwright

from tests.web.conftest import serving

HOST = "kg.school.test"
NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate site.pem;
        ssl_certificate_key site.pem;
        location / {{
            proxy_pass {upstream};
            proxy_set_header Host $http_host;
        }}
    }}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as held:
        return held.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def under_another_name(workspace, folder):
    port = free_port()
    with serving(workspace, port=port, url=f"http://{HOST}:{port}") as site:
        yield site, []


@contextmanager
def behind_nginx(workspace, folder):
    """Yields the site, and the option with which Chromium trusts the proxy's one key."""
    issued = trustme.CA().issue_cert(HOST)
    issued.private_key_and_cert_chain_pem.write_to_path(folder / "site.pem")
    key = x509.load_pem_x509_certificate(issued.cert_chain_pems[0].bytes()).public_key()
    digest = hashlib.sha256(key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)).digest()
    port = free_port()
    with serving(workspace, url=f"https://{HOST}:{port}") as site:
        (folder / "nginx.conf").write_text(NGINX.format(port=port, upstream=site.addresses[1]))
        program = shutil.which("nginx") or "/usr/sbin/nginx"
        with subprocess.Popen([program, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                while not is_listening(port):
                    assert nginx.poll() is None
                    time.sleep(0.02)
                yield site, [f"--ignore-certificate-errors-spki-list={base64.b64encode(digest).decode()}"]
            finally:
                nginx.terminate()


@pytest.mark.parametrize("reached", [under_another_name, behind_nginx])
def test_teacher_and_student_work_at_another_address(workspace, links, address, table, tmp_path, reached):
    with reached(workspace, tmp_path) as (site, options), sync_playwright() as playwright:
        url = site.addresses[0]
        is_secure = url.startswith("https:")
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=[f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", *options],
        )
        page = browser.new_page(base_url=url)
        page.goto(f"{address()}/class/sharing")
        page.locator("[name=token]").fill(site.token)
        page.keyboard.press("Enter")
        page.get_by_label("卖炭翁.md").click()
        expect(page.locator("#notice")).to_contain_text("已开放 1 项")
        assert [cookie["secure"] for cookie in page.context.cookies()] == [is_secure]

        page.goto(f"{address()}/class/links")
        expect(page.get_by_text("学生的手机现在打不开")).to_have_count(0)
        page.locator("#naming").click()
        page.locator("[type=file]").set_input_files(table("学号,姓名", "001,张三"))
        page.locator("#roster .main").click()
        expect(page.locator("#links")).to_contain_text("张三")
        with page.expect_download() as saved:
            page.get_by_role("link", name="下载 Excel").click()
        assert saved.value.suggested_filename == "文学 学生链接.xlsx"
        saved.value.save_as(tmp_path / "links.xlsx")
        link = url + links["001"]
        assert list(load_workbook(tmp_path / "links.xlsx").active.values)[1] == ("001", "张三", link)

        assert page.evaluate("'clipboard' in navigator") == is_secure
        page.get_by_role("button", name="复制").first.click()
        expect(page.locator("#notice")).to_contain_text("已复制")
        page.locator("#finding").press("Control+v")
        expect(page.locator("#finding")).to_have_value(link)

        phone = browser.new_page()
        phone.goto(f"{link}/resource?id=第一章/卖炭翁.md")
        phone.locator("[data-mark=like]").click()
        expect(phone.locator("[data-mark=like]")).to_have_attribute("aria-pressed", "true")
        browser.close()
    assert workspace.marks.of("001", "第一章/卖炭翁.md").like
