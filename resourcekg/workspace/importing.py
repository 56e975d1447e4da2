"""Tables into the store. A file is read whole before anything is written, so a bad one changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isnan
from pathlib import Path

import numpy as np

from resourcekg.activity.event_table import EventTable, read_events
from resourcekg.activity.quiz_table import read_attempts
from resourcekg.activity.records import read_records
from resourcekg.activity.times import DateOrder
from resourcekg.documents import text_document
from resourcekg.errors import ResourceKGError
from resourcekg.workspace.events import UNDATED, save_events, student_ids
from resourcekg.workspace.resources import Resources, save_content
from resourcekg.workspace.store import Store

Records = list[list[str]]


@dataclass(frozen=True)
class Imported:
    rows: int
    changed: int
    """Records that are new or differ from the stored ones."""
    new_students: int
    new_resources: int


def import_table(store: Store, kind: str, path: Path, dates: DateOrder | None) -> Imported:
    if kind == "scores":
        return _import_scores(store, path, dates)
    if kind != "events" and kind not in _WRITERS:
        raise ResourceKGError(
            f"{kind}: no such kind of table. Use one of events, scores, {', '.join(_WRITERS)}."
        )
    table = read_events(path, dates) if kind == "events" else read_records(kind, path)
    rows = len(table.events if isinstance(table, EventTable) else table)
    if not rows:
        raise ResourceKGError(f"{path}: there are no rows under the header. Check the export.")
    with store.transaction():
        students, resources = _totals(store)
        changed = _events(store, table) if isinstance(table, EventTable) else _WRITERS[kind](store, table)
        if changed:
            store.mark_changed()
        students_now, resources_now = _totals(store)
    return Imported(rows, changed, students_now - students, resources_now - resources)


def _import_scores(store: Store, path: Path, dates: DateOrder | None) -> Imported:
    """No model learns from quiz scores, so they call for no refit unless they bring new ids."""
    attempts = read_attempts(path, dates)
    if not attempts:
        raise ResourceKGError(f"{path}: there are no rows under the header. Check the export.")
    with store.transaction():
        before = _totals(store)
        names = [attempt.subject for attempt in attempts if attempt.is_resource]
        resources = dict(zip(names, resource_ids(store, names), strict=True))
        shares = {
            (student, a.subject, resources.get(a.subject), UNDATED if isnan(a.time) else a.time): a.share
            for student, a in zip(student_ids(store, [a.student for a in attempts]), attempts, strict=True)
        }
        changed = store.run_each(
            """INSERT INTO quiz_scores VALUES (?, ?, ?, ?, ?)
               ON CONFLICT DO UPDATE SET share = excluded.share WHERE share != excluded.share""",
            ((*key, share) for key, share in shares.items()),
        )
        after = _totals(store)
        if after != before:
            store.mark_changed()
    return Imported(len(attempts), changed, after[0] - before[0], after[1] - before[1])


def _totals(store: Store) -> tuple[int, int]:
    return store.value("SELECT count(*) FROM students"), store.value("SELECT count(*) FROM resources")


def resource_ids(store: Store, names: Sequence[str]) -> list[int]:
    """The store's numbers for these resources, which are created if new."""
    present = Resources(store)
    removed = dict(store.rows("SELECT path, id FROM resources WHERE removed"))
    create = "INSERT INTO resources (path, title) VALUES (?, ?) RETURNING id"
    ids = {}
    for name in dict.fromkeys(names):
        found = present.find(name)
        ids[name] = found.id if found else removed.get(name) or store.value(create, name, name)
    return [ids[name] for name in names]


def _events(store: Store, table: EventTable) -> int:
    students = np.array(student_ids(store, table.students), np.int32)
    resources = np.array(resource_ids(store, table.resources), np.int32)
    events = table.events
    return save_events(
        store, replace(events, student=students[events.student], resource=resources[events.resource])
    )


def _resources(store: Store, records: Records) -> int:
    for id, (name, title, text, url, kind) in zip(
        resource_ids(store, [r[0] for r in records]), records, strict=True
    ):
        # A catalogue may list what is no longer a file; it then stands by itself.
        store.run("UPDATE resources SET removed = 0, file = '' WHERE id = ? AND removed", id)
        store.run(
            "UPDATE resources SET imported = 1, title = ?, url = coalesce(nullif(?, ''), url), "
            "type = coalesce(nullif(?, ''), type) WHERE id = ?",
            *(title, url, kind, id),
        )
        is_described = store.value(
            "SELECT file != '' OR (digest != '' AND ? = '') FROM resources WHERE id = ?", text, id
        )
        if not is_described:
            save_content(store, id, text_document(name, title, text))
    return len(records)


def _relations(store: Store, records: Records) -> int:
    present = Resources(store)

    def id_of(name: str) -> int | None:
        found = present.find(name)
        return found.id if found else None

    rows = [(head, relation, tail, id_of(head), id_of(tail)) for head, relation, tail in records]
    return store.run_each("INSERT OR IGNORE INTO relations VALUES (?, ?, ?, ?, ?)", rows)


def _friends(store: Store, records: Records) -> int:
    ids = student_ids(store, [code for pair in records for code in pair])
    pairs = [pair for pair in zip(ids[::2], ids[1::2], strict=True) if pair[0] != pair[1]]
    return store.run_each("INSERT OR IGNORE INTO friends VALUES (?, ?)", pairs)


def _students(store: Store, records: Records) -> int:
    return store.run_each(
        """INSERT INTO students (code, major, year, interests) VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET
           major = coalesce(nullif(excluded.major, ''), major),
           year = coalesce(nullif(excluded.year, ''), year),
           interests = coalesce(nullif(excluded.interests, ''), interests)
           WHERE excluded.major NOT IN ('', major) OR excluded.year NOT IN ('', year)
              OR excluded.interests NOT IN ('', interests)""",
        records,
    )


_WRITERS = {"resources": _resources, "relations": _relations, "friends": _friends, "students": _students}
