"""The library and the casebook in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.web.conftest import check_page


@pytest.fixture
def started(site, monkeypatch):
    """What the pages asked to have scored."""
    asked = []
    monkeypatch.setattr(site.scoring, "start", asked.append)
    return asked


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_she_makes_an_element_and_undoes_a_removed_keyword(signed_in, workspace, course, started):
    page = signed_in
    workspace.score(course)
    page.goto("/library")
    press(page, "新建元素")
    page.get_by_label("名称").fill("<b>航海'精神")
    page.get_by_label("关键词（").fill("远洋、灯塔")
    press(page, "新建")
    expect(page.locator("#notice")).to_contain_text("重新评分")
    expect(page.locator("#state")).to_contain_text("1 门课程")
    assert started == [None]
    check_page(page)

    page.get_by_role("link", name="<b>航海'精神").click()
    press(page, "灯塔")
    page.locator("#weighing").get_by_label("权重").select_option("3")
    page.locator("#weighing").get_by_label("这是文言词").check()
    press(page, "保存")
    expect(page.locator(".classical")).to_have_text("灯塔")
    weighed = workspace.library
    press(page, "灯塔")
    press(page, "删除这个词")
    expect(page.locator("#notice")).to_contain_text("已删除“灯塔”")
    press(page, "撤销")
    expect(page.locator(".classical")).to_have_attribute("data-weight", "3")

    press(page, "修改")
    page.get_by_label("说明").fill("同舟共济。")
    press(page, "保存")
    expect(page.locator("#element")).to_contain_text("同舟共济。")
    check_page(page)
    press(page, "删除这个元素")
    expect(page.locator("#element")).to_contain_text("没有这个元素")
    press(page, "撤销")
    expect(page.locator("#element")).to_contain_text("同舟共济。")
    press(page, "撤销上一次修改")
    expect(page.locator("#element")).to_contain_text("还没有说明")
    assert workspace.library == weighed


def test_a_list_is_previewed_before_it_is_imported(signed_in, workspace, table, started):
    page = signed_in
    page.goto("/library")
    press(page, "导入词表")
    page.get_by_label("词表文件").set_input_files(table("姓名,电话", "甲,1", name="通讯录.csv"))
    expect(page.locator("#preview .problem")).to_contain_text("通讯录.csv")
    assert str(workspace.folder) not in page.locator("#preview").inner_text()
    expect(page.locator("#take")).to_be_disabled()
    page.get_by_label("词表文件").set_input_files(table("思政元素,关键词", "校训,求是"))
    expect(page.locator("#preview")).to_contain_text("新元素；新增关键词：求是")
    assert not workspace.keywords.search("校训")
    press(page, "导入")
    expect(page.locator("#elements")).to_contain_text("校训")
    assert started == []


def test_she_finds_rewrites_hides_and_imports_cases(signed_in, workspace, table):
    page = signed_in
    page.goto("/casebook")
    expect(page.locator(".case")).to_have_count(20)
    page.get_by_label("搜索案例").fill("割圆术")
    page.keyboard.press("Enter")
    page.wait_for_url("**/casebook?q=*")
    check_page(page)
    page.locator(".case a").first.click()
    press(page, "改成我的版本")
    page.get_by_label("案例内容").fill("我核对过的内容。")
    check_page(page)
    press(page, "保存")
    expect(page.locator("#case")).to_contain_text("我核对过的内容。")
    press(page, "删除我的版本，恢复内置的")
    press(page, "不再推荐")
    expect(page.locator("#notice")).to_contain_text("不再推荐")
    press(page, "撤销")
    expect(page.locator("#other")).to_have_text("不再推荐")

    page.goto("/casebook?show=own")
    press(page, "导入案例")
    with page.expect_download() as download:
        page.get_by_text("下载空白模板").click()
    assert download.value.suggested_filename == "案例模板.xlsx"
    page.get_by_label("案例文件").set_input_files(table("案例名称,思政元素", "校训,诚信"))
    press(page, "导入")
    expect(page.locator(".case h2")).to_have_text("校训")
    press(page, "撤销")
    expect(page.locator(".empty")).to_contain_text("还没有您自己的案例")
