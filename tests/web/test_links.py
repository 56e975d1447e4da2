"""Sharing, students' links, names, the local network and the preview."""

import io
import socket
import sqlite3
import subprocess
from contextlib import closing
from types import SimpleNamespace

import cv2
import httpx
import psutil
import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from resourcekg.errors import ResourceKGError
from resourcekg.web.network import Interface, interfaces
from resourcekg.web.preview import Preview
from tests.documents import private
from tests.web.conftest import check_page, serving

POEM = "第一章/示儿.md"
PRIVATE = "第一章/卖炭翁.md"
# It stands for the network, on another port of this computer.
WIFI = Interface("WLAN", "127.0.0.1", port=0)


@pytest.fixture
def site(workspace):
    with serving(workspace, candidates=lambda: [WIFI]) as running:
        yield running


def client_of(site):
    headers = {"Authorization": f"Bearer {site.token}"}
    return httpx.Client(base_url=site.addresses[0], headers=headers, trust_env=False, timeout=60)


def listed(teacher, course):
    workbook = teacher.get(f"/api{course}/links.xlsx").raise_for_status()
    return list(load_workbook(io.BytesIO(workbook.content)).active.values)[1:]


def get(address, **options):
    return httpx.get(address, trust_env=False, timeout=60, **options)


def test_sharing_shows_only_what_was_saved_and_is_undone_exactly(
    workspace, course, links, signed_in, address
):
    page = signed_in
    (course / "第一章/课件.pptx").write_bytes(private.deck())
    workspace.score(course)
    workspace.access.share(["第一章/课件.pptx"])
    page.goto(f"{address()}/class/sharing")
    page.get_by_role("button", name="开放备注").click()
    assert not any(each.notes for each in workspace.access.resources())
    page.get_by_role("button", name="确定").click()
    expect(page.get_by_text("含备注")).to_be_visible()
    check_page(page)
    before = workspace.access.resources()

    page.route("**/api/courses/*/sharing", lambda route: route.abort())
    page.get_by_label("示儿.md").click()
    expect(page.locator("#notice")).to_contain_text("未保存")
    expect(page.get_by_label("示儿.md")).to_be_checked()
    page.unroute("**/api/courses/*/sharing")

    page.get_by_role("button", name="开放本章").click()
    expect(page.get_by_label("卖炭翁.md")).to_be_checked()
    page.get_by_role("button", name="全部收回").click()
    expect(page.locator("#notice")).to_contain_text("已收回 5 项")
    assert not workspace.access.shared()
    page.get_by_role("button", name="撤销").click()
    expect(page.get_by_text("已开放 5 项，共 5 项")).to_be_visible()
    page.keyboard.press("Control+z")
    expect(page.get_by_text("已开放 4 项，共 5 项")).to_be_visible()
    assert workspace.access.resources() == before


def test_notes_do_not_share_what_is_private(workspace, links, teacher, address):
    choice = {"resources": [PRIVATE], "notes": True}
    teacher.post(f"/api{address()}/sharing/notes", json=choice).raise_for_status()
    assert PRIVATE not in workspace.access.shared_names()


