"""Students and their events, into the store and out again."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from resourcekg.activity.events import Events
from resourcekg.errors import ResourceKGError
from resourcekg.workspace.store import Store

UNDATED = -math.inf
_ROW = np.dtype(
    [
        ("student", "i8"),
        ("resource", "i8"),
        ("action", "i1"),
        ("time", "f8"),
        ("rating", "f4"),
        ("count", "f4"),
    ]
)
_ROWS_AT_ONCE = 50_000


def student_ids(store: Store, codes: Sequence[str]) -> list[int]:
    """The store's numbers for these students, who are created if new."""
    store.run_each("INSERT OR IGNORE INTO students (code) VALUES (?)", ((code,) for code in codes))
    return [store.value("SELECT id FROM students WHERE code = ?", code) for code in codes]


def student_id(store: Store, code: str) -> int:
    found: int | None = store.value("SELECT id FROM students WHERE code = ?", code)
    if found is None:
        padded = store.value("SELECT code FROM students WHERE ltrim(code, '0') = ltrim(?, '0')", code)
        fix = (
            f"Did you mean {padded}?"
            if padded
            else "Add them with `import students` or `import events`, or give `recommend` a --query."
        )
        raise ResourceKGError(f"{code}: no such student. {fix}")
    return found


def save_events(store: Store, events: Events) -> int:
    """Events already stored are not counted again. Returns how many are new or have changed."""
    return store.run_each(
        """INSERT INTO events VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
           SET count = max(count, excluded.count), rating = coalesce(excluded.rating, rating)
           WHERE excluded.count > count OR coalesce(excluded.rating, rating) IS NOT rating""",
        _distinct_rows(events),
    )


def _distinct_rows(events: Events) -> Iterator[tuple[object, ...]]:
    """Equal rows of one table are so many events: their counts add up, and the last rating holds."""
    if not len(events):
        return
    time = np.where(np.isnan(events.time), UNDATED, events.time)
    order = np.lexsort((time, events.action, events.resource, events.student))
    keys = [column[order] for column in (events.student, events.resource, events.action, time)]
    starts = np.flatnonzero(np.r_[True, np.any([key[1:] != key[:-1] for key in keys], axis=0)])
    last = order[np.r_[starts[1:], len(order)] - 1]
    columns = [
        *(key[starts] for key in keys),
        events.rating[last],
        np.add.reduceat(events.count[order], starts),
    ]
    for start in range(0, len(starts), _ROWS_AT_ONCE):
        yield from zip(*(column[start : start + _ROWS_AT_ONCE].tolist() for column in columns), strict=True)


def load_events(store: Store, students: Sequence[int], resources: Sequence[int]) -> Events:
    """The events of these students on these resources, indexed by position in the two lists."""
    rows: Iterable[tuple[object, ...]]
    if len(students) == 1:
        rows = store.rows("SELECT * FROM events WHERE student = ?", students[0])
    else:
        rows = store.rows("SELECT * FROM events")
    return indexed(np.fromiter(rows, _ROW), students, resources)


def indexed(table: NDArray[np.void], students: Sequence[int], resources: Sequence[int]) -> Events:
    student, resource = positions(table["student"], students), positions(table["resource"], resources)
    time = np.where(np.isinf(table["time"]), np.nan, table["time"])
    events = Events(student, resource, table["action"], time, table["rating"], table["count"])
    return events[(student >= 0) & (resource >= 0)]


def positions(ids: NDArray[np.int64], listed: Sequence[int]) -> NDArray[np.int32]:
    """Where each id stands in the list, or -1."""
    lookup = np.full(max(ids.max(initial=0), max(listed, default=0)) + 1, -1, np.int32)
    lookup[list(listed)] = np.arange(len(listed))
    return lookup[ids]
