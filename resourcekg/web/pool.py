"""Open workspaces, lent to one request after another: opening one costs more than most requests."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from resourcekg import Workspace
from resourcekg.language import Language


class Pool:
    def __init__(self, folder: Path, language: Language) -> None:
        self._folder = folder
        self._language = language
        self._idle: list[Workspace] = []
        self._lent = 0
        self._changed = threading.Condition()

    @contextmanager
    def lend(self, *, waits: bool = True) -> Iterator[Workspace]:
        with self._changed:
            workspace = self._idle.pop() if self._idle else None
            self._lent += 1
        is_sound = False
        try:
            workspace = workspace or Workspace(self._folder, language=self._language)
            workspace.waits = waits
            yield workspace
            is_sound = True
        finally:
            with self._changed:
                if workspace and is_sound:
                    self._idle.append(workspace)
                elif workspace:
                    # It may be in the middle of a read, and would go on seeing the store as it is now.
                    workspace.close()
                self._lent -= 1
                self._changed.notify_all()

    def close_idle(self) -> None:
        with self._changed:
            while self._idle:
                self._idle.pop().close()

    @contextmanager
    def closed(self) -> Iterator[None]:
        """None is open during the block, so the store's file may be replaced."""
        with self._changed:
            self._changed.wait_for(lambda: not self._lent)
            self.close_idle()
            yield