def test_she_opens_the_network_names_the_class_and_prints_codes_that_scan(
    workspace, links, signed_in, address, table, tmp_path, site
):
    page = signed_in
    page.goto(f"{address()}/class/links")
    expect(page.get_by_text("学生的手机现在打不开")).to_be_visible()
    page.get_by_role("button", name="让手机能打开").click()
    expect(page.get_by_text("连接没有加密")).to_be_visible()
    page.get_by_role("button", name="我已了解").click()
    expect(page.get_by_text("已向局域网开放")).to_be_visible()

    page.locator("#naming").click()
    page.locator("[type=file]").set_input_files(table("学号,姓名", "001,张伟", "002,张伟"))
    page.locator("#roster .main").click()
    expect(page.locator("#links b")).to_have_text(["张伟", "张伟"])
    check_page(page)
    first, second = page.locator(".link").all_inner_texts()
    assert first != second
    assert not first.startswith(f"{site.addresses[0]}/")

    page.get_by_role("button", name="停用").last.click()
    page.locator("#confirming").get_by_role("button", name="取消").click()
    page.get_by_role("button", name="换新").first.click()
    assert get(first).status_code == 200
    page.get_by_role("button", name="确定").click()
    expect(page.locator("#notice")).to_contain_text("新链接")
    assert (get(first).status_code, get(second).status_code) == (404, 200)
    shown = set(page.locator(".link").all_inner_texts())

    page.get_by_role("link", name="打印二维码卡片").click()
    page.wait_for_url("**/cards")
    page.pdf(path=tmp_path / "cards.pdf", prefer_css_page_size=True)
    subprocess.run(["pdftoppm", "-r", "200", "-png", "cards.pdf", "printed"], cwd=tmp_path, check=True)
    printed = cv2.imread(str(tmp_path / "printed-1.png"))
    assert set(cv2.QRCodeDetectorAruco().detectAndDecodeMulti(printed)[1]) == shown
    stored = b"".join(path.read_bytes() for path in workspace.folder.rglob("*") if path.is_file())
    assert "张伟".encode() not in stored


def test_the_network_gets_the_students_pages_alone_until_it_is_closed(links, site, teacher, address):
    assert teacher.post("/api/network", json={"host": "localhost"}).status_code == 400
    teacher.post("/api/network", json={"host": WIFI.host}).raise_for_status()
    link = listed(teacher, address())[0][2]
    origin, _, token = link.partition("/s/")
    mark = {"resource": POEM, "action": "like"}
    sent = httpx.post(
        f"{origin}/api/s/{token}/events", json=mark, headers={"Origin": origin}, trust_env=False
    )
    assert sent.status_code == 204
    assert get(f"{origin}/static/student/base.css").status_code == 200
    hers = {"Authorization": f"Bearer {site.token}", "Cookie": f"{site.cookie}={site.new_session()}"}
    for path in ("/", "/api/links", f"/sign-in?token={site.token}", "/openapi.json", Preview(1, "001").page):
        assert get(site.addresses[0] + path, headers=hers).status_code in (200, 303)
        assert get(origin + path, headers=hers).status_code == 404
    as_local = {**hers, "Host": site.addresses[0].removeprefix("http://")}
    assert get(f"{origin}/api/links", headers=as_local).status_code == 400
    teacher.post("/api/network", json={"host": ""}).raise_for_status()
    with pytest.raises(httpx.ConnectError):
        get(link)


def test_the_network_is_opened_again_only_where_its_address_still_is(workspace, links, address):
    with serving(workspace, candidates=lambda: [WIFI]) as site, client_of(site) as teacher:
        teacher.post("/api/network", json={"host": WIFI.host}).raise_for_status()
    with serving(workspace, candidates=list) as site, client_of(site) as teacher:
        assert "网络地址变了" in teacher.get(f"{address()}/class/links").text
    with serving(workspace, candidates=lambda: [WIFI]) as site, client_of(site) as teacher:
        link = listed(teacher, address())[0][2]
        assert not link.startswith(f"{site.addresses[0]}/")
        assert get(link).status_code == 200


def test_real_networks_come_before_virtual_ones_and_useless_ones_are_left_out(monkeypatch):
    hosts = {
        "VMware Network Adapter VMnet8": "192.168.80.1",
        "lo": "127.0.0.1",
        "蓝牙": "169.254.3.4",
        "Clash": "198.18.0.1",
        "以太网": "10.0.0.2",
        "WLAN": "10.1.2.3",
    }
    found = {name: [SimpleNamespace(family=socket.AF_INET, address=host)] for name, host in hosts.items()}
    states = {name: SimpleNamespace(isup=name != "以太网") for name in hosts}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert [each.host for each in interfaces()] == ["10.1.2.3", "192.168.80.1"]


