"""Scoring in the background, one course at a time."""

import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from resourcekg import ResourceKGError, Workspace
from resourcekg.language import Language
from resourcekg.web.worker import Worker, cut_off


@dataclass(frozen=True)
class Job:
    running: bool = False
    stage: str = ""
    done: int = 0
    total: int = 0
    scored: int = 0
    error: str = ""


class Scoring:
    def __init__(self, folder: Path, language: Language) -> None:
        self.job = Job()
        self._worker = Worker(folder)
        self._language = language
        self._folder = folder
        # Each run, with the courses that it covers.
        self._waiting: dict[str | None, list[str]] = {}
        self._current: list[str] = []
        self._errors: dict[str, str] = {}
        self._lock = threading.Lock()

    def courses(self) -> list[str]:
        """Return the courses that are being scored, or wait for their turn."""
        with self._lock:
            runs = (self._current, *self._waiting.values())
            return list(dict.fromkeys(course for run in runs for course in run))

    def of(self, course: str) -> Job:
        """Return how far this course is, or why its last run failed."""
        with self._lock:
            if course in self._current:
                return replace(self.job, error="")
            if any(course in run for run in self._waiting.values()):
                return Job(running=True, stage="waiting" if self._current else "")
            return Job(error=self._errors.get(course, ""))

    def start(self, course: str | None) -> Job:
        """A course's uploads, or with None the whole workspace."""
        if course is None:
            with Workspace(self._folder) as workspace:
                covered = workspace.courses()
        else:
            covered = [course]
        with self._lock:
            self._waiting[course] = covered
            if not self.job.running:
                self.job = Job(running=True)
                threading.Thread(target=self._work, daemon=True).start()
            return self.job

    def resume(self, workspace: Workspace) -> None:
        """Takes up what was being scored, or had only been uploaded, when the server last stopped."""
        workspace.uploads.purge()
        for course in dict.fromkeys([*workspace.unfinished_courses(), *workspace.uploads.waiting()]):
            self.start(course)
        # A broken library must not keep the server from starting: its page says what is wrong.
        with suppress(ResourceKGError):
            if workspace.keywords.stale_courses():
                self.start(None)

    def stop(self) -> None:
        self._worker.stop()

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._current = []
                    self.job = replace(self.job, running=False)
                    return
                course = next(iter(self._waiting))
                self._current = self._waiting.pop(course)
                self._errors |= dict.fromkeys(self._current, "")
                self.job = replace(self.job, stage="", done=0, total=0)
            try:
                for report in self._worker.run("score", course=course):
                    scored = self.job.scored + report.pop("scored", 0)
                    self.job = replace(self.job, scored=scored, **report)
            except ResourceKGError as error:
                self._fail(error)
            except (OSError, ValueError):  # No process could start, or it died in mid-line.
                self._fail(cut_off())

    def _fail(self, error: ResourceKGError) -> None:
        told = error.say(self._language, on_page=True)
        with self._lock:
            self.job = replace(self.job, error=told)
            self._errors |= dict.fromkeys(self._current, told)
