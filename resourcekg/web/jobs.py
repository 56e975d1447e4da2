"""Scoring in the background, one course at a time."""

import threading
from dataclasses import dataclass, replace
from pathlib import Path

from resourcekg import ResourceKGError, Workspace
from resourcekg.language import Language
from resourcekg.web.worker import Worker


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
        self._waiting: list[str | None] = []
        self._current: str | None = None
        self._lock = threading.Lock()

    def courses(self) -> list[str]:
        """Return the courses that are being scored, or wait for their turn."""
        with self._lock:
            return [course for course in (self._current, *self._waiting) if course]

    def start(self, course: str | None) -> Job:
        """A course's uploads, or with None the whole workspace."""
        with self._lock:
            if course not in self._waiting:
                self._waiting.append(course)
            if not self.job.running:
                self.job = Job(running=True)
                threading.Thread(target=self._work, daemon=True).start()
            return self.job

    def resume(self, workspace: Workspace) -> None:
        """Takes up what was being scored, or had only been uploaded, when the server last stopped."""
        for course in dict.fromkeys([*workspace.unfinished_courses(), *workspace.uploads.waiting()]):
            self.start(course)

    def stop(self) -> None:
        self._worker.stop()

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._current = None
                    self.job = replace(self.job, running=False)
                    return
                course = self._waiting.pop(0)
                self._current = course
            try:
                for report in self._worker.run("score", course=course):
                    scored = self.job.scored + report.pop("scored", 0)
                    self.job = replace(self.job, scored=scored, **report)
            except ResourceKGError as error:
                self.job = replace(self.job, error=error.say(self._language, on_page=True))
