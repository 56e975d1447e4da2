"""A workspace and a backup of store format 1, beside what that version showed of them."""

import json
import re
import resource
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from collections import Counter
from contextlib import closing
from dataclasses import asdict, is_dataclass, replace
from pathlib import Path

import pytest

from resourcekg import Workspace
from resourcekg.graph import points_in
from resourcekg.store import Store
from resourcekg.store.migration import OLD_COPY
from tests.store.format1.make import LINGDINGYANG, LITERATURE, LUNYU, PASSPHRASE, QUANXUE, SHIER, YOUZIYIN
from tests.web.conftest import site, visitor  # noqa: F401

FIXTURES = Path(__file__).with_name("format1")
SEEN = json.loads((FIXTURES / "seen.json").read_text("utf-8"))
TOKENS = {link["student"]: link["token"] for link in SEEN["links"]}

# Stops for good before its n-th statement, and says so; or says how many come before the commit.
# A tiny cache puts unfinished pages on disk.
PAUSING = """
import itertools, sqlite3, sys
from pathlib import Path
from resourcekg.store import Store
count = itertools.count(1)
connect = sqlite3.connect
def pause(statement):
    if sys.argv[2] == "never" and statement.startswith("PRAGMA user_version ="):
        print(next(count))
    if str(next(count)) == sys.argv[2] or statement == sys.argv[2]:
        print("paused", flush=True)
        sys.stdin.read()
def traced(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size = 2")
    connection.set_trace_callback(pause)
    return connection
sqlite3.connect = traced
Store(Path(sys.argv[1])).close()
"""
DYING_AFTER_THE_COMMIT = """
import os, signal, sys
from pathlib import Path
from resourcekg.store import Store, migration
migration._delete = lambda copy: copy.exists() and os.kill(os.getpid(), signal.SIGKILL)
Store(Path(sys.argv[1]))
"""


def unpacked(name, folder):
    with zipfile.ZipFile(FIXTURES / name) as archive:
        archive.extractall(folder)
    return folder


