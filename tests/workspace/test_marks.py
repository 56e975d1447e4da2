from datetime import datetime

import pytest

from resourcekg.activity.times import BEIJING
from resourcekg.errors import ResourceKGError

EVENTS = "student,resource,action,time"


@pytest.fixture
def load(workspace, table):
    def load(kind, *lines):
        workspace.import_table(kind, table(*lines))

    load("resources", "resource,title", *(f"r{n},第{n}课" for n in range(1, 6)))
    load("students", "student", "01", "02")
    return load


def marks(workspace, resource="r1"):
    found = workspace.marks.of("01", resource)
    return {name for name in ("finished", "like", "dislike", "review") if getattr(found, name)}


def steps(workspace):
    return [(step.resource, step.kind) for step in workspace.path("01").steps]


def finish(workspace, *resources):
    for resource in resources:
        workspace.record("01", resource, "finish")


def test_a_mark_is_stored_once_replaces_its_opposite_and_can_be_cleared(workspace, load):
    for action in ("finish", "finish", "dislike", "like", "like"):
        workspace.record("01", "r1", action)
    assert marks(workspace) == {"finished", "like"}
    assert workspace._store.events.count() == 2
    assert not workspace.marks.of("02", "r1").opened
    workspace.marks.clear("01", "r1", "dislike")
    assert marks(workspace) == {"finished", "like"}
    workspace.marks.clear("01", "r1", "like")
    workspace.marks.clear("01", "r1", "finish")
    assert workspace._store.events.is_empty()
    with pytest.raises(ResourceKGError, match="not a mark"):
        workspace.marks.clear("01", "r1", "view")


def test_a_mark_notes_activity_and_leaves_the_revision(workspace, load):
    store = workspace._store
    revision = store.revision
    seen = {store.get("activity")}
    for change in (workspace.record, workspace.marks.clear):
        change("01", "r1", "like")
        seen.add(store.get("activity"))
    assert (len(seen), store.revision) == (3, revision)


@pytest.mark.parametrize("time", ["", "2025-09-08 21:00", "2095-09-08 21:00"])
def test_an_imported_mark_stays_cleared_through_another_import_and_its_undoing(workspace, load, time):
    log = (EVENTS, f"01,r1,finish,{time}", f"01,r1,like,{time}", f"02,r1,finish,{time}")
    load("events", *log)
    workspace.marks.clear("01", "r1", "finish")
    workspace.record("01", "r1", "dislike")
    load("events", *log, "02,r2,view,")
    assert marks(workspace) == {"dislike"}
    workspace.imports.undo(3)
    assert marks(workspace) == {"dislike"}
    assert workspace.marks.of("02", "r1").finished
    finish(workspace, "r1")
    workspace.imports.undo(4)
    assert marks(workspace) == {"finished", "dislike"}


def test_of_old_duplicates_the_latest_holds_and_clearing_uncovers_none(workspace, load):
    actions = ("like", "dislike", "like", "like")
    load("events", EVENTS, *(f"01,r1,{action},2025-09-08 21:0{n}" for n, action in enumerate(actions)))
    assert marks(workspace) == {"like"}
    workspace.marks.clear("01", "r1", "like")
    assert marks(workspace) == set()
    assert workspace._store.value("SELECT sum(count) FROM events") == 4


def test_an_opened_resource_stays_on_the_path(workspace, load):
    workspace.record("01", "r1")
    assert steps(workspace)[0] == ("r1", "continue")
    finish(workspace, "r1")
    assert steps(workspace)[0] == ("r2", "next")
    [whole] = workspace.path("01").progress
    assert (whole.finished, whole.total) == (1, 5)


@pytest.mark.parametrize("time", ["", f"{datetime.now(BEIJING):%Y-%m-%d}", "2095-09-08 21:00"])
def test_four_failed_quizzes_clear_one_by_one_though_all_was_finished_before(workspace, load, time):
    finish(workspace, "r1", "r2", "r3", "r4")
    sheet = ("student,resource,score,time", *(f"01,r{n},{n}0%,{time}" for n in range(1, 5)))
    load("scores", *sheet)
    for resource in ("r1", "r2", "r3", "r4"):
        assert steps(workspace)[0] == (resource, "review")
        assert marks(workspace, resource) == {"finished", "review"}
        finish(workspace, resource)
    load("scores", *sheet, "02,r1,90%,")
    assert steps(workspace) == [("r5", "next")]


def test_finishing_between_a_dated_quiz_and_its_import_counts_as_review(workspace, load):
    finish(workspace, "r1")
    load("scores", "student,resource,score,time", "01,r1,10%,2025-09-08 21:00")
    assert steps(workspace)[0] == ("r2", "next")


def test_prerequisites_of_a_review_clear_too_and_a_new_failure_brings_them_back(workspace, load):
    load("relations", "head,relation,tail", "r2,先修,r3", "r3,covers,词")
    finish(workspace, "r2", "r3")
    for score in ("30%", "50%", "30%"):
        load("scores", "student,knowledge_point,score", f"01,词,{score}")
        assert steps(workspace)[:2] == [("r2", "prerequisite"), ("r3", "review")]
        finish(workspace, "r2")
        assert steps(workspace)[0] == ("r3", "review")
        finish(workspace, "r3")
        assert steps(workspace)[0] == ("r1", "next")


def test_everything_is_listed_by_chapter_with_further_material_last(workspace, course, table):
    (course / "第一章/讲座.url").write_text("[InternetShortcut]\nURL=https://a.example/", "utf-8")
    (course / "登记表.txt").write_text("姓名：____", "utf-8")
    workspace.score(course)
    workspace.import_table("students", table("student", "01"))
    workspace.access.share(["登记表.txt", "第二章/矩阵.md", "第一章/讲座.url"])
    found = workspace.marks.by_chapter("01", shared_only=True)
    assert [(row.number, row.resource) for row in found] == [
        (1, "第一章/讲座.url"),
        (2, "第二章/矩阵.md"),
        (None, "登记表.txt"),
    ]


def test_the_command_line_marks_and_lists_the_latest_first(load, run, rows):
    run("mark", "01", "r3", "like")
    run("mark", "01", "r1", "finish")
    run("mark", "01", "r2", "view")
    run("mark", "01", "r2", "dislike")
    run("mark", "01", "r2", "dislike", "--clear")
    found = [(row["resource"], row["finished"], row["like"], row["dislike"]) for row in rows("history", "01")]
    assert found == [("r2", False, False, False), ("r1", True, False, False), ("r3", False, True, False)]
    assert len(rows("history", "01", "--all")) == 5
    assert "第3课" in run("history", "01").stdout
