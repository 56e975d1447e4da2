"""Keeping students' lists and paths up to date, behind the pages."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from resourcekg import ResourceKGError, Workspace
from resourcekg.web.worker import Worker

CHECK_SECONDS = 2.0
_REST = 2
"""After a refit it rests this many times as long as that took, so that a laptop is not kept busy."""
_REST_AFTER_FAILURE_SECONDS = 60


class Refitting:
    def __init__(self, folder: Path, open_workspace: Callable[[], AbstractContextManager[Workspace]]) -> None:
        self._open = open_workspace
        self._worker = Worker(folder)
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._worker.stop()
        self._thread.join()

    def _watch(self) -> None:
        rest = 0.0
        while not self._stopped.wait(CHECK_SECONDS + rest):
            started = time.monotonic()
            try:
                with self._open() as workspace:
                    is_due = workspace.is_refit_due()
                if is_due:
                    list(self._worker.run("refit"))
                rest = _REST * (time.monotonic() - started)
            except ResourceKGError as error:
                logging.getLogger(__name__).warning("Lists were not refitted: %s", error)
                rest = _REST_AFTER_FAILURE_SECONDS
