import json

import docx
from playwright.sync_api import expect

from tests.conftest import LESSONS

SCRIPT = "<script>alert(1)</script><img src=x onerror=alert(2)>'\""


def test_teacher_adds_files_accepts_rejects_and_downloads_the_matrix(page, site, course):
    page.goto("/")
    page.get_by_label("启动时显示的口令").fill(site.token)
    page.get_by_role("button", name="登录").click()
    page.get_by_label("课程", exact=True).fill("文学")
    page.get_by_label("或整个文件夹").set_input_files(course)
    page.get_by_role("button", name="添加并评分").click()
    page.get_by_role("link", name="去审阅建议").click(timeout=120_000)

    honesty, livelihood = (page.locator(f"[data-element={id}]").first for id in ("honesty", "livelihood"))
    expect(honesty.locator("mark").first).to_be_visible()
    page.wait_for_load_state()
    for card, key, state in (
        (honesty, "r", "reject"),
        (honesty, "u", "undo"),
        (honesty, "a", "accept"),
        (livelihood, "r", "reject"),
    ):
        card.focus()
        page.keyboard.press(key)
        expect(card).to_have_attribute("data-state", state)
    rejected = livelihood.locator("p").inner_text().split("\n")[0]

    page.get_by_role("link", name="思政表").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="下载 Word").click()
    cells = [[cell.text for cell in row.cells] for row in docx.Document(download.value.path()).tables[0].rows]
    assert cells[2][:3:2] == ["第二章", "诚信（已确认）"]
    assert rejected not in cells[1][5]


def test_teacher_edits_the_library_imports_shares_and_explores(page, site, workspace, course, table):
    workspace.score(course)
    page.goto(f"/sign-in?token={site.token}")
    page.goto("/library?element=honesty")
    page.get_by_label("新关键词").fill("徙木立信")
    page.get_by_role("button", name="添加").click()
    expect(page.get_by_label("删除 徙木立信")).to_be_visible()
    assert "徙木立信" in [keyword.word for keyword in workspace.library.element("honesty").keywords]

    page.goto("/class")
    page.get_by_label("表格或平台导出文件").set_input_files(table("学号,资源", "007,第一章/示儿.md"))
    page.get_by_role("button", name="导入", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("读取 1 条记录")
    with page.expect_response("**/api/sharing"):
        page.get_by_label("立木为信").check()
    assert [each.title for each in workspace.access.resources() if each.shared] == ["立木为信"]

    page.goto("/graph")
    page.locator("svg a", has_text="第一章").click()
    page.locator("svg .Resource", has_text="示儿").click()
    expect(page.locator("svg .Author")).to_contain_text("陆游")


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
    for address in ("/", "/review", "/class", "/matrix", "/api/links", "/api/recommendations?student=002"):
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
    for address in ("/review", "/matrix", "/graph", "/class", *students):
        page.goto(address)
        expect(page.locator("main")).to_contain_text("<script>alert(1)")
        expect(page.locator("main script, main img")).to_have_count(0)
    page.locator(".item").click()
    expect(page.locator("h1")).to_have_text(SCRIPT)
    expect(page.locator("a[href^=javascript]")).to_have_count(0)
    page.get_by_role("button", name="有用").click()
    expect(page.get_by_role("button", name="有用")).to_have_attribute("aria-pressed", "true")
    page.goto(f"{own}/history")
    expect(page.locator(".line")).to_contain_text(SCRIPT)
