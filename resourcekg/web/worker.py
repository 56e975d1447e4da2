"""Long work runs in a process of its own, so that the pages stay quick. It reports in lines of JSON."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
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


def cut_off() -> ResourceKGError:
    return ResourceKGError(
        "",
        Phrase("处理意外中断。", "The work ended unexpectedly."),
        Phrase("请重试，已完成的部分不会丢失。", "Try again; what was done is kept."),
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
            self._process = subprocess.Popen([*COMMAND, order], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        with self._process as process:
            for line in process.stdout or ():
                report = json.loads(line)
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

    paths = workspace.uploads.paths(course) if course else []
    run = workspace.score(*paths, course=course, progress=progress)
    # The course may also have a folder outside the workspace.
    if paths and course in workspace.unfinished_courses():
        report(scored=run.scored)
        run = workspace.score(course=course, progress=progress)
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


def _end_with_server() -> None:
    os.read(0, 1)
    os._exit(1)


def main(order: str) -> None:
    folder, task, arguments = json.loads(order)
    with suppress(psutil.Error):
        psutil.Process().nice(_LOW_PRIORITY)
    threading.Thread(target=_end_with_server, daemon=True).start()
    # Whatever a library prints must not be taken for a report.
    reports = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    def report(**fields: object) -> None:
        print(json.dumps(fields), file=reports, flush=True)

    try:
        with Workspace(folder) as workspace:
            _TASKS[task](workspace, report, **arguments)
    except ResourceKGError as error:
        report(problem=error.problem.for_page().to_json())
    except KeyboardInterrupt:
        sys.exit(1)


if __name__ == "__main__":
    main(sys.argv[1])
