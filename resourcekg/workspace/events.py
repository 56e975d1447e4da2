"""Students and their events, into the store and out again."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from resourcekg.activity.events import Events
from resourcekg.activity.people import is_personal
from resourcekg.errors import ResourceKGError
from resourcekg.workspace.pseudonyms import Pseudonyms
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
COUNT_ONCE = """ON CONFLICT DO UPDATE
    SET count = max(count, excluded.count), rating = coalesce(excluded.rating, rating)
    WHERE excluded.count > count OR coalesce(excluded.rating, rating) IS NOT rating"""


def stored_codes(store: Store, codes: Sequence[str]) -> list[str]:
    """A name or an address gives way to its pseudonym before it can reach the store."""
    pseudonyms = Pseudonyms(store)
    return [pseudonyms.of_name(code) if is_personal(code) else code for code in codes]


def student_ids(store: Store, codes: Sequence[str]) -> list[int]:
    """The store's numbers for these students, who are created if new."""
    codes = stored_codes(store, codes)
    store.run_each("INSERT OR IGNORE INTO students (code) VALUES (?)", ((code,) for code in codes))
    return [store.value("SELECT id FROM students WHERE code = ?", code) for code in codes]


def student_id(store: Store, code: str) -> int:
    """`code` may be the name or address by which an export knew the student."""
    query = "SELECT id FROM students WHERE code = ?"
    found: int | None = store.value(query, code) or store.value(query, Pseudonyms(store).of_name(code))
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
    time = np.where(np.isnan(events.time), UNDATED, events.time)
    columns = (events.student, events.resource, events.action, time, events.rating, events.count)
    rows = zip(*(column.tolist() for column in columns), strict=True)
    return store.run_each(f"INSERT INTO events VALUES (?, ?, ?, ?, ?, ?) {COUNT_ONCE}", rows)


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
