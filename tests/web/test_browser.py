import json

from playwright.sync_api import expect

from tests.conftest import LESSONS
from tests.web.conftest import check_page

SCRIPT = "<script>alert(1)</script><img src=x onerror=alert(2)>'\""


def test_a_resource_that_is_opened_and_liked_stays_on_the_list(page, links, workspace):
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto(links["001"])
    expect(page.locator(".item")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    with page.expect_response("**/events"):
        page.get_by_role("link", name="立木为信").first.click()
    with page.expect_response("**/events"):
        page.get_by_role("button", name="有用").click()
    page.get_by_role("link", name="推荐", exact=True).click()
    expect(page.locator(".item b")).to_have_text(["1. 立木为信", "2. 示儿"])
    assert workspace._store.events.count() == 4

    page.get_by_role("link", name="提问", exact=True).click()
    page.get_by_label("问题").fill("商鞅是谁")
    page.keyboard.press("Enter")
    expect(page.locator("mark")).to_have_text("商鞅")


def test_a_students_link_reaches_nothing_else(page, links, course, tmp_path, workspace):
    (tmp_path / "secret.md").write_text("机密：诚信", "utf-8")
    (course / "外.md").symlink_to(tmp_path / "secret.md")
    workspace.score(course)
    workspace.access.share(["外.md"])
    own = links["001"]
    assert page.goto(own).status == 200
    for address in (
        "/",
        "/courses/1",
        "/courses/1/class",
        "/library",
        "/api/links",
        "/api/recommendations?student=002",
    ):
        assert page.goto(address).status == 401
    assert page.goto(f"/sign-in?token={own[3:]}").status == 401
    for resource in ("../secret.md", str(tmp_path / "secret.md"), "第一章/卖炭翁.md", "外.md"):
        assert page.goto(f"{own}/file?id={resource}").status == 404
    assert page.goto(f"{own}/resource?id=第一章/卖炭翁.md").status == 404
    assert {row["student"] for row in page.goto(f"/api{own}/list?student=002").json()} == {"001"}
    workspace.access.revoke("001")
    assert page.goto(own).status == 404


def test_markup_in_titles_and_passages_stays_text_on_every_page(page, site, workspace, table):

    record = {
        "id": SCRIPT,
        "title": SCRIPT,
        "text": SCRIPT + LESSONS["第二章/立木.md"],
        "url": "javascript:alert(3)",
    }
    workspace.score(table(json.dumps(record), name="课.jsonl"))
    workspace.import_table("students", table("student", "<b>1"))
    workspace.access.share([SCRIPT])
    own = f"/s/{workspace.access.links()[0].token}"
    page.goto(f"/sign-in?token={site.token}")
    students = (f"{own}/path", f"{own}/all", f"{own}/ask?question=商鞅", own)
    teachers = (f"/courses/1{each}" for each in ("", "/graph", "/class?by=entry", "/class/sharing"))
    for address in (*teachers, *students):
        page.goto(address)
        expect(page.locator("main")).to_contain_text("<script>alert(1)")
        expect(page.locator("main script:not([src]), main img")).to_have_count(0)
        check_page(page)
    page.locator(".item").click()
    expect(page.locator("h1")).to_have_text(SCRIPT)
    expect(page.locator("a[href^=javascript]")).to_have_count(0)
    page.get_by_role("button", name="有用").click()
    expect(page.get_by_role("button", name="有用")).to_have_attribute("aria-pressed", "true")
    page.goto(f"{own}/history")
    expect(page.locator(".line")).to_contain_text(SCRIPT)
