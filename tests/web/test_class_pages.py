"""Importing a class and following it, in a real browser. All the students are synthetic."""

from playwright.sync_api import expect

from tests.web.conftest import check_page


def test_she_maps_columns_chooses_dates_imports_and_undoes(signed_in, workspace, course, table, address):
    page = signed_in
    workspace.score(course)
    page.goto(f"{address()}/class/imports")
    log = table("本周记录", "学籍号,课件标题,时间", "001,第一章/示儿.md,7/9/2025", "002,<b>没有</b>,8/9/2025")
    page.set_input_files("#table-file", log)
    button = page.get_by_role("button", name="导入到本课程")
    expect(page.get_by_role("alert")).to_contain_text("找不到")
    expect(button).to_be_disabled()
    page.select_option("#column-student", label="学籍号")
    page.select_option("#column-resource", label="课件标题")
    page.select_option("#dates", "day-first")
    expect(page.locator("#preview")).to_contain_text("001、002")
    expect(page.locator("#preview li")).to_have_text("<b>没有</b>")
    check_page(page)
    assert workspace.imports.list() == []

    held = []
    page.route("**/import?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/import?*"):
        button.click()
    expect(page.locator("#working progress")).to_be_visible()
    expect(button).to_be_disabled()
    held[0].abort()
    page.get_by_role("button", name="重试").click()
    expect(page.locator("#past")).to_contain_text("table.csv")
    assert workspace.progress().students()[0].last.startswith("2025-09-07")
    page.get_by_role("button", name="撤销导入").click()
    page.get_by_role("button", name="确定").click()
    expect(page.locator("#past")).to_contain_text("还没有导入过")
    assert workspace.progress().students() == []


def test_she_follows_the_class_and_removes_a_student(signed_in, workspace, course, table, address):
    page = signed_in
    workspace.score(course)
    page.goto(f"{address()}/class")
    expect(page.get_by_role("link", name="导入学生名单")).to_be_visible()
    workspace.import_table("students", table("student", "001", "002", "003"), course="文学")
    workspace.import_table("students", table("student", "001"), course=workspace.add_course("历史").name)
    workspace.record("001", "第一章/示儿.md", "finish")
    for view in ("chapter", "entry", "student"):
        page.goto(f"{address()}/class?by={view}")
        check_page(page)
    page.get_by_text("还没开始的 2 名学生").click()
    expect(page.locator("#idle")).to_have_value("002、003")
    page.get_by_role("button", name="复制名单").click()
    expect(page.locator("#notice")).to_contain_text("已复制")
    shown = page.locator("#students tbody a:visible")
    page.get_by_role("button", name="已学完").click()
    expect(shown).to_have_text(["002", "003", "001"])
    with page.expect_download() as saved:
        page.get_by_role("link", name="下载 Excel").click()
    assert saved.value.suggested_filename == "文学-学习进度.xlsx"
    page.get_by_role("searchbox").fill("001")
    shown.click()
    expect(page.locator(".lined")).to_contain_text("示儿")
    check_page(page)
    page.get_by_role("button", name="彻底删除").click()
    expect(page.locator("#confirming")).to_contain_text("还在上“历史”")
    page.get_by_role("button", name="确定").click()
    page.wait_for_url("**/class")
    expect(shown).to_have_text(["002", "003"])
    assert workspace.progress(course="历史").students() == []
