import pickle
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from resourcekg import ResourceKGError, Settings, Workspace

SECRET = "2024770315"


@pytest.fixture
def school(workspace, course, table):
    workspace.score(course)
    students = [SECRET, *(f"20240{number:05}" for number in range(400))]
    lines = [f"{student},第一章/示儿.md" for student in students]
    workspace.import_table("events", table("student,resource", *lines))
    workspace.import_table(
        "friends", table("student,friend", f"{students[1]},{SECRET}", f"{SECRET},{students[2]}")
    )
    workspace.import_table("students", table("student,interests", f"{SECRET},独一无二的爱好"))
    workspace.import_table("scores", table("student,resource,score", f"{SECRET},第一章/示儿.md,40%"))
    next(workspace.recommend(SECRET))
    return workspace


def stored_bytes(folder):
    return b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())


def test_a_forgotten_student_leaves_no_byte_and_the_others_stay(school, run):
    traces = (SECRET.encode(), "独一无二的爱好".encode())
    assert all(trace in stored_bytes(school.folder) for trace in traces)
    assert "4 条记录" in run("forget", SECRET).stderr
    assert not any(trace in stored_bytes(school.folder) for trace in traces)
    assert len({row.student for row in school.recommend()}) == 400
    assert "没有这名学生" in run("recommend", SECRET).stderr


def test_graph_exports_hold_stable_pseudonyms_unless_asked(school, run, tmp_path):
    def exported(*options):
        run("graph", "export", "--output", tmp_path / "graph.graphml", *options)
        return (tmp_path / "graph.graphml").read_text("utf-8")

    assert SECRET not in exported()
    pseudonyms = re.findall(r'<node id="Student:(s-\w{12})"', exported())
    assert len(set(pseudonyms)) == 401
    assert pseudonyms == sorted(pseudonyms)
    assert exported() == exported()
    assert SECRET in exported("--real-ids")


def test_pseudonyms_differ_between_workspaces(tmp_path, table):
    def pseudonym(name):
        with Workspace(tmp_path / name) as workspace:
            workspace.import_table("students", table("student", SECRET))
            return [node.id for node in workspace.graph.build().nodes.values() if node.label == "Student"]

    assert pseudonym("a") != pseudonym("b")


def test_a_roster_finds_and_shows_names_without_storing_them(school, table, rows, run):
    lines = ("中文系名单", "学号,姓名", f"{SECRET},张\u3000三", "2024000001,李四", "2024000002,李四")
    roster = table(*lines, name="名单.csv", encoding="gbk")
    first, *_ = rows("recommend", "张三", "--roster", roster)
    assert (first["student"], first["student_name"]) == (SECRET, "张\u3000三")
    assert "2024000001 或 2024000002" in run("profile", "李四", "--roster", roster).stderr
    assert "李四".encode() not in stored_bytes(school.folder)


@pytest.mark.parametrize("own_files", [[], ["notes.txt"]])
def test_other_accounts_can_read_nothing_of_a_workspace(tmp_path, table, own_files):
    folder = tmp_path / "open"
    folder.mkdir(mode=0o755)
    for name in own_files:
        (folder / name).touch()
    with Workspace(folder) as workspace:
        workspace.import_table("events", table("student,resource", "1,a", "2,b"))
        list(workspace.recommend())
        workspace.keywords.add("honesty", ["一诺千金重"])
        made = [entry for entry in folder.iterdir() if entry.name not in own_files]
        assert {"keywords", "models", "store.sqlite"} <= {entry.name for entry in made}
        assert [entry for entry in made if entry.stat().st_mode & 0o077] == []
    assert folder.stat().st_mode & 0o777 == (0o755 if own_files else 0o700)


