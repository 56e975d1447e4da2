"""What a class has opened and finished. It counts activity, and says nothing of what anyone believes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from resourcekg.activity.events import ACTIONS, Events
from resourcekg.activity.times import moment_at


@dataclass(frozen=True)
class StudentProgress:
    student: str
    opened: int
    """Resources, the finished ones included."""
    finished: int
    last: str
    """The time of their latest event, in ISO 8601; empty if none has one."""


@dataclass(frozen=True)
class ChapterProgress:
    course: str
    number: int | None
    """None for further material."""
    chapter: str
    resources: int
    opened: int
    """Students who have opened any of its resources."""
    finished: int
    """Students who have finished them all."""
    students: int


@dataclass(frozen=True)
class EntryProgress:
    """How many students have opened and finished the resource that holds an entry."""

    entry: str
    course: str
    chapter: str
    element: str
    name: str
    status: str
    resource: str
    title: str
    passage: str
    opened: int
    finished: int
    students: int


@dataclass(frozen=True)
class ElementProgress:
    course: str
    element: str
    name: str
    resources: int
    opened: int
    """Students who have opened any resource with an entry on it."""
    finished: int
    """Students who have finished any."""
    students: int


@dataclass(frozen=True)
class Studied:
    """A resource that one student has opened."""

    title: str
    chapter: str
    finished: bool
    last: str


class Tally:
    """Who has opened and who has finished what. Resources go by their position, as in the events."""

    def __init__(self, students: Sequence[str], resources: int, events: Events) -> None:
        self.students = students
        self._events = events[events.action != ACTIONS.index("search")]
        self._opened = self._pairs(self._events, resources)
        self._finished = self._pairs(events[events.action == ACTIONS.index("finish")], resources)

    def by_student(self) -> list[StudentProgress]:
        last = np.full(len(self.students), np.nan)
        np.fmax.at(last, self._events.student, self._events.time)
        columns = (self._opened.sum(axis=1).tolist(), self._finished.sum(axis=1).tolist(), map(_iso, last))
        return [StudentProgress(*row) for row in zip(self.students, *columns, strict=True)]

    def opened_any(self, resources: Sequence[int]) -> int:
        return len(np.unique(self._opened[:, resources].indices))

    def finished_any(self, resources: Sequence[int]) -> int:
        return len(np.unique(self._finished[:, resources].indices))

    def finished_all(self, resources: Sequence[int]) -> int:
        return int((np.bincount(self._finished[:, resources].indices) == len(resources)).sum())

    def _pairs(self, events: Events, resources: int) -> sparse.csc_array:
        cells = (np.ones(len(events), bool), (events.student, events.resource))
        return sparse.csc_array(cells, shape=(len(self.students), resources))


def _iso(time: float) -> str:
    return "" if math.isnan(time) else moment_at(time).isoformat("T", "seconds")
