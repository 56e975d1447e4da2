import random

import pytest

from resourcekg import ResourceKGError
from resourcekg.course.model import Section
from resourcekg.course.outline_edits import cuts_in
from resourcekg.documents import Passage
from resourcekg.workspace.outline_editor import StaleOutline

BOOK = "\n\n".join(
    f"# 第{number}章 {title}\n\n{title}是本章的内容，需要认真学习。\n\n## {title}的应用\n\n这里举例说明{title}怎样用于实际问题。"
    for number, title in zip("一二三", ("极限", "导数", "积分"), strict=True)
)


@pytest.fixture
def book(workspace, tmp_path):
    folder = tmp_path / "数学"
    folder.mkdir()
    (folder / "讲义.md").write_text(BOOK, "utf-8")
    workspace.score(folder)
    return folder


def titles(editor):
    return [chapter.title for chapter in editor.view().chapters]


def own(workspace):
    return {
        entry.passage: entry.chapter for entry in workspace.hand_in.entries() if entry.origin == "teacher"
    }


def test_her_entries_follow_their_chapter_and_come_back_with_it(workspace, course):
    workspace.score(course)
    editor = workspace.outline.editor()
    first, second = titles(editor)
    workspace.review.write(1, "honesty", "甲")
    workspace.review.write(2, "honesty", "乙")
    for path in ("第一章/示儿.md", "第一章/卖炭翁.md"):
        editor.place(path, 2)
    editor.rename(1, "诗")
    editor.move(1, 2)
    assert titles(editor) == [second, "诗"]
    assert own(workspace) == {"甲": "诗", "乙": second}

    merged = editor.merge(2, 1)
    workspace.review.write(1, "honesty", "丙")
    assert set(own(workspace).values()) == {second}
    editor.undo(merged)
    assert own(workspace) == {"甲": "诗", "乙": second, "丙": second}

    deleted = editor.delete(1)
    assert len(editor.view().further) == 4
    assert own(workspace)["乙"] not in (first, second, "诗")
    editor.undo(deleted)
    assert own(workspace) == {"甲": "诗", "乙": second, "丙": second}


def test_a_stretch_that_is_split_off_and_set_aside_stays_so_after_rescoring(workspace, book):
    editor = workspace.outline.editor()
    proposed = editor.view()
    (cut,) = editor.cuts("讲义.md", proposed.chapters[1].parts[0].at)
    editor.split("讲义.md", cut.at)
    assert titles(editor)[2] == "导数的应用"
    editor.place("讲义.md", None, cut.at)
    (book / "讲义.md").write_text(
        BOOK.replace("需要认真学习。", "需要认真学习。\n\n## 补充\n\n再补一段。", 1), "utf-8"
    )
    workspace.score(book)
    (part,) = editor.view().further
    assert part.stretch == "从“导数的应用”起"
    assert part.at > cut.at

    editor.place("讲义.md", 1, part.at)
    workspace.score(book)
    assert not editor.view().further
    assert [each.at for each in editor.view().chapters[0].parts] == [0, part.at]


def test_any_run_of_changes_is_undone_exactly(workspace, book):
    editor = workspace.outline.editor()
    for number in (1, 2, 3):
        workspace.review.write(number, "honesty", f"条目{number}")
    pick = random.Random(1)
    history = []
    for step in range(30):
        view = editor.view()
        before = (view, own(workspace))
        one, other = (pick.randint(1, max(1, len(view.chapters))) for _ in range(2))
        at = pick.choice([*view.further, *(part for each in view.chapters for part in each.parts)]).at
        changes = [
            (editor.rename, one, f"名{step}"),
            (editor.set_points, one, f"点{step}、极限"),
            (editor.add, f"新{step}", one),
            (editor.delete, one),
            (editor.move, one, other),
            (editor.merge, one, other),
            (editor.place, "讲义.md", pick.choice([None, one]), at),
            (editor.reset,),
            *((editor.split, "讲义.md", cut.at) for cut in editor.cuts("讲义.md", at)),
        ]
        change, *arguments = pick.choice(changes)
        try:
            history.append((change(*arguments), before))
        except ResourceKGError:
            assert editor.view() == view
    assert len(history) > 20
    for change, before in reversed(history):
        editor.undo(change)
        assert (editor.view(), own(workspace)) == before
    assert not editor.view().is_edited


def test_a_file_is_cut_at_slides_or_else_paragraphs_but_never_at_a_note():
    places = {"一": "slide:1", "二": "slide:1", "备注": "slide:1:notes", "三": "slide:2"}
    slides = [Passage(text, place, "") for text, place in places.items()]
    assert cuts_in(Section(1), slides, ["备注"]) == {3: "三"}
    paragraphs = [Passage(text, f"paragraph:{at}", "") for at, text in enumerate("一二三四")]
    assert cuts_in(Section(1, 1), paragraphs, []) == {2: "三", 3: "四"}
    assert cuts_in(Section(1, 1), paragraphs, ["四"]) == {3: "四"}


def test_a_stale_editor_changes_nothing(workspace, book):
    seen = workspace.outline.editor().view().version
    mine = workspace.outline.editor(version=seen)
    mine.move(1, 3)
    renamed = mine.rename(1, "微分")
    with pytest.raises(StaleOutline):
        workspace.outline.editor(version=seen).delete(1)
    (book / "讲义.md").write_text(BOOK + "\n\n又一段。", "utf-8")
    workspace.score(book)
    with pytest.raises(StaleOutline):
        mine.delete(1)
    with pytest.raises(StaleOutline):
        workspace.outline.editor().undo(renamed)
    assert titles(mine) == ["微分", "第三章 积分", "第一章 极限"]


def test_bad_input_is_refused_and_leaves_the_outline_unedited(workspace, book):
    editor = workspace.outline.editor()
    for change, *arguments in [
        (editor.rename, 1, " "),
        (editor.rename, 0, "名"),
        (editor.rename, 1, "长" * 201),
        (editor.set_points, 1, [str(each) for each in range(201)]),
        (editor.move, 1, 4),
        (editor.merge, 2, 2),
        (editor.place, "无.md", 1),
        (editor.place, "讲义.md", 1, -1),
        (editor.split, "讲义.md", 0),
    ]:
        with pytest.raises(ResourceKGError):
            change(*arguments)
    assert not editor.view().is_edited
