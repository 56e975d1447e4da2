"""What Windows does differently, simulated where it must be."""

import asyncio
import gzip
import mimetypes
import os
import sqlite3
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from fastapi.testclient import TestClient

from resourcekg import ResourceKGError, Workspace, saving
from resourcekg.activity.times import moment_at
from resourcekg.documents import UnreadableFile, find_files
from resourcekg.store import database
from resourcekg.store.drives import is_on_network
from resourcekg.tables import Column, read_table
from resourcekg.web import worker
from resourcekg.web.app import create_app
from resourcekg.web.event_loop import accept_next
from resourcekg.web.site import Site
from resourcekg.web.teacher.desk import download
from resourcekg.workspace.uploads import safe_path, staging

simulated = pytest.mark.skipif(sys.platform == "win32", reason="simulates Windows on another system")


def windows_error(kind, number):
    error = kind(13, "refused")
    error.winerror = number
    return error


def is_open(path):
    return str(path) in {file.path for file in psutil.Process().open_files()}


def write_zip(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


@pytest.fixture
def on_windows(monkeypatch):
    monkeypatch.setattr(saving, "sys", SimpleNamespace(platform="win32"))


def test_content_types_ignore_the_registry(tmp_path):
    endings = (".js", ".css", ".svg", ".vtt", ".mp4", ".docx", ".pdf", ".dps")
    for ending in endings:
        mimetypes.add_type("text/plain", ending)
    site = Site(tmp_path, "zh", "t" * 16, ["http://127.0.0.1"], None)
    client = TestClient(create_app(site), base_url="http://127.0.0.1")
    assert client.get("/static/teacher/base.js").headers["content-type"].startswith("text/javascript")
    assert client.get("/style.css").headers["content-type"].startswith("text/css")
    assert "text/plain" not in {download(b"", f"a{ending}").media_type for ending in endings}
    assert download(b"", "a.svg").media_type == "image/svg+xml"


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_table_left_at_a_bad_row_is_not_open(tmp_path, pack):
    path = tmp_path / "events.csv"
    path.write_bytes(pack(b"student,resource\n" + b"1,a\n" * 50_000))
    table = read_table(path, [Column("student", required=True)])
    assert next(table.rows) == (2, ["1"])
    assert not is_open(path)
    path.unlink()


def test_a_listed_zip_is_not_open_and_is_read_as_it_is_now(tmp_path):
    path = write_zip(tmp_path / "course.zip", {"a.md": "old", "b.md": "other"})
    first, second = find_files(path).files
    assert first.read() == b"old"
    assert not is_open(path)
    write_zip(tmp_path / "new.zip", {"0.md": "before it", "a.md": "newer"}).replace(path)
    assert first.read() == b"newer"
    with pytest.raises(UnreadableFile, match=r"b\.md"):
        second.read()


@simulated
def test_a_draft_has_no_access_list_of_its_own_but_a_workspace_has(tmp_path, on_windows, monkeypatch):
    modes = {}
    mkdir = os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode: mkdir(path, modes.setdefault(Path(path), mode)))
    with saving.replacing(tmp_path / "a.txt") as draft:
        draft.touch()
    Workspace(tmp_path / "workspace").close()
    assert modes[draft.parent] != 0o700
    assert modes[tmp_path / "workspace"] == 0o700


@simulated
def test_elsewhere_a_draft_is_private(tmp_path):
    with saving.draft_folder(tmp_path) as folder:
        assert folder.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(("refusals", "text"), [(3, "new"), (100, "old")])
def test_saving_outwaits_a_virus_scanner_but_not_word(tmp_path, monkeypatch, refusals, text):
    errors = [windows_error(PermissionError, 32)] * refusals
    replace = Path.replace

    def refusing(source, target):
        if errors:
            raise errors.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(saving, "time", SimpleNamespace(sleep=lambda _: None))
    (tmp_path / "a.txt").write_text("old")
    try:
        saving.write_private(tmp_path / "a.txt", "new")
    except ResourceKGError as error:
        assert "Close it" in str(error)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.txt": text}


def test_too_long_a_path_is_called_so(tmp_path, on_windows):
    with pytest.raises(ResourceKGError, match="longer than Windows allows"), staging(tmp_path):
        raise FileNotFoundError(2, "No such file or directory", "C:\\" + "第一章\\" * 70)


@pytest.mark.parametrize("name", ["con.csv", "NUL", "aux .txt", "COM¹.md", "conin$"])
def test_a_devices_name_is_changed(name):
    assert safe_path(name) == f"_{name}"


def test_times_before_1970_are_told():
    assert moment_at(-2209017600).isoformat() == "1900-01-01T00:00:00+08:00"


def test_an_old_sqlite_is_refused_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 5))
    with pytest.raises(ResourceKGError, match=r"3\.36 or later"):
        Workspace(tmp_path / "workspace")
    assert not any(tmp_path.iterdir())


@simulated
def test_the_nearest_mount_says_whether_a_folder_is_on_the_network(tmp_path, monkeypatch):
    mounts = {"/": "ext4", tmp_path / "home": "nfs4", tmp_path / "home" / "disk": "ext4"}
    listed = [SimpleNamespace(mountpoint=str(place), fstype=kind) for place, kind in mounts.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: listed)
    found = [is_on_network(tmp_path / name) for name in ("home/new", "home/disk/new", "homework")]
    assert found == [True, False, False]


def test_a_workspace_that_is_moved_to_a_network_drive_works_without_the_log(
    workspace, course, table, monkeypatch
):
    workspace.import_table("events", table("student,resource", "001,第二章/矩阵.md", "002,第一章/示儿.md"))
    workspace.close()
    monkeypatch.setattr(database, "is_on_network", lambda _: True)
    with Workspace(workspace.folder) as moved, Workspace(workspace.folder) as other:
        assert moved.score(course).scored == 4
        other.review.accept("第一章/示儿.md", "patriotism")
        assert moved.forget("002")
        assert list(other.recommend("001"))
        assert not list(workspace.folder.glob("*-wal"))


def test_a_client_that_goes_while_being_accepted_does_not_end_the_listening():
    answers = [OSError("closed"), "connection", windows_error(OSError, 64), windows_error(OSError, 1236)]

    async def accept():
        answer = answers.pop()
        if isinstance(answer, OSError):
            raise answer
        return answer

    assert asyncio.run(accept_next(accept)) == "connection"
    with pytest.raises(OSError, match="closed"):
        asyncio.run(accept_next(accept))


@pytest.mark.parametrize("code_page", ["cp936", "cp1252"])
def test_redirected_help_and_errors_are_utf8(code_page):
    environment = os.environ | {"PYTHONIOENCODING": code_page}
    for word, expected in (("--help", "课程思政"), ("no-such-command", "这条命令")):
        command = [sys.executable, "-m", "resourcekg", word]
        done = subprocess.run(command, env=environment, capture_output=True, check=False)
        assert expected in (done.stdout + done.stderr).decode("utf-8")


WAITING_WORKER = """
import sys, time
from resourcekg.web import worker
worker._TASKS["wait"] = lambda _, report: (time.sleep(0.5), report(text="长" * 50_000), time.sleep(600))
worker.main(sys.argv[1])
"""


def test_a_worker_needs_no_console_and_ends_when_nobody_listens(tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "COMMAND", [sys.executable, "-c", WAITING_WORKER])
    monkeypatch.setattr(sys, "__stderr__", None)
    running = worker.Worker(tmp_path)
    reports = running.run("wait")
    assert next(reports) == {"text": "长" * 50_000}
    assert running._process.stdin is None
    reports.close()
    assert running._process.returncode == 1
