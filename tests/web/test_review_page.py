import pytest
from playwright.sync_api import expect

from resourcekg import ResourceKGError
from tests.conftest import LESSONS
from tests.documents import private
from tests.web.conftest import check_page


@pytest.fixture
def scored(workspace, course):
    workspace.score(course)
    return workspace


def everything(workspace):
    return workspace.hand_in.entries(all=True), workspace.cases.all()


def test_every_step_is_undone_exactly(scored, teacher, address):
    first = scored.review.write(1, "honesty", "第一条").entry
    scored.review.write(1, "honesty", "第二条")
    quoted = next(each for each in scored.hand_in.entries() if each.element == "patriotism").entry
    passage = {"resource": "第二章/矩阵.md", "at": 0, "element": "honesty"}
    case = {"case": scored.cases.all()[0].id, "element": "honesty"}
    steps = [
        ("edit", {"entry": quoted, "goal": "我的目标"}),
        ("edit", {"entry": quoted, "goal": "另一个", "element": "honesty"}),
        ("keep", {"entry": quoted}),
        ("add", {"replacing": quoted, **case}),
        ("add", {"chapter": 2, **case}),
        ("add", {"chapter": 2, **passage}),
        ("accept", {"entry": quoted}),
        ("reset", {"entry": quoted}),
        ("reject", {"entry": quoted}),
        ("delete", {"entry": first}),
    ]
    history = []
    for action, body in steps:
        before = everything(scored)
        answer = teacher.post(f"/api{address()}/entries/{action}", json=body)
        assert answer.status_code == 200, answer.text
        assert everything(scored) != before, action
        history.append((before, answer.json()["undo"]))
    for before, undo in reversed(history):
        assert teacher.post(undo["address"], json=undo["body"]).status_code == 200
        assert everything(scored) == before


def test_a_step_is_not_undone_over_a_later_change_and_a_failed_swap_changes_nothing(scored, run, rows):
    entry = next(each for each in scored.hand_in.entries() if each.element == "patriotism").entry
    with scored.review.step() as step:
        scored.review.accept(entry=entry)
    scored.review.edit(entry, goal="后来写的")
    before = everything(scored)
    with pytest.raises(ResourceKGError):
        scored.review.take_back(step)
    assert run("review", "swap", "--entry", entry, "--case", "无此案例").exit_code != 0
    assert everything(scored) == before
    assert {row["resource"] for row in rows("review", "search", "--chapter", 2, "honesty", "矩阵")} == {
        "第二章/矩阵.md"
    }
    assert rows("review", "search", "--chapter", 1, "honesty", "矩阵") == []


def test_the_page_says_why_a_confirmation_lapsed_and_when_there_are_no_files(
    scored, course, teacher, address
):
    scored.review.accept("第一章/示儿.md", "patriotism")
    (course / "第一章/示儿.md").write_text("# 示儿\n\n本课程每周两课时，期末闭卷考试。", "utf-8")
    scored.score(course)
    assert "您确认过的原文已不在文件中" in teacher.get(address()).text
    scored.add_course("空课")
    assert "还没有可用的文件" in teacher.get(address("空课")).text


def test_keys_decide_once_and_move_on_only_when_saved(signed_in, workspace, table, address):
    page = signed_in
    story = LESSONS["第二章/立木.md"].partition("\n\n")[2]
    workspace.score(table(*(f"# 第{number}讲 信\n\n{story}\n" for number in (1, 2, 3)), name="讲义.md"))
    page.goto(address(next(iter(workspace.course_names().values()))))
    cards = page.locator(".entry")
    page.keyboard.press("j")
    expect(cards.first).to_be_focused()

    page.context.set_offline(True)
    page.keyboard.press("a")
    expect(page.locator("#notice")).to_contain_text("未保存")
    expect(cards.first).to_be_focused()
    expect(page.locator("#confirmed")).to_have_text("0")
    page.context.set_offline(False)
    page.click("#retry")
    expect(page.locator("#confirmed")).to_have_text("1")
    expect(cards.nth(1)).to_be_focused()

    last = page.locator(f"#{cards.last.get_attribute('id')}")
    page.keyboard.press("j")
    last.focus()
    page.keyboard.down("a")
    expect(page.locator("#end")).to_be_focused()
    page.keyboard.up("a")
    page.keyboard.press("r")
    page.keyboard.press("k")
    page.evaluate(
        "document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key: 'r', repeat: true, bubbles: true}))"
    )
    page.keyboard.press("u")
    expect(page.locator("#notice")).to_contain_text("已撤销")
    expect(last).to_have_attribute("data-status", "suggested")
    assert [each.status for each in workspace.review.decisions()] == ["confirmed"]


def test_she_rewords_swaps_restores_writes_and_opens_the_source(signed_in, scored, address):
    page = signed_in
    page.goto(address())
    check_page(page)
    dialog = page.locator("#bench")
    card = page.locator("#entries-1 .entry[data-element=patriotism]").first
    source = card.locator(".where a").get_attribute("href")
    card.get_by_role("button", name="修改").click()
    dialog.get_by_label("育人目标").fill("<b>我的目标</b>")
    dialog.get_by_role("button", name="保存并确认").click()
    expect(card).to_contain_text("<b>我的目标</b>")
    [reworded] = scored.hand_in.entries(confirmed_only=True)
    assert reworded.is_quotation and not reworded.wording.method

    card.get_by_role("button", name="换一条").click()
    dialog.get_by_role("button", name="原文").click()
    dialog.get_by_label("在本章文件里找").fill("卖炭")
    page.keyboard.press("Enter")
    expect(dialog.locator(".found mark").first).to_have_text("卖炭")
    check_page(page)
    dialog.get_by_role("button", name="用这段").first.click()
    expect(card).to_contain_text("卖炭")
    page.get_by_role("button", name="已否决 1 条").click()
    dialog.get_by_role("button", name="恢复并确认").click()
    expect(page.locator(".entry:focus")).to_contain_text("<b>我的目标</b>")

    page.keyboard.press("n")
    dialog.get_by_role("button", name="自己写").click()
    own = dialog.locator("[data-panel=own]")
    own.get_by_label("思政元素").select_option("honesty")
    own.get_by_label("内容").fill("讲一个守信的故事")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".entry:focus")).to_contain_text("讲一个守信的故事")
    expect(page.locator("#confirmed")).to_have_text("3")

    page.goto(source)
    expect(page.locator("#reading mark").first).to_be_visible()
    check_page(page)


def test_the_source_marks_the_right_slide_and_quotes_what_students_never_see(workspace, course):
    (course / "第二章/课件.pptx").write_bytes(private.deck())
    workspace.score(course)
    table = workspace.review.table()

    def source_of(words):
        found = table.passages(2, "honesty", words)
        entry = next(each for each in found if each.resource.endswith(".pptx"))
        return table.source(entry.resource, entry.ground.position)

    [marked] = [section for section in source_of("一诺千金").sections if section.is_marked]
    assert "一诺千金" in marked.html
    assert "岳阳楼记" in source_of("岳阳楼记").quote
