"""A server that stops while it scores takes the work up again, and hands nothing in meanwhile."""

import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

import httpx
import pytest

from resourcekg.web.worker import Worker
from tests.conftest import LESSONS

# The worker kills its server, and must then end by itself.
KILLING_WORKER = """
import os, signal, sys, time
from resourcekg.scoring.engine import Engine
from resourcekg.web import worker
from resourcekg.workspace.files import Update
{step} = lambda *_: os.kill(os.getppid(), signal.SIGKILL) or time.sleep(600)
worker.main(sys.argv[1])
"""
SERVER = """
import sys
from resourcekg import Workspace
from resourcekg.web import worker
from resourcekg.web.server import Server
worker.COMMAND = [sys.executable, "-c", sys.argv[2]]
server = Server(Workspace(sys.argv[1]))
print(server.site.addresses[0], server.site.token, flush=True)
server.run()
"""


def wait(teacher):
    deadline = time.monotonic() + 120
    while teacher.get("/api/scoring").json()["running"]:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return teacher.get("/api/scoring").json()


@pytest.fixture
def go_on(monkeypatch):
    """Scoring waits for this event."""
    event = threading.Event()
    run = Worker.run
    monkeypatch.setattr(Worker, "run", lambda *given, **options: event.wait(60) and run(*given, **options))
    yield event
    event.set()


@pytest.mark.parametrize("step", ["Update._replace", "Engine.score"])
def test_a_killed_server_resumes_and_hands_in_nothing_meanwhile(workspace, go_on, request, step):
    command = [sys.executable, "-c", SERVER, workspace.folder, KILLING_WORKER.format(step=step)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            address, token = server.stdout.readline().split()
            headers = {"Authorization": f"Bearer {token}"}
            with httpx.Client(base_url=address, headers=headers, trust_env=False, timeout=60) as first:
                for name, text in LESSONS.items():
                    first.put("/api/transfer/file", params={"course": "文学", "name": name}, content=text)
                with suppress(httpx.TransportError):  # It may die before it answers.
                    first.post("/api/scoring", params={"course": "文学"})
            # The worker shares the server's stderr, which closes only when both have ended.
            server.communicate(timeout=120)
            assert server.returncode == -signal.SIGKILL
        finally:
            server.kill()
    assert "read" not in {file.state for file in workspace.files()}
    teacher = request.getfixturevalue("teacher")
    for page in ("/api/transfer/matrix.md", "/api/transfer/report.html"):
        assert teacher.get(page).status_code == 409
    go_on.set()
    assert wait(teacher)["scored"] == 4
    assert "王师北定中原日" in teacher.get("/api/transfer/matrix.md").text


def test_a_newer_version_that_was_only_uploaded_is_scored_at_the_start(workspace, request):
    place = workspace.uploads.place("文学", "1.md")
    place.parent.mkdir(parents=True)
    place.write_text(LESSONS["第二章/矩阵.md"], "utf-8")
    workspace.score(place.parent, course="文学")
    place.write_text(LESSONS["第一章/示儿.md"], "utf-8")
    go_on = request.getfixturevalue("go_on")
    teacher = request.getfixturevalue("teacher")
    assert teacher.get("/api/transfer/matrix.md").status_code == 409
    go_on.set()
    wait(teacher)
    assert "王师北定中原日" in teacher.get("/api/transfer/matrix.md").text


def test_the_page_says_why_a_course_cannot_be_finished(workspace, course, request):
    def interrupt(stage, done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        workspace.score(course, progress=interrupt)
    shutil.rmtree(course)
    assert "课程文件夹" in wait(request.getfixturevalue("teacher"))["error"]


def test_a_run_of_the_whole_workspace_counts_for_each_course(workspace, course, go_on, site, teacher):
    workspace.score(course)
    site.scoring.start(None)
    assert site.scoring.courses() == ["文学"]
    assert site.scoring.of("文学").running
    assert not site.scoring.of("数学").running
    assert teacher.get("/api/transfer/matrix.md").status_code == 409


def test_a_keyword_change_is_scored_behind_the_pages_or_at_the_next_start(workspace, course, request):
    def overlap(element):
        rows = workspace.findings(all_elements=True, element=element)
        return next(row.overlap for row in rows if row.title == "矩阵")

    workspace.score(course)
    workspace.keywords.add("honesty", ["向量组"])
    assert (overlap("honesty"), overlap("friendship")) == (0, 0)
    teacher = request.getfixturevalue("teacher")
    wait(teacher)
    assert overlap("honesty") > 0
    teacher.post("/api/keywords", json={"element": "friendship", "words": "线性无关"}).raise_for_status()
    wait(teacher)
    assert overlap("friendship") > 0
