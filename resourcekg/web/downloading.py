"""Downloading the language model behind the pages."""

import threading
from dataclasses import replace
from pathlib import Path

from resourcekg import ResourceKGError, Workspace
from resourcekg.language import Language
from resourcekg.web.jobs import Job, Scoring
from resourcekg.web.worker import cut_off


class Downloading:
    """A thread will do, since it mostly waits. If the program is closed, the next download goes on from there."""

    def __init__(self, folder: Path, language: Language, scoring: Scoring) -> None:
        self.job = Job()
        self._folder = folder
        self._language = language
        self._scoring = scoring
        self._lock = threading.Lock()

    def start(self) -> None:
        with self._lock:
            if not self.job.running:
                self.job = Job(running=True, stage="download")
                threading.Thread(target=self._work, daemon=True).start()

    def forget_failure(self) -> None:
        with self._lock:
            if not self.job.running:
                self.job = Job()

    def _work(self) -> None:
        told = cut_off().say(self._language)
        try:
            with Workspace(self._folder) as workspace:
                model = workspace.settings.model
                language_model = workspace.model
            # The store stays closed meanwhile, or no backup could be restored.
            language_model.download(model, progress=self._report)
            with Workspace(self._folder) as workspace:
                self._scoring.resume(workspace)
            told = ""
        except ResourceKGError as error:
            told = error.say(self._language, on_page=True)
        finally:
            self.job = Job(error=told)

    def _report(self, stage: str, done: int, total: int) -> None:
        self.job = replace(self.job, stage=stage, done=done, total=total)