def test_a_backup_round_trips_and_shows_nothing(school, tmp_path):
    school.review.reject("第一章/示儿.md", "patriotism")
    school.backup(tmp_path / "term.backup", "ｃｏｒｒｅｃｔ 口令")
    assert not re.search(b"PK\x03\x04|store.sqlite|SQLite", (tmp_path / "term.backup").read_bytes())
    with Workspace.restore(tmp_path / "term.backup", "correct 口令", tmp_path / "new") as restored:
        assert list(restored.findings(all_elements=True)) == list(school.findings(all_elements=True))
        assert list(restored.recommend()) == list(school.recommend())
        assert (restored.library, restored.graph.build()) == (school.library, school.graph.build())
        assert not any(entry.stat().st_mode & 0o077 for entry in restored.folder.rglob("*"))


def test_uploads_come_back_from_a_backup_and_can_be_downloaded(workspace, course, tmp_path):
    lesson = course / "第一章" / "示儿.md"
    workspace.uploads.add("诗歌", "上/示儿.md", lesson)
    workspace.score(*workspace.uploads.paths("诗歌"), course="诗歌")
    workspace.access.share(["上/示儿.md"])
    workspace.backup(tmp_path / "term.backup", "correct horse")
    shutil.rmtree(workspace.folder / "uploads")
    with Workspace.restore(tmp_path / "term.backup", "correct horse", tmp_path / "new") as restored:
        assert restored.score().scored == 0
        assert b"".join(restored.access.download("上/示儿.md").chunks) == lesson.read_bytes()


def test_a_restore_that_cannot_be_trusted_changes_nothing(school, run, tmp_path, monkeypatch):
    monkeypatch.setenv("RESOURCEKG_PASSPHRASE", "correct horse")
    good, cut = tmp_path / "term.backup", tmp_path / "cut.backup"
    assert run("backup", good).exit_code == 0
    assert "已经有一个工作区" in run("restore", good).stderr
    cut.write_bytes(good.read_bytes()[:-100])
    other = shutil.copy(school.folder / "store.sqlite", tmp_path / "other")
    for file, passphrase, cause in [
        (good, "wrong horse", "passphrase is wrong"),
        (cut, "correct horse", "damaged"),
        (other, "correct horse", "not a backup"),
        (tmp_path / "absent", "correct horse", "No such file"),
    ]:
        with pytest.raises(ResourceKGError, match=cause):
            Workspace.restore(file, passphrase, tmp_path / "new")
        assert list((tmp_path / "new").iterdir()) == []


class Trap:
    """Unpickling it makes a file."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_a_pickle_in_place_of_any_model_is_never_run(school, course, tiny_model, tmp_path):
    sprung = tmp_path / "sprung"
    trap = pickle.dumps(Trap(sprung))
    expected = list(school.recommend())
    [fitted] = school.folder.glob("models/*.npz")
    fitted.write_bytes(trap)
    assert list(school.recommend()) == expected
    np.savez(fitted, outline=np.array([Trap(sprung)], object))
    assert list(school.recommend()) == expected

    (school.folder / "models" / "lightgcn.safetensors").write_bytes(trap)
    with pytest.raises(ResourceKGError, match="cannot be read"):
        list(school.recommend(model="lightgcn"))

    model = shutil.copytree(tiny_model, tmp_path / "model")
    (model / "model.safetensors").unlink()
    (model / "pytorch_model.bin").write_bytes(trap)
    with pytest.raises(ResourceKGError, match="safetensors"):
        school.score(course, settings=Settings(model=str(model)))

    assert not sprung.exists()
    pickle.loads(trap)
    assert sprung.exists()


def test_neo4j_gets_pseudonyms_and_loses_a_forgotten_student_at_the_next_load(workspace, table, neo4j_server):
    import neo4j

    def students():
        workspace.graph.load(*neo4j_server)
        query = "MATCH (s:Student {workspace: $id}) RETURN properties(s)"
        with neo4j.GraphDatabase.driver(neo4j_server.uri, auth=neo4j_server[1:]) as driver:
            return [
                str(row[0])
                for row in driver.execute_query(query, id=workspace._store.get("workspace")).records
            ]

    workspace.import_table("events", table("student,resource", "X20260001,a", "X20260002,a"))
    before = students()
    assert len(before) == 2
    assert "X2026" not in str(before)
    workspace.forget("X20260001")
    [left] = students()
    assert left in before
