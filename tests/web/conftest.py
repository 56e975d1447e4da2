import shutil
import threading
from contextlib import contextmanager

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from resourcekg.web.server import Server


@contextmanager
def serving(workspace, **options):
    server = Server(workspace, **options)
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        yield server.site
    finally:
        server.stop()
        thread.join()


@pytest.fixture
def site(workspace):
    with serving(workspace) as running:
        yield running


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


@pytest.fixture
def signed_in(page, site):
    page.goto(f"/sign-in?token={site.token}")
    page.wait_for_url("/")
    return page


@pytest.fixture
def address(workspace):
    """Gives the path of a course's pages."""
    return lambda name="文学": next(
        f"/courses/{id}" for id, each in workspace.course_names().items() if each == name
    )


def check_page(page):
    """Fails if axe finds a serious fault in the page as it is now, or if it is wider than a phone."""
    size = page.viewport_size
    page.set_viewport_size({"width": 375, "height": 667})
    assert page.evaluate("document.documentElement.scrollWidth") <= 375, page.url
    found = Axe().run(page).response["violations"]
    page.set_viewport_size(size)
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(page.url, each["id"], each["nodes"][0]["html"]) for each in serious] == []
