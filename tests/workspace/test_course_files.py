"""Adding, replacing, deleting and restoring a course's files."""

import shutil
import zipfile
from pathlib import Path

import pytest

from resourcekg import ResourceKGError
from resourcekg.workspace import uploads
from tests.conftest import LESSONS
from tests.workspace.test_students_files import ESSAY, states, traces

POEM = "第一章/示儿.md"


@pytest.fixture(params=["disk", "upload", "whole zip"])
def files(request, workspace, course, tmp_path):
    if request.param == "disk":
        workspace.score(course)
    elif request.param == "upload":
        workspace.add_course("文学").files.add(course)
        workspace.score()
    else:
        packed = Path(shutil.make_archive(tmp_path / "课", "zip", course))
        workspace.score(workspace.uploads.add("文学", "课.zip", packed), course="文学")
    workspace.review.add(POEM, "honesty")
    return workspace.course("文学").files


def confirmed(rows):
    return [row["resource"] for row in rows("entries", "--all") if row["status"] == "confirmed"]


def test_a_deleted_folder_stays_out_and_comes_back_with_its_decisions(workspace, files, course, rows, run):
    workspace.review.write(1, "honesty", "讨论一诺千金。")
    workspace.score()
    before = rows("entries")
    assert run("courses", "remove-file", "文学", "第一章").exit_code == 0
    workspace.score()
    workspace.course("文学").copy("副本")
    workspace.score(course="副本")
    assert {file.path for file in workspace.files()} == {"第二章/立木.md", "第二章/矩阵.md"}
    workspace.course("副本").remove()
    assert (course / POEM).exists()
    assert workspace.uploads.waiting() == []
    assert run("courses", "restore-file", "文学", "第一章").exit_code == 0
    workspace.score()
    assert states(workspace) == dict.fromkeys(LESSONS, "read")
    assert rows("entries") == before
    assert POEM in confirmed(rows)


def test_only_uploads_are_purged_when_the_time_is_over(workspace, files, course, monkeypatch):
    files.remove(POEM)
    monkeypatch.setattr(uploads, "UNDO_SECONDS", -1)
    workspace.score()
    assert set(states(workspace)) == LESSONS.keys() - {POEM}
    assert files.deleted() == ([POEM] if files.folders_on_disk() else [])
    assert (course / POEM).exists()
    assert not list(workspace.folder.rglob("示儿.md"))
    for packed in workspace.folder.rglob("*.zip"):
        with zipfile.ZipFile(packed) as archive:
            assert POEM not in archive.namelist()


def test_a_replaced_file_is_the_same_resource_in_any_format(workspace, files, table):
    before = workspace._store.resources.index().get(POEM).id
    added = files.replace(POEM, table("全新的内容，讲的是光合作用与叶绿体的结构。", name="新.txt"))
    workspace.score()
    if files.folders_on_disk():
        assert "重新读取" in added.problems[0]
    else:
        assert set(states(workspace)) == LESSONS.keys() - {POEM} | {"第一章/示儿.txt"}
        assert workspace._store.resources.index().get("第一章/示儿.txt").id == before


def test_a_newer_zip_is_no_second_copy_unasked(workspace, course, tmp_path):
    files = workspace.add_course("文学").files
    files.add(course)
    (course / POEM).write_text("改过了。", "utf-8")
    packed = shutil.make_archive(tmp_path / "文学 (1)", "zip", course)
    added = files.add(packed)
    assert (added.kept, added.namesakes, added.unchanged) == ([], [POEM], 3)
    assert files.add(packed, namesakes="keep").kept == ["第一章/示儿 (2).md"]
    assert files.add(packed).unchanged == 4


def test_odd_names_and_students_work_in_a_zip_stop_nothing(workspace, tmp_path):
    with zipfile.ZipFile(tmp_path / "课.zip", "w") as archive:
        for name in ("../../问?.md", "con.md", "长" * 200 + ".md", "inner.zip"):
            archive.writestr(name, LESSONS[POEM])
        archive.writestr("张三.md", ESSAY)
    added = workspace.add_course("课").files.add(tmp_path / "课.zip")
    assert added.kept == ["问_.md", "_con.md", "长" * 60 + ".md"]
    assert len(added.problems) == 2
    assert traces(workspace.folder) == []


def test_an_admitted_file_is_not_kept_for_undoing(workspace, table):
    files = workspace.add_course("课").files
    files.add(table(ESSAY, name="范文.md"), admit=True)
    workspace.score()
    assert files.remove("范文.md") == []
    assert traces(workspace.folder) == []
    with pytest.raises(ResourceKGError, match="cannot be restored"):
        files.restore("范文.md")


def test_a_damaged_zip_stops_no_later_upload(workspace, course, table):
    workspace.uploads.add("课", "坏.zip", table("no zip"))
    workspace.uploads.add("课", POEM, course / POEM)
    workspace.score(*workspace.uploads.paths("课"), course="课")
    assert states(workspace) == {POEM: "read", "坏.zip": "unread"}
    assert workspace.uploads.waiting() == []


def test_a_course_may_have_a_slash_in_its_name(workspace, course, run, rows, tmp_path):
    name = "C/C++程序设计"
    workspace.uploads.add(name, POEM, course / POEM)
    assert workspace.uploads.waiting() == [name]
    workspace.score(*workspace.uploads.paths(name), course=name)
    workspace.course(name).copy("C/C++ 二班")
    workspace.review.add(f"{name}/{POEM}", "honesty")
    assert [row["course"] for row in rows("entries") if row["status"] == "confirmed"] == [name]
    assert run("pack", "export", "--course", name, "--output", tmp_path / "c.zip").exit_code == 0
    workspace.course(name).remove()
    assert run("pack", "import", tmp_path / "c.zip").exit_code == 0
    assert name in workspace.courses()
