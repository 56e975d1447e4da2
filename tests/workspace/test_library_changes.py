"""Undoing changes of the library and of cases, and telling which scores a change leaves stale."""

import pytest

from resourcekg import ResourceKGError, Workspace


def files_of(workspace):
    return {path.name: path.read_bytes() for path in workspace.keywords.folder.rglob("*.yaml")}


def test_changes_are_undone_to_the_byte_last_first(workspace, table):
    keywords = workspace.keywords
    cue = next(each.word for each in keywords.show("honesty")[0].keywords if each.classical)
    changes = [
        lambda: keywords.reweigh("honesty", [cue], weight=1.5, classical=False),
        lambda: keywords.remove("honesty", [cue]),
        lambda: keywords.edit("honesty", name="守诺", description=""),
        lambda: keywords.reword_example(
            "honesty", keywords.show("honesty")[0].examples[0].text, "说到做到。"
        ),
        lambda: keywords.create("航海精神", ["远洋、灯塔"]),
        lambda: keywords.remove_element("patriotism"),
        keywords.reset,
        lambda: keywords.import_list(table("思政元素,关键词", "校训,求是"), replace=True),
    ]
    states = []
    for change in changes:
        states.append(files_of(workspace))
        change()
        assert files_of(workspace) != states[-1]
    for state in reversed(states):
        keywords.undo()
        assert files_of(workspace) == state
    with pytest.raises(ResourceKGError, match="no such change"):
        keywords.undo()


def test_undo_never_overwrites_a_later_change(workspace):
    keywords = workspace.keywords
    keywords.add("honesty", ["甲词"])
    first = keywords.last_change()
    keywords.add("honesty", ["乙词"])
    with pytest.raises(ResourceKGError, match="changed since"):
        keywords.undo(first)
    assert keywords.search("乙词") == {"honesty": ["乙词"]}
    keywords.undo()
    keywords.undo(first)
    assert not keywords.search("甲词")


def test_a_name_is_neither_empty_nor_taken(workspace):
    with pytest.raises(ResourceKGError, match="already has"):
        workspace.keywords.create("诚信", ["守约"])
    with pytest.raises(ResourceKGError, match="already has"):
        workspace.keywords.edit("patriotism", name="诚信")
    with pytest.raises(ResourceKGError, match="no name"):
        workspace.keywords.edit("honesty", name=" ")
    assert workspace.keywords.last_change() is None


def test_only_a_changed_library_makes_a_course_stale(workspace, course, run):
    workspace.score(course)
    workspace.review.accept("第一章/示儿.md", "patriotism")
    assert workspace.keywords.stale_courses() == []
    run("keywords", "edit", "honesty", "--description", "说到做到。")
    assert workspace.keywords.stale_courses() == ["文学"]
    run("keywords", "undo")
    assert workspace.keywords.stale_courses() == []
    path = workspace.keywords.folder / "elements" / "honesty.yaml"
    path.write_text(path.read_text("utf-8").replace("守信", "守约定"), "utf-8")
    with Workspace(workspace.folder) as reopened:
        assert reopened.keywords.stale_courses() == ["文学"]
        reopened.score()
        assert reopened.keywords.stale_courses() == []


def test_a_removed_element_takes_its_quotations_until_it_is_back(workspace, course, rows):
    workspace.score(course)
    workspace.review.accept("第一章/示儿.md", "patriotism")
    workspace.review.write(2, "patriotism", "讲陆游。")

    def confirmed():
        return sorted(row["origin"] for row in rows("entries") if row["status"] == "confirmed")

    before = confirmed()
    workspace.keywords.remove_element("patriotism")
    workspace.score()
    assert confirmed() == ["teacher"]
    workspace.keywords.undo()
    workspace.score()
    assert confirmed() == before == ["passage", "teacher"]


def test_a_preview_tells_the_changes_and_makes_none(workspace, table):
    path = table("思政元素,关键词,权重", "诚信,守信、践诺如山,1", "校训,求是,3")
    old, new = workspace.keywords.preview_list(path)
    assert (old.state, old.words_added, old.words_reweighed) == ("changed", ("践诺如山",), ("守信",))
    assert (new.element, new.state) == ("校训", "new")
    assert [each.state for each in workspace.keywords.preview_list(path, replace=True)].count("removed") == 4
    assert workspace.keywords.last_change() is None


def test_her_case_is_written_changed_removed_and_brought_back(workspace, run, rows):
    run(
        "cases",
        "write",
        "--title",
        "校训",
        "--facts",
        "求是创新。",
        "--points",
        "校史、绪论",
        "--elements",
        "诚信",
    )
    [first] = workspace.cases.search(own=True)
    assert (first.points, first.elements) == (("校史", "绪论"), ("honesty",))
    second = workspace.cases.write(first.id, facts="改写了。")
    assert (second.id, second.points) == (first.id, first.points)
    run("cases", "remove", "校训")
    assert rows("cases", "show", "--own") == []
    run("cases", "undo", first.id)
    assert workspace.cases.get(first.id) == second
    with pytest.raises(ResourceKGError, match="no such change"):
        workspace.cases.undo(first.id, version=3)
    workspace.cases.undo(first.id, version=2)
    assert workspace.cases.get(first.id) == first


def test_a_hidden_case_is_neither_listed_nor_offered(workspace):
    cases = workspace.cases

    def offered():
        return [each.case for each in cases.suggest("数列极限", course="高等数学")]

    best = cases.hide(offered()[0])
    assert best.id not in offered() + [each.id for each in cases.all()]
    assert cases.search(hidden=True) == [best]
    cases.unhide(best.title)
    assert offered()[0] == best.id
    with pytest.raises(ResourceKGError, match="cannot be removed"):
        cases.remove(best.id)
