import shutil
import threading

import httpx
import pytest
from playwright.sync_api import sync_playwright

from resourcekg.web.server import Server


@pytest.fixture
def site(workspace):
    server = Server(workspace)
    thread = threading.Thread(target=server.run)
    thread.start()
    yield server.site
    server.stop()
    thread.join()


@pytest.fixture
def visitor(site):
    # httpx's pool closes connections that other threads have just taken, unless it may keep them all.
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=None, keepalive_expiry=None)
    with httpx.Client(
        base_url=site.addresses[0],
        limits=limits,
        headers={"Connection": "close"},
        trust_env=False,
        timeout=120,
    ) as client:
        yield client


@pytest.fixture
def teacher(site):
    headers = {"Authorization": f"Bearer {site.token}"}
    with httpx.Client(base_url=site.addresses[0], headers=headers, trust_env=False, timeout=120) as client:
        yield client


@pytest.fixture
def links(workspace, course, table):
    """Two students' paths. All lessons but 卖炭翁 are shared."""
    workspace.score(course)
    workspace.import_table("events", table("student,resource", "001,第二章/矩阵.md", "002,第一章/卖炭翁.md"))
    workspace.access.share(["第一章/示儿.md", "第二章/立木.md", "第二章/矩阵.md"])
    return {link.student: f"/s/{link.token}" for link in workspace.access.links()}


@pytest.fixture
def page(site):
    """A real Chromium's page. A script error, a dialog or a request to anywhere else fails the test."""
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        opened = browser.new_page(base_url=site.addresses[0])
        opened.on("pageerror", lambda error: faults.append(error))
        opened.on("dialog", lambda dialog: faults.append(dialog.message))
        opened.on(
            "request", lambda request: request.url.startswith(site.addresses[0]) or faults.append(request.url)
        )
        yield opened
        browser.close()
    assert not faults
