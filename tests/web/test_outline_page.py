from playwright.sync_api import expect

from tests.web.conftest import check_page


def titles(workspace):
    return [chapter.title for chapter in workspace.outline.editor().view().chapters]


def test_she_edits_the_outline_and_undoes_it(signed_in, workspace, course, address):
    (course / "第二章/矩阵.md").write_text("# 矩阵\n\n矩阵的秩。\n\n## 行列式\n\n行列式是一个数。", "utf-8")
    workspace.score(course)
    first, second = titles(workspace)
    page = signed_in
    page.goto(address())
    editor = page.locator("#outline")
    notice = page.locator("#notice")

    def press(name, message, within=editor):
        within.get_by_role("button", name=name, exact=True).click()
        expect(notice).to_contain_text(message)

    page.locator('[data-edit-chapter="2"]').first.click()
    expect(editor.get_by_label("章节名称")).to_have_value(second)
    expect(editor.locator("textarea")).not_to_be_empty()
    editor.locator("textarea").fill("秩，诚信")
    editor.get_by_label("章节名称").fill("<b>诚信")
    press("改名", "已改名")
    press("保存", "已保存知识点")
    assert workspace.outline.points_of(2) == ("秩", "诚信")
    press("上移", "已移到第 1 位")
    assert titles(workspace) == ["<b>诚信", first]

    matrix = editor.locator("li", has_text="矩阵.md")
    matrix.get_by_role("button", name="拆分…").click()
    expect(matrix.locator("select")).to_be_focused()
    check_page(page)
    press("拆出一章", "已拆出")
    expect(editor.get_by_label("章节名称")).to_have_value("行列式")
    matrix.get_by_role("button", name="移到…").click()
    matrix.locator("select").select_option(label="其他材料")
    press("移动", "已移到“其他材料”", matrix)
    editor.get_by_role("button", name="并入另一章…").click()
    press("合并", "已并入“<b>诚信”")
    editor.get_by_label("新一章的名称").fill("复习")
    press("添加", "已添加")
    assert titles(workspace) == ["<b>诚信", "复习", first]
    press("删除本章", "已删除“复习”")
    press("恢复自动划分的章节", "已恢复")
    assert titles(workspace) == [first, second]
    press("撤销", "已撤销")
    page.keyboard.press("Control+z")
    expect(editor.locator("nav")).to_contain_text("复习")
    editor.locator("textarea").fill("守信")
    editor.get_by_role("button", name="完成").click()
    expect(editor).to_be_hidden()
    assert ("守信",) in [chapter.points for chapter in workspace.outline.editor().view().chapters]
    expect(page.locator("main [data-live]", has_text="<b>诚信").first).to_be_visible()

    page.get_by_role("button", name="编辑章节", exact=True).first.click()
    expect(editor.get_by_label("章节名称")).to_have_value("<b>诚信")
    workspace.outline.editor().move(1, 3)
    press("删除本章", "未保存：章节或文件已在别处改动过")
    expect(editor.locator("nav button").first).to_contain_text("复习")
    assert titles(workspace) == ["复习", first, "<b>诚信"]


def test_an_empty_course_can_be_given_a_chapter_but_not_by_a_visitor(teacher, visitor, workspace, address):
    workspace.add_course("文学")
    outline = f"{address()}/outline"
    assert "添加文件后会自动划分章节" in teacher.get(outline).text
    new = {"version": teacher.get(f"/api{outline}").json()["version"], "title": "绪论"}
    assert visitor.get(outline).status_code == 401
    assert visitor.post(f"/api{outline}/chapters", json=new).status_code == 401
    undo = teacher.post(f"/api{outline}/chapters", json=new).json()["undo"]
    assert teacher.post(f"/api{outline}/chapters", json=new).status_code == 409
    assert titles(workspace) == ["绪论"]
    assert teacher.post(undo["address"], json=undo["body"]).status_code == 200
    assert titles(workspace) == []
