"""Long work runs in a process of its own, so that the pages stay quick. It reports in lines of JSON."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import psutil

from resourcekg import ResourceKGError, Workspace
from resourcekg.errors import Problem
from resourcekg.language import Phrase

Report = Callable[..., None]

# -P: a file in the teacher's folder must not pass for a module.
COMMAND = [sys.executable, "-P", "-m", __name__]
_LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10)
_PULSE_SECONDS = 0.2


def cut_off() -> ResourceKGError:
    return ResourceKGError(
        "",
        Phrase("处理意外中断。", "The work ended unexpectedly."),
        Phrase("请重试，已完成的部分不会丢失。", "Try again; what was done is kept."),
    )


def _start(order: str) -> subprocess.Popen[bytes]:
    # Under pythonw there is no console to share, and none may open.
    has_console = sys.__stderr__ is not None
    return subprocess.Popen(
        [*COMMAND, order],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=None if has_console else subprocess.DEVNULL,
        creationflags=0 if has_console else getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


class Worker:
    """Runs one task at a time."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self.is_stopped = False

    def run(self, task: str, **arguments: object) -> Iterator[dict[str, Any]]:
        """Yield the task's reports, and raise its failure."""
        order = json.dumps([str(self._folder), task, arguments])
        with self._lock:
            if self.is_stopped:
                return
            self._process = _start(order)
        with self._process as process:
            for line in process.stdout or ():
                report = json.loads(line)
                if not report:
                    continue
                if "problem" in report:
                    raise ResourceKGError.of(Problem.from_json(report["problem"]))
                yield report
            if process.wait() and not self.is_stopped:
                raise cut_off()

    def stop(self) -> None:
        """A task that is cut off leaves the workspace whole."""
        with self._lock:
            self.is_stopped = True
            if self._process:
                self._process.kill()
                self._process.wait()


def _score(workspace: Workspace, report: Report, course: str | None) -> None:
    def progress(stage: str, done: int, total: int) -> None:
        report(stage=stage, done=done, total=total)

    settings = workspace.settings
    settings = replace(settings, model=os.environ.get("RESOURCEKG_MODEL") or settings.model)
    paths = workspace.uploads.paths(course) if course else []
    run = workspace.score(*paths, course=course, settings=settings, progress=progress)
    # The course may also have a folder outside the workspace.
    if paths and course in workspace.unfinished_courses():
        report(scored=run.scored)
        run = workspace.score(course=course, settings=settings, progress=progress)
    report(scored=run.scored)
    if run.problems and course in workspace.unfinished_courses():
        raise ResourceKGError(
            "",
            Phrase(f"“{course}”的评分未能完成。", f"Scoring {course} could not be finished."),
            Phrase(
                "请确认课程文件夹还在原处，然后重新评分。",
                "Check that its folder is in its place, and score again.",
            ),
        )


def _refit(workspace: Workspace, _report: Report) -> None:
    workspace.refit()


_TASKS: dict[str, Callable[..., None]] = {"score": _score, "refit": _refit}


def _end_with_server(report: Report) -> None:
    """An empty report finds out that nobody listens. On Windows, waiting on stdin would hang the import of scipy."""
    while True:
        time.sleep(_PULSE_SECONDS)
        report()


def main(order: str) -> None:
    folder, task, arguments = json.loads(order)
    with suppress(psutil.Error):
        psutil.Process().nice(_LOW_PRIORITY)
    # Whatever a library prints must not be taken for a report.
    reports = os.dup(1)
    os.dup2(2, 1)
    reporting = threading.Lock()

    def report(**fields: object) -> None:
        try:
            with reporting:
                os.write(reports, f"{json.dumps(fields)}\n".encode())
        except OSError:
            os._exit(1)

    threading.Thread(target=_end_with_server, args=(report,), daemon=True).start()
    try:
        with Workspace(folder) as workspace:
            _TASKS[task](workspace, report, **arguments)
    except ResourceKGError as error:
        report(problem=error.problem.for_page().to_json())
    except KeyboardInterrupt:
        sys.exit(1)


if __name__ == "__main__":
    main(sys.argv[1])
