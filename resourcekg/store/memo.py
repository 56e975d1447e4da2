"""What a process has worked out, kept beside what it was worked out from."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")

COURSES_KEPT = 24
RESOURCES_KEPT = 4000


class Memo(Generic[Value]):
    """One value for each of the `size` subjects that were last asked for. Threads share them, so none may be changed.

    A value serves while its `basis`, all that it was made from, is equal. Nothing ever has to be invalidated.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: OrderedDict[Hashable, tuple[tuple[object, ...], Value]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, subject: Hashable, basis: tuple[object, ...], make: Callable[[], Value]) -> Value:
        value = self.find(subject, basis)
        return self.keep(subject, basis, make()) if value is None else value

    def find(self, subject: Hashable, basis: tuple[object, ...]) -> Value | None:
        with self._lock:
            kept = self._kept.get(subject)
        if kept is None or kept[0] != basis:
            return None
        # With the newer basis, the next comparison finds the very same objects and need not look into them.
        return self.keep(subject, basis, kept[1])

    def keep(self, subject: Hashable, basis: tuple[object, ...], value: Value) -> Value:
        """Return the value."""
        with self._lock:
            self._kept[subject] = (basis, value)
            self._kept.move_to_end(subject)
            if len(self._kept) > self._size:
                self._kept.popitem(last=False)
        return value
