"""What takes long to work out is kept in a file, and students are served the last one rather than wait."""

import threading
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from resourcekg.errors import ResourceKGError
from resourcekg.store import Store
from resourcekg.store.memo import COURSES_KEPT, Memo

Value = TypeVar("Value")

# Both by name. Those who ask at once wait for one making, or one reading.
_MAKING: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
_LAST_READ: Memo[Any] = Memo(2 * COURSES_KEPT)
_READING = threading.Lock()


@dataclass(frozen=True)
class Derived(Generic[Value]):
    store: Store
    name: str
    version: Callable[[], str]
    make: Callable[[], Value]
    write: Callable[[Value, Path], None]
    read: Callable[[Path], Value]

    def current(self) -> Value:
        """Return this version, which is made if need be."""
        path = self.store.derived.path(self.name, self.version())
        if (kept := self._kept(path)) is not None:
            return kept
        with _MAKING[self.name]:
            kept = self._kept(path)
            return self.renew() if kept is None else kept

    def latest(self, resources_of: Callable[[Value], Collection[str]]) -> Value:
        """Return the last version that was made, if it knows every shared resource; else this one."""
        path = self.store.derived.latest(self.name)
        kept = None if path is None else self._kept(path)
        if kept is None:
            return self.current()
        index = self.store.resources.index()
        shared = self.store.resources.shared()
        needed = {index.name(each) for each in index if each.id in shared}
        return kept if needed.issubset(resources_of(kept)) else self.current()

    def renew(self) -> Value:
        files = self.store.derived
        path = files.path(self.name, self.version())
        value = self.make()
        # On a full or read-only disk it is only made again the next time.
        with suppress(ResourceKGError):
            files.prepare()
            self.write(value, path)
            files.supersede(path)
        return value

    def _kept(self, path: Path) -> Value | None:
        """Return what the file holds; None if it is missing or damaged."""
        with suppress(ResourceKGError, OSError, ValueError, TypeError, KeyError), _READING:
            return _LAST_READ.get(self.name, (path, path.stat().st_mtime_ns), lambda: self.read(path))
        return None
