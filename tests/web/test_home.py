"""Her courses, their settings, backups and signing in, in a real browser."""

import pytest
from playwright.sync_api import expect

from resourcekg import ResourceKGError, Workspace
from tests.web.conftest import check_page, serving


def test_the_next_step_follows_the_work(workspace, course, table, run, rows):
    def step():
        [state] = rows("courses", "status")
        return state["next_step"]

    run("courses", "add", "文学")
    assert step() == "add files"
    workspace.score(course, course="文学")
    assert step() == "review"
    workspace.review.accept("第一章/示儿.md", "patriotism")
    assert step() == "review"
    workspace.review.write(2, "honesty", "讲立木为信。")
    assert step() == "hand in"
    workspace.import_table("students", table("student", "001"), course="文学")
    assert step() == "share"
    workspace.access.share(["第一章/示儿.md"])
    [state] = workspace.course_states()
    assert (state.chapters, state.resources, state.confirmed, state.students, state.next_step) == (
        2,
        4,
        2,
        1,
        "follow",
    )


def test_the_sample_is_added_once_as_uploads(workspace, sample_course):
    name = workspace.add_sample().name
    workspace.add_sample()
    [folder] = workspace.uploads.paths(name)
    assert len(list(folder.rglob("*.md"))) == len(list(sample_course.rglob("*.md")))


def test_she_makes_renames_copies_and_removes_a_course(signed_in, workspace, address):
    page = signed_in
    check_page(page)
    workspace.add_course("文学")
    page.goto(f"{address()}/settings")
    check_page(page)
    page.get_by_label("课程名称").fill("<b>诗歌<b>")
    page.keyboard.press("Enter")
    expect(page.locator("#course-name")).to_have_text("<b>诗歌<b>")
    page.get_by_role("button", name="撤销").click()
    expect(page.locator("#course-name")).to_have_text("文学")

    page.route("**/discipline", lambda route: route.abort(), times=1)
    page.get_by_label("学科").select_option(index=1)
    expect(page.locator("#notice")).to_contain_text("未保存：连不上程序")
    expect(page.get_by_label("学科")).to_have_value("auto")
    page.get_by_role("button", name="重试").click()
    expect(page.locator("#notice")).to_contain_text("已更新学科")
    expect(page.get_by_label("学科")).to_have_value(workspace.course("文学").chosen_discipline())
    assert workspace.course("文学").chosen_discipline() != "auto"

    page.get_by_label("副本的名称").fill("文学（秋）")
    page.get_by_role("button", name="复制课程").click()
    expect(page.locator(".course")).to_have_count(2)
    check_page(page)
    page.goto(f"{address()}/settings")
    page.get_by_role("button", name="删除课程").click()
    page.get_by_role("button", name="取消").click()
    assert len(workspace.courses()) == 2
    page.get_by_role("button", name="删除课程").click()
    page.get_by_role("button", name="确定").click()
    expect(page.locator(".course h2")).to_have_text(["文学（秋）"])


def test_a_backup_is_downloaded_and_restored_into_an_empty_workspace(signed_in, workspace, course, tmp_path):
    page = signed_in
    workspace.score(course)
    page.goto("/backups")
    page.get_by_label("设一个口令").fill("八个字的长口令呀")
    page.get_by_label("再输入一次").fill("八个字的长口令呀")
    with page.expect_download() as saved:
        page.get_by_role("button", name="下载备份").click()
    saved.value.save_as(tmp_path / "saved.backup")
    assert saved.value.suggested_filename.startswith("课程思政备份")

    with Workspace(tmp_path / "new") as empty, serving(empty) as other:
        page = page.context.browser.new_page(base_url=other.addresses[0])
        page.goto(f"/sign-in?token={other.token}")
        empty.close()
        page.goto("/backups")
        check_page(page)
        page.get_by_label("备份文件").set_input_files(tmp_path / "saved.backup")
        page.get_by_label("它的口令").fill("不是这个口令呀呀")
        page.get_by_role("button", name="恢复").click()
        expect(page.locator("#notice")).to_contain_text("saved.backup")
        page.get_by_label("它的口令").fill("八个字的长口令呀")
        page.get_by_role("button", name="恢复").click()
        expect(page.locator(".course h2")).to_have_text(["文学"], timeout=30_000)


def test_a_restore_does_not_replace_a_workspace_that_has_only_a_course(workspace, tmp_path):
    workspace.backup(tmp_path / "a.backup", "long enough")
    with Workspace(tmp_path / "other") as other:
        other.add_course("新课")
    with pytest.raises(ResourceKGError, match="already there"):
        Workspace.restore(tmp_path / "a.backup", "long enough", tmp_path / "other")


def test_sign_in_says_when_it_fails_and_sign_out_ends_the_session(page, site, visitor):
    page.goto("/sign-in?token=old")
    expect(page.get_by_role("alert")).to_contain_text("口令不对")
    check_page(page)
    page.goto("/backups")
    page.get_by_label("链接或口令").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("口令不对")
    page.get_by_label("链接或口令").fill(f"{site.addresses[0]}/sign-in?token={site.token}")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("备份")
    [cookie] = page.context.cookies()
    stolen = {"Cookie": f"{cookie['name']}={cookie['value']}"}
    assert visitor.get("/api/courses", headers=stolen).status_code == 200
    page.get_by_role("button", name="退出").click()
    expect(page.locator("h1")).to_have_text("教师登录")
    assert visitor.get("/api/courses", headers=stolen).status_code == 401


def test_the_link_works_when_clicked_on_another_site(page, site):
    page = page.context.browser.new_page()
    link = f'<a href="{site.addresses[0]}/sign-in?token={site.token}">link</a>'
    page.route("http://mail.test/", lambda route: route.fulfill(content_type="text/html", body=link))
    page.goto("http://mail.test/")
    page.get_by_role("link").click()
    expect(page.locator("h1")).to_have_text("从一门课开始")


def test_a_change_waits_for_an_expired_sign_in(signed_in, site, workspace, address):
    page = signed_in
    workspace.add_course("文学")
    page.goto(f"{address()}/settings")
    site.sessions.clear()
    page.get_by_label("课程名称").fill("诗歌")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="登录已过期")).to_be_visible()
    assert workspace.courses() == ["文学"]
    page.get_by_label("链接或口令").fill(site.token)
    page.keyboard.press("Enter")
    expect(page.locator("#course-name")).to_have_text("诗歌")
