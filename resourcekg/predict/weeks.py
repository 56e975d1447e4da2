"""A term's activity up to the cut-off day, as students × weeks × measures. Nothing later gets past here."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from resourcekg.activity.events import Events
from resourcekg.activity.interest import SECONDS_PER_DAY

MEASURES = ("clicks", "days", "resources", "handed in", "marks")
"""`marks` sums the shares of full marks of the work handed in."""
DAYS_BEFORE_TERM = 28

Weeks = NDArray[np.float32]


@dataclass(frozen=True)
class Window:
    start: float
    cutoff: int
    """Days 0 to cutoff - 1 count. Weeks are counted back from the cut-off, and one more holds the days before term."""

    def days(self, events: Events) -> NDArray[np.float64]:
        return np.floor((events.time - self.start) / SECONDS_PER_DAY)

    def inside(self, events: Events) -> Events:
        days = self.days(events)
        return events[(days >= -DAYS_BEFORE_TERM) & (days < self.cutoff)]

    def weeks(self, students: int, events: Events, marks: Events) -> Weeks:
        """`marks` are quiz scores, with the share of full marks as their rating."""
        events, marks = self.inside(events), self.inside(marks)
        count = 1 + -(-self.cutoff // 7)

        def cells(log: Events) -> NDArray[np.int64]:
            days = self.days(log)
            week = np.where(days < 0, 0, count - 1 - (self.cutoff - 1 - days) // 7)
            return log.student.astype(np.int64) * count + week.astype(np.int64)

        def distinct(values: NDArray[np.number]) -> NDArray[np.int64]:
            return np.unique(cells(events) << 32 | values.astype(np.int64)) >> 32

        columns = (
            (cells(events), events.count),
            (distinct(self.days(events) + DAYS_BEFORE_TERM), None),
            (distinct(events.resource), None),
            (cells(marks), None),
            (cells(marks), marks.rating),
        )
        summed = [np.bincount(where, amounts, students * count) for where, amounts in columns]
        return np.stack(summed, axis=1).reshape(students, count, len(MEASURES)).astype(np.float32)
