"""Marks, relations and students belong to a course."""

import pytest

from resourcekg.workspace.graph import KnowledgeGraph

POEM = "第一章/示儿.md"
TREE = "第二章/立木.md"


@pytest.fixture
def load(workspace, course, table):
    """Two terms of one course, A and B. Imports a table."""
    workspace.score(course, course="A")
    workspace.course("A").copy("B")
    return lambda kind, course, *lines: workspace.import_table(kind, table(*lines), course=course)


def seen(workspace, student, **options):
    """The courses in a student's list, path and answers."""
    found = (
        workspace.recommend(student, **options),
        workspace.path(student, **options).steps,
        workspace.ask("收复中原", student=student, **options),
    )
    return [{row.resource.partition("/")[0] for row in rows} for rows in found]


def reviews(workspace, **options):
    return [step.resource for step in workspace.path("01", **options).steps if step.kind == "review"]


@pytest.mark.parametrize(
    ("kind", "given", "lines"),
    [
        ("students", "B", ["student", "01"]),
        ("friends", "B", ["student,friend", "01,02"]),
        ("scores", "B", ["学号,知识点,成绩", "01,期中测验,95%"]),
        ("events", "B", ["student,resource", f"01,{TREE}"]),
        ("events", None, ["student,resource", f"01,B/{TREE}"]),
    ],
)
def test_an_import_or_activity_keeps_a_student_within_the_course(workspace, load, kind, given, lines):
    load(kind, given, *lines)
    assert seen(workspace, "01") == [{"B"}] * 3


def test_a_student_of_no_course_still_sees_all_after_opening_something(workspace, load):
    load("students", None, "student", "01")
    assert seen(workspace, "01")[:2] == [{"A", "B"}] * 2
    workspace.record("01", f"A/{TREE}")
    assert seen(workspace, "01") == [{"A", "B"}] * 3


def test_a_student_of_two_courses_can_be_shown_one(workspace, load):
    assert [load("students", course, "student", "01").changed for course in "ABB"] == [1, 1, 0]
    assert seen(workspace, "01")[:2] == [{"A", "B"}] * 2
    assert seen(workspace, "01", course="B") == [{"B"}] * 3


def test_resources_of_no_course_stay_visible(workspace, load):
    load("resources", None, "resource,title", "v1,校史")
    load("students", "B", "student", "01")
    assert seen(workspace, "01")[:2] == [{"B", "v1"}] * 2


def test_a_courses_lists_and_links_are_its_own_students(workspace, load, rows):
    load("students", "A", "student", "01")
    load("students", "B", "student", "02")
    assert {row.student for row in workspace.recommend(course="B")} == {"02"}
    assert [link.student for link in workspace.access.links(course="B")] == ["02"]
    assert {row["resource"][0] for row in rows("path", "01")} == {"A"}


def test_a_quiz_of_the_same_name_counts_in_each_course(workspace, load):
    for course, score in (("A", "30%"), ("B", "95%")):
        load("relations", course, "head,relation,tail", f"{TREE},covers,期中测验")
        assert load("scores", course, "学号,知识点,成绩", f"01,期中测验,{score}").changed == 1
    assert reviews(workspace) == [f"A/{TREE}"]
    assert reviews(workspace, course="B") == []


def test_a_mark_of_no_course_counts_in_the_students_course(workspace, load):
    load("students", "B", "student", "01")
    load("relations", "B", "head,relation,tail", f"{TREE},covers,诚信观")
    load("scores", None, "学号,知识点,成绩", "01,诚信观,30%")
    assert reviews(workspace) == [f"B/{TREE}"]


def test_a_relation_holds_only_in_the_courses_that_it_was_imported_for(workspace, load):
    def tree_comes_first(course):
        order = [step.resource for step in workspace.path("01", course=course).steps]
        return order.index(f"{course}/{TREE}") < order.index(f"{course}/{POEM}")

    load("students", None, "student", "01")
    relation = ("head,relation,tail", f"{TREE},先修,{POEM}")
    load("relations", "A", *relation)
    assert (tree_comes_first("A"), tree_comes_first("B")) == (True, False)
    assert load("relations", "B", *relation).changed == 1
    workspace.course("B").copy("C")
    assert (tree_comes_first("B"), tree_comes_first("C")) == (True, True)


def test_a_removed_course_takes_its_marks_but_not_its_students(workspace, load):
    load("scores", "A", "student,resource,score", f"01,{TREE},30%")
    assert reviews(workspace) == [f"A/{TREE}"]
    workspace.course("A").remove()
    assert {step.kind for step in workspace.path("01").steps} == {"next"}


def test_a_path_does_not_rebuild_the_graph_until_the_course_changes(workspace, load, monkeypatch):
    load("students", "A", "student", "01", "02")
    builds = []
    build = KnowledgeGraph.build
    monkeypatch.setattr(
        KnowledgeGraph, "build", lambda *given, **options: builds.append(1) or build(*given, **options)
    )
    first = workspace.path("01").steps[0].resource
    workspace.record("01", first, "finish")
    workspace.access.share([first])
    assert workspace.path("01").steps[0].resource != first
    assert workspace.path("02").steps[0].resource == first
    workspace.profile("01")
    assert len(builds) == 1
    load("relations", "A", "head,relation,tail", f"{TREE},先修,{first[2:]}")
    assert workspace.path("02").steps[0].resource == f"A/{TREE}"


@pytest.mark.parametrize("typed", ["li@example.edu", "Li@Example.edu"])
def test_a_student_known_by_address_is_found_by_every_command(workspace, course, table, typed):
    workspace.score(course)
    workspace.import_table("events", table("student,resource", f"li@example.edu,{POEM}", f"02,{TREE}"))
    assert POEM in [row.resource for row in workspace.recommend("a stranger", query="中原")]
    assert POEM not in [row.resource for row in workspace.recommend(typed)]
    assert {step.resource: step.kind for step in workspace.path(typed).steps}[POEM] == "continue"
    held_out = table("student,resource", f"{typed},{TREE}", name="test.csv")
    assert {row.students for row in workspace.evaluate_recommend(held_out)} == {1}