def query(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(statement).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone(), list(connection.iterdump())


def converted(folder):
    """Return all of a store but the values that are drawn at random."""
    version, lines = dump(folder / "store.sqlite")
    return version, [line for line in lines if not re.search("'revision'|'erasure'|resources_stamp", line)]


def change(folder, script):
    with closing(sqlite3.connect(folder / "store.sqlite")) as connection:
        connection.executescript(script)


def plain(value):
    return json.loads(
        json.dumps(value, default=lambda each: asdict(each) if is_dataclass(each) else str(each))
    )


def picked(rows, *fields):
    return sorted(tuple(row[field] for field in fields) for row in plain(rows))


def as_now(rows):
    """The quotation of this confirmation was edited afterwards, so it is back in review."""
    return [row | {"status": "suggested"} if row["resource"] == QUANXUE else row for row in rows]


def pausing(folder, at):
    command = [sys.executable, "-c", PAUSING, folder, str(at)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


@pytest.fixture
def old(tmp_path):
    return unpacked("workspace.zip", tmp_path / "old")


@pytest.fixture
def quick(old, tiny_model):
    """The old workspace, set to the tiny model."""
    settings = json.dumps({"model": tiny_model})
    change(old, f"UPDATE meta SET value = '{settings}' WHERE key IN ('settings', 'scored with')")
    return old


@pytest.fixture(params=["workspace", "backup"])
def workspace(request, old, tmp_path):
    if request.param == "backup":
        opened = Workspace.restore(FIXTURES / "term.backup", PASSPHRASE, tmp_path / "elsewhere")
    else:
        opened = Workspace(old)
    with opened:
        yield opened


def test_courses_files_library_and_settings_are_kept(workspace):
    assert workspace.courses() == SEEN["courses"]
    # Its chapters have yet to be scored one by one.
    long_file = SEEN["files"][0] | {"state": "not yet scored"}
    assert plain(workspace.files()) == [long_file, *SEEN["files"][1:]]
    assert plain(workspace.settings) == SEEN["settings"]
    keywords = {
        element.id: {keyword.word: keyword.weight for keyword in element.keywords}
        for element in workspace.keywords.show()
    }
    assert keywords == SEEN["keywords"]
    assert plain(list(workspace.classifier.predict())) == SEEN["classified"]


def test_findings_are_kept_with_their_scores(workspace):
    fields = list(SEEN["findings"][0])
    assert picked(list(workspace.findings()), *fields) == picked(as_now(SEEN["findings"]), *fields)


def test_each_decision_lands_on_the_one_entry_that_the_teacher_saw(workspace):
    fields = ("course", "resource", "element", "status")
    assert picked(workspace.review.decisions(), *fields) == picked(as_now(SEEN["decisions"]), *fields)
    decided = [each for each in workspace.review.decisions() if each.resource != QUANXUE]
    seen = [row for row in SEEN["decisions"] if row["resource"] != QUANXUE]
    assert picked(decided, *fields, "passage") == picked(seen, *fields, "passage")
    assert QUANXUE in [entry.resource for entry in workspace.review.lapsed()]


def test_the_matrix_prints_the_same_entries_in_the_same_chapters(workspace):
    def lines(rows):
        return [
            (row["course"], row["chapter"], picked(without_cases(row), "name", "passage", "status"))
            for row in rows
            if row["course"]
        ]

    def without_cases(row):
        return [entry for entry in row["entries"] if not entry.get("case")]

    seen = plain(SEEN["matrix"])
    [edited] = [entry for row in seen for entry in row["entries"] if entry["where"].startswith("劝学")]
    edited["status"] = "suggested"
    assert lines(plain(workspace.hand_in.matrix())) == lines(seen)
    assert plain(workspace.files()) == SEEN["files"]
    statuses = Counter(entry.status for entry in workspace.hand_in.entries(all=True))
    assert (statuses["confirmed"], statuses["rejected"]) == (4, 2)


def test_no_record_is_lost_or_changed(workspace, tmp_path):
    before = unpacked("workspace.zip", tmp_path / "before") / "store.sqlite"
    after = workspace.folder / "store.sqlite"
    same = [
        "SELECT * FROM events",
        "SELECT * FROM links",
        "SELECT id, major, year, interests FROM students",
        "SELECT student, friend FROM friends",
        "SELECT id, student, resource, action, time FROM statements",
        "SELECT id FROM voided",
        "SELECT id, path, file, title, type, url, shared, removed FROM resources",
        "SELECT title, resource FROM titles",
        "SELECT trail, details FROM knowledge_points",
        "SELECT value FROM meta WHERE key IN ('workspace', 'pseudonym key')",
    ]
    for statement in same:
        assert set(query(after, statement)) == set(query(before, statement)) != set()
    marks = "SELECT student, subject, resource, time, share FROM "
    assert set(query(after, marks + "marks")) == set(query(before, marks + "quiz_scores"))
    assert query(after, "SELECT count(*) FROM verdicts") == [(SEEN["rows"]["decisions"],)]
    assert sorted(workspace.access.shared_names()) == SEEN["shared"]
    codes = {"王五": workspace._store.students.pseudonyms.of_name("王五"), "赵六(20230155)": "20230155"}
    links = {link.student: link.token for link in workspace.access.links()}
    assert links == {codes.get(student, student): token for student, token in TOKENS.items()}


def test_the_graph_keeps_its_relations_knowledge_points_and_activity(workspace):
    graph = workspace.graph.build()
    edges = Counter(edge.relation for edge in graph.edges)
    nodes = Counter(node.label for node in graph.nodes.values())
    assert [edges["RELATES_TO"], edges["USED"]] == [SEEN["edges"]["RELATES_TO"], SEEN["edges"]["USED"]]
    assert [nodes["Resource"], nodes["Student"]] == [SEEN["nodes"]["Resource"], SEEN["nodes"]["Student"]]
    # The stored facts stand beside the concepts that are now drafted from the text.
    store = workspace._store
    stored = {
        point.name for each in store.resources.index() for point in points_in(store.contents.facts(each.id))
    }
    assert len(stored) == SEEN["nodes"]["KnowledgePoint"]
    assert stored <= {node.name for node in graph.nodes.values() if node.label == "KnowledgePoint"}
    assert edges["MENTIONS"] >= SEEN["edges"]["MENTIONS"]


def test_students_keep_their_profiles_lists_and_paths_within_their_courses(workspace):
    courses_of = {row["path"]: row["course"] for row in SEEN["files"] if row["path"] != "导读.md"}
    for student, seen in SEEN["students"].items():
        profile = plain(workspace.profile(student))
        for part in ("elements", "rhythm"):
            assert profile[part] == seen["profile"][part]
        assert all(point in profile["knowledge_points"] for point in seen["profile"]["knowledge_points"])
        listed = plain(list(workspace.recommend(student, revisit=True)))
        # Format 1 did not list a file without an element.
        civic = {row["resource"] for row in listed} - {"文学/导读.md"}
        assert civic == {row["resource"] for row in seen["recommended"]}
        steps = picked(workspace.path(student, k=20).steps, "resource", "kind", "reason")
        own = {row["course"] for row in seen["profile"]["progress"] if row["opened"]}
        kept = [step for step in seen["path"]["steps"] if courses_of.get(step["resource"]) in own]
        assert set() < set(picked(kept, "resource", "kind", "reason")) <= set(steps)


def test_old_student_links_work(visitor):  # noqa: F811
    token = TOKENS["00101"]
    assert "示儿" in visitor.get(f"/s/{token}/path").text
    assert "陆游临终" in visitor.get(f"/api/s/{token}/resource", params={"id": SHIER}).text
    assert visitor.get(f"/api/s/{token}/resource", params={"id": YOUZIYIN}).status_code == 404
    event = {"resource": SHIER, "action": "finish"}
    assert visitor.post(f"/api/s/{token}/events", json=event).status_code == 204
    assert "示儿" not in visitor.get(f"/s/{token}/path").text
    for token in filter(None, TOKENS.values()):
        assert visitor.get(f"/s/{token}").status_code == 200


def test_uploads_are_found_in_the_workspaces_new_place(workspace, tiny_model):
    uploaded = workspace.folder / "uploads/files/法律/消费者权益.md"
    assert b"".join(workspace.access.download("消费者权益.md").chunks) == uploaded.read_bytes()
    run = workspace.score(course="法律", settings=replace(workspace.settings, model=tiny_model))
    assert (run.files_read, run.removed, run.problems) == (3, 0, [])


def test_rescoring_from_another_place_keeps_the_courses_and_every_decision(quick, tmp_path):
    courses = unpacked("courses.zip", tmp_path / "courses")
    with Workspace(quick) as workspace:
        decisions = workspace.review.decisions()
        for name in ("文学", "工程"):
            run = workspace.score(courses / name)
            assert (run.moved, run.removed) == ((name,), 0)
        assert workspace.courses() == SEEN["courses"]
        assert workspace.review.decisions() == decisions
        assert sorted(workspace.access.shared_names()) == SEEN["shared"]


def test_a_file_deleted_in_format_1_comes_back_with_its_decision(quick, tmp_path):
    course = unpacked("courses.zip", tmp_path / "courses") / "文学"
    (course / LINGDINGYANG).write_text(LITERATURE[LINGDINGYANG], "utf-8")
    with Workspace(quick) as workspace:
        workspace.score(course)
        assert (LINGDINGYANG, "confirmed") in picked(workspace.review.decisions(), "resource", "status")


def test_a_migrated_store_has_the_schema_of_a_new_one_and_no_dangling_key(workspace, tmp_path):
    Store(tmp_path / "new").close()
    schema = "SELECT type, name, tbl_name, sql FROM sqlite_schema ORDER BY name"
    migrated = workspace.folder / "store.sqlite"
    assert query(migrated, schema) == query(tmp_path / "new/store.sqlite", schema)
    assert query(migrated, "PRAGMA foreign_key_check") == []
    assert query(migrated, "PRAGMA integrity_check") == [("ok",)]
    assert not (workspace.folder / OLD_COPY).exists()


def test_a_kill_at_any_point_leaves_format_1_whole_and_the_next_opening_finishes(old, tmp_path):
    before = dump(old / "store.sqlite")
    reference = shutil.copytree(old, tmp_path / "reference")
    with pausing(reference, "never") as whole_run:
        statements = int(whole_run.communicate()[0])
    for at in (*range(4, statements, statements // 12), "COMMIT"):
        folder = shutil.copytree(old, tmp_path / f"killed at {at}")
        with pausing(folder, at) as process:
            assert process.stdout.readline() == "paused\n"
            process.kill()
        assert dump(folder / "store.sqlite") == before
        if at != 4:
            assert dump(folder / OLD_COPY) == before
            assert (folder / OLD_COPY).stat().st_mode & 0o077 == 0
        Store(folder).close()
        assert converted(folder) == converted(reference)
        assert not list(folder.glob(f"{OLD_COPY}*"))


def test_a_forgotten_student_is_in_no_file_even_after_a_kill_that_left_the_copy(old):
    subprocess.run([sys.executable, "-c", DYING_AFTER_THE_COMMIT, old], check=False)
    assert query(old / "store.sqlite", "PRAGMA user_version") == [(2,)]
    assert "王五".encode() in (old / OLD_COPY).read_bytes()
    with Workspace(old) as workspace:
        workspace.forget("王五")
        assert [path for path in old.glob("store*") if "王五".encode() in path.read_bytes()] == []
    assert not (old / OLD_COPY).exists()


@pytest.mark.parametrize("room", [40_000, 130_000], ids=["for no copy", "for the copy alone"])
def test_a_full_disk_gives_one_line_and_leaves_format_1_whole(old, room):
    before = dump(old / "store.sqlite")
    result = subprocess.run(
        [
            sys.executable,
            "-c",
            "from resourcekg.cli import main; main()",
            "--lang",
            "en",
            "--workspace",
            old,
            "files",
        ],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
        check=False,
    )
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "free space" in line
    assert dump(old / "store.sqlite") == before
    # A part of a copy must not pass for one.
    assert [dump(copy) for copy in old.glob(f"{OLD_COPY}*")] == ([before] if room > 100_000 else [])
    with Workspace(old) as workspace:
        assert workspace.courses() == SEEN["courses"]


def test_a_second_command_waits_for_the_first_ones_migration(old, tmp_path):
    reference = shutil.copytree(old, tmp_path / "reference")
    Store(reference).close()
    with pausing(old, "COMMIT") as first:
        assert first.stdout.readline() == "paused\n"
        with pausing(old, "BEGIN IMMEDIATE") as second:
            # It has seen format 1 by now.
            assert second.stdout.readline() == "paused\n"
            second.stdin.close()
            first.stdin.close()
            assert (first.wait(), second.wait()) == (0, 0)
    assert converted(old) == converted(reference)
    assert not (old / OLD_COPY).exists()


def test_a_store_from_windows_finds_its_uploads_and_its_moved_course(quick, tmp_path):
    change(quick, r"UPDATE files SET root = 'D:' || replace(root, '/', '\')")
    with Workspace(quick) as workspace:
        assert workspace.score(course="法律").problems == []
        assert workspace.score(unpacked("courses.zip", tmp_path / "courses") / "文学").moved == ("文学",)
        assert workspace.courses() == SEEN["courses"]


def test_a_run_that_was_killed_while_reading_is_finished_before_handing_in(quick, tmp_path):
    course = unpacked("courses.zip", tmp_path / "courses") / "文学"
    change(
        quick,
        f"""UPDATE files SET root = '{course}' WHERE course = '文学';
            UPDATE meta SET value = 'unfinished' WHERE key = 'scoring';
            DELETE FROM scores WHERE resource = (SELECT id FROM resources WHERE path = '{LUNYU}');""",
    )
    (course / "第四章 明代").mkdir()
    (course / "第四章 明代/07 石灰吟.md").write_text("# 石灰吟\n\n于谦以石灰自喻，要留清白在人间。", "utf-8")
    with Workspace(quick) as workspace:
        assert workspace.hand_in.matrix(course="文学")[-1].chapter == "第四章 明代"
        assert "文学" not in workspace.unfinished_courses()


def test_a_killed_run_whose_folder_is_gone_does_not_block_handing_in(quick, tmp_path):
    change(
        quick,
        f"""UPDATE files SET root = '{tmp_path / "gone"}' WHERE course = '文学';
            UPDATE meta SET value = 'unfinished' WHERE key = 'scoring';
            DELETE FROM scores;""",
    )
    with Workspace(quick) as workspace:
        assert len(workspace.hand_in.matrix(course="文学")) == 3


def test_the_teachers_own_link_from_a_lesson_to_a_knowledge_point_is_kept(old):
    change(
        old,
        f"INSERT INTO relations SELECT path, '讲授知识点', '格律', id, NULL FROM resources WHERE path = '{SHIER}'",
    )
    with closing(Store(old)) as store:
        taught = [
            (each.head, each.tail) for each in store.knowledge.relations() if each.relation == "讲授知识点"
        ]
    assert taught == [(SHIER, "格律")]


def test_a_mark_on_a_waiting_title_belongs_to_the_course_of_its_import(old):
    change(
        old, "INSERT INTO quiz_scores SELECT 1, title, resource, 0, 0.5 FROM titles WHERE title LIKE '9.9%'"
    )
    Store(old).close()
    marks = "SELECT name FROM marks JOIN courses ON id = course WHERE subject LIKE '9.9%'"
    assert query(old / "store.sqlite", marks) == [("文学",)]


def test_records_that_go_by_line_numbers_are_told_from_those_with_ids(old):
    change(
        old,
        """INSERT INTO resources (course, path, file, title) VALUES
               ('工程', '2', 'lines.jsonl', '甲'), ('工程', '3', 'lines.jsonl', '乙'),
               ('工程', '7', 'ids.jsonl', '丙'), ('工程', 'a8', 'ids.jsonl', '丁'),
               ('工程', '20231', 'codes.jsonl', '戊'), ('工程', '20232', 'codes.jsonl', '己')""",
    )
    Store(old).close()
    assert query(old / "store.sqlite", "SELECT path FROM resources WHERE numbered") == [("2",), ("3",)]


def test_an_empty_store_of_format_1_opens(old):
    tables = query(old / "store.sqlite", "SELECT name FROM sqlite_schema WHERE type = 'table'")
    change(
        old, "".join(f"DELETE FROM {name};" for (name,) in tables if name not in ("meta", "resources_stamp"))
    )
    with Workspace(old) as workspace:
        assert workspace.is_empty()
        assert workspace.courses() == []
