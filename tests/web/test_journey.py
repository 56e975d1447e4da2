"""A teacher's whole job in a real browser, through a restart, a cut connection and an expired sign-in."""

import shutil
from urllib.parse import urlsplit

import docx
from playwright.sync_api import expect, sync_playwright

from tests.web.conftest import check_page, serving

SCORING = {"timeout": 90_000}


def blank_form(path):
    document = docx.Document()
    rows = [("章节", "教学内容", "课程思政"), ("第一章", "示儿、卖炭翁", ""), ("第二章", "立木为信", "")]
    table = document.add_table(len(rows), 3)
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.save(path)
    return path


def go(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    page.wait_for_load_state()
    check_page(page)


def test_from_an_empty_workspace_to_the_filled_form_and_the_class(workspace, course, table, tmp_path):
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        notice = page.locator("#notice")

        with serving(workspace) as site:
            page.goto(f"{site.addresses[0]}/sign-in?token={site.token}")
            page.locator("#folder").set_input_files(course)
            page.get_by_role("link", name="去审阅思政表").click(**SCORING)
            check_page(page)
            page.get_by_role("button", name="确认", exact=True).first.click()
            expect(notice).to_contain_text("已确认")

        page.get_by_role("button", name="添加一条").last.click()
        expect(notice).to_contain_text("连不上程序")

        with serving(workspace, port=urlsplit(site.addresses[0]).port) as site:
            page.get_by_role("button", name="确认", exact=True).last.click()
            expect(page.get_by_role("heading", name="登录已过期")).to_be_visible()
            assert len(workspace.review.decisions()) == 1
            page.get_by_label("链接或口令").fill(site.token)
            page.keyboard.press("Enter")
            expect(notice).to_contain_text("已确认")
            decisions = workspace.review.decisions()
            assert len(decisions) == 2

            go(page, "上交")
            page.set_input_files("#forms", blank_form(tmp_path / "大纲.docx"))
            with page.expect_download() as saved:
                page.get_by_role("button", name="下载填好的表格").click()
            cells = [row.cells[2].text for row in docx.Document(saved.value.path()).tables[0].rows[1:]]
            assert "立木" in cells[1] or "诚信" in cells[1]
            assert "示儿" in cells[0] or "卖炭翁" in cells[0]

            go(page, "班级")
            go(page, "导入")
            page.set_input_files("#table-file", table("学号,姓名", "20260001,甲同学", "20260002,乙同学"))
            page.get_by_role("button", name="导入到本课程").click()
            expect(page.locator("#past")).to_contain_text("table.csv")

            go(page, "开放资料")
            page.context.set_offline(True)
            page.get_by_role("button", name="全部开放").click()
            expect(notice).to_contain_text("未保存")
            expect(page.locator("main input:checked")).to_have_count(0)
            page.context.set_offline(False)
            page.get_by_role("button", name="重试").click()
            expect(page.locator("main input:checked")).to_have_count(4)

            go(page, "学生链接")
            expect(page.locator("main")).to_contain_text("甲同学")
            phone = browser.new_page(viewport={"width": 375, "height": 667})
            phone.goto(f"{site.addresses[0]}/s/{workspace.access.links()[0].token}")
            phone.locator(".item", has_text="立木为信").first.click()
            finished = phone.get_by_role("button", name="学完了")
            with phone.expect_response(lambda response: "finish" in (response.request.post_data or "")):
                finished.click()
            check_page(phone)

            go(page, "学习进度")
            expect(page.locator("#students tbody tr", has_text="甲同学")).to_contain_text("1")
            expect(page.get_by_text("还没开始的 1 名学生")).to_be_visible()
            go(page, "我的课程")
            expect(page.locator(".course")).to_contain_text("已向学生开放")
        browser.close()
    assert not faults