def test_a_roster_that_is_changed_spoilt_or_moved_keeps_its_last_names(workspace, links, table, address):
    roster = table("学号,姓名", "001,张三", name="名单.csv")
    with serving(workspace, roster=roster) as site, client_of(site) as teacher:
        assert site.names(workspace) == {"001": "张三"}
        table("学号,姓名", "001,张三", "002,=李四", "003,王五", name="名单.csv")
        assert site.names(workspace) == {"001": "张三", "002": "=李四"}
        roster.write_bytes(b"\0\1\2")
        assert [row[1] for row in listed(teacher, address())] == ["张三", "=李四"]
        roster.unlink()
        workspace.import_table("students", table("student", "003"))
        assert "王五" in teacher.get(f"{address()}/class/links").raise_for_status().text


def test_namesakes_that_a_file_cannot_tell_apart_are_named(workspace, links, table, teacher, address):
    with pytest.raises(ResourceKGError, match="several students are called 张伟"):
        workspace.import_table("students", table("姓名,专业", "张伟,数学", "李四,数学", "张伟,物理"))
    workspace.import_table("events", table("姓名,resource", f"张伟,{POEM}", f"李四,{POEM}"))
    roster = "学号,姓名\n101,张伟\n102,张伟\n103,李四"
    teacher.put("/api/transfer/roster?name=名单.csv", content=roster).raise_for_status()
    text = teacher.get(f"{address()}/class/links").text
    assert "不止一名学生叫张伟" in text
    assert "不止一名学生叫李四" not in text


def recorded(workspace):
    with closing(sqlite3.connect(workspace.folder / "store.sqlite")) as store:
        return [store.execute(f"SELECT * FROM {table}").fetchall() for table in ("students", "events")]


def test_a_preview_needs_her_sign_in_and_records_nothing(workspace, links, visitor, signed_in, address):
    page = signed_in
    before = recorded(workspace)
    page.goto(f"{address()}/class/links")
    page.get_by_role("link", name="预览", exact=True).first.click()
    expect(page.locator("#preview")).to_contain_text("001")
    preview = page.url
    assert visitor.get(preview).status_code == 401
    assert visitor.get(preview.replace("/s/", "/api/s/") + "/history").status_code == 401
    assert page.request.get(f"{preview}/resource?id={PRIVATE}").status == 404
    page.goto(f"{preview}/resource?id={POEM}")
    page.locator("[data-mark=like]").click()
    expect(page.locator("#message")).to_contain_text("这是预览")
    check_page(page)
    page.get_by_role("link", name="退出预览").click()
    page.wait_for_url("**/class/links")
    assert recorded(workspace) == before


def test_a_new_student_is_previewed_before_there_is_a_class(workspace, course, tmp_path, site, visitor):
    other = tmp_path / "历史"
    other.mkdir()
    (other / "别课.md").write_text("# 别课\n\n郑和七下西洋，传播了中华文明，也带回了各国的物产。", "utf-8")
    workspace.score(course)
    workspace.score(other)
    workspace.access.share([POEM, "别课.md"])
    preview = Preview(workspace.course("文学").id).page
    visitor.cookies[site.cookie] = site.new_session()
    for path in ("", "/path", "/all", "/ask?question=王师北定中原日", f"/resource?id={POEM}"):
        text = visitor.get(preview + path).raise_for_status().text
        assert "示儿" in text
        assert "别课" not in text
    visitor.get(f"{preview}/history").raise_for_status()
    visitor.get(f"/api{preview}/marks?id={POEM}").raise_for_status()
    assert recorded(workspace) == [[], []]


def test_the_command_line_prints_cards_only_for_an_address_that_phones_reach(run, links, tmp_path):
    sheet = tmp_path / "cards.html"
    assert run("links", "--output", str(sheet)).exit_code == 2
    run("links", "--revoke", "002")
    assert run("links", "--url", "https://kg.example", "--output", str(sheet)).exit_code == 0
    assert sheet.read_text("utf-8").count("<svg") == 1
