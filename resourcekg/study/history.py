"""What one student has done with each resource, and the marks that hold now."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from resourcekg.activity.events import ACTIONS, Events
from resourcekg.activity.times import moment_at

MARKS = ("finish", "like", "dislike")


@dataclass(frozen=True)
class Marked:
    """A resource, where it stands in its course, and a student's marks on it."""

    student: str
    course: str
    number: int | None
    """The chapter's position; None for further material."""
    chapter: str
    resource: str
    title: str
    type: str
    opened: bool
    finished: bool
    like: bool
    dislike: bool
    review: bool
    """It is finished, but a failed quiz has put it back on the path."""
    last: str
    """The time of the student's latest event on it, in ISO 8601; empty if none has one."""


class History:
    """One student's events. They index `resources`."""

    def __init__(self, resources: Sequence[str], events: Events) -> None:
        self.resources = resources
        self.events = events
        self._latest: dict[str, dict[str, float]] = defaultdict(dict)
        """By resource and action. Undated is oldest."""
        times = np.where(np.isnan(events.time), -np.inf, events.time)
        order = np.argsort(times)
        columns = (column[order].tolist() for column in (events.resource, events.action, times))
        for resource, action, time in zip(*columns, strict=True):
            if ACTIONS[action] != "search":
                self._latest[resources[resource]][ACTIONS[action]] = time
        self.opened = set(self._latest)
        self.finished = {id for id, latest in self._latest.items() if "finish" in latest}

    def finished_after(self, resource: str, time: float) -> bool:
        return resource in self.finished and self._latest[resource]["finish"] > time

    def opinion(self, resource: str) -> str:
        """Return like, dislike or nothing: the later of the two, and dislike if that is unknown."""
        latest = self._latest.get(resource, {})
        given = [action for action in ("dislike", "like") if action in latest]
        return max(given, key=latest.__getitem__) if given else ""

    def last_time(self, resource: str) -> float:
        return max(self._latest[resource].values()) if resource in self.opened else -math.inf

    def last(self, resource: str) -> str:
        """Return that time in ISO 8601, or nothing."""
        time = self.last_time(resource)
        return "" if math.isinf(time) else moment_at(time).isoformat("T", "seconds")
