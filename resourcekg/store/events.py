"""What students did and scored."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from resourcekg.activity.events import ACTIONS, Events
from resourcekg.store.database import LISTED, to_json
from resourcekg.store.overlap import PAGES, UNDATED, UNRECORDED, Mark, ToldEvent, settle_events, settle_marks

if TYPE_CHECKING:
    from resourcekg.store import Store

COUNT_ONCE = """ON CONFLICT DO UPDATE
    SET count = max(count, excluded.count), rating = coalesce(excluded.rating, rating)
    WHERE excluded.count > count OR coalesce(excluded.rating, rating) IS NOT rating"""
_TOLD = """SELECT resource, action, mention, source, form, time, rating, count
           FROM told_events CROSS JOIN mentions ON id = mention WHERE student = ? ORDER BY source, mention"""
_VOIDED = "EXISTS (SELECT 1 FROM voided WHERE voided.id = {})"
_FINISH, _LIKE, _DISLIKE = map(ACTIONS.index, ("finish", "like", "dislike"))
_EXCLUSIVE = {_FINISH: (_FINISH,), _LIKE: (_LIKE, _DISLIKE), _DISLIKE: (_LIKE, _DISLIKE)}
"""For each mark, the actions of which a student has at most one on a resource."""
_EVENT = np.dtype(
    [
        ("student", "i8"),
        ("resource", "i8"),
        ("action", "i1"),
        ("time", "f8"),
        ("rating", "f4"),
        ("count", "f4"),
    ]
)


class EventLog:
    """An event with a count of 0 takes a mark back: it hides the earlier ones that imports have told of."""

    def __init__(self, store: "Store") -> None:
        self._store = store

    def is_empty(self) -> bool:
        return not self._store.value("SELECT 1 FROM events LIMIT 1")

    def count(self) -> int:
        return self._store.value("SELECT count(*) FROM events")

    def add(self, student: int, resource: int, action: int, time: float, rating: float | None) -> None:
        """A mark replaces the student's earlier one, and its opposite. The store's revision stays."""
        with self._store.transaction():
            for other in _EXCLUSIVE.get(action, ()):
                self._delete_from_pages(student, resource, other)
                if other != action:
                    self._hide_imported(student, resource, other, time)
            self._insert(student, resource, action, time, rating, 1)
            self._note_activity()

    def unmark(self, student: int, resource: int, action: int, time: float) -> None:
        """Takes a mark back, with any opposite that it had overruled. The store's revision stays."""
        with self._store.transaction():
            for other in _EXCLUSIVE[action]:
                self._delete_from_pages(student, resource, other)
                self._hide_imported(student, resource, other, time)
            self._note_activity()

    def _insert(
        self, student: int, resource: int, action: int, time: float, rating: float | None, count: int
    ) -> None:
        store = self._store
        mention = store.value("SELECT id FROM mentions WHERE (resource, source) = (?, ?)", resource, PAGES)
        mention = mention or store.imports.mention(PAGES, None, "", resource)
        for table, what in (("told_events", mention), ("events", resource)):
            store.run(
                f"INSERT INTO {table} VALUES (?, ?, ?, ?, ?, ?) {COUNT_ONCE}",
                *(student, what, action, time, rating, count),
            )

    def _delete_from_pages(self, student: int, resource: int, action: int) -> None:
        times = self._store.column(
            """DELETE FROM told_events WHERE student = ? AND action = ?
               AND mention IN (SELECT id FROM mentions WHERE (resource, source) = (?, ?)) RETURNING time""",
            *(student, action, resource, PAGES),
        )
        self._store.run_each(
            "DELETE FROM events WHERE (student, resource, action, time) = (?, ?, ?, ?)",
            ((student, resource, action, time) for time in times),
        )

    def _hide_imported(self, student: int, resource: int, action: int, time: float) -> None:
        query = "SELECT max(time) FROM events WHERE (student, resource, action) = (?, ?, ?)"
        latest = self._store.value(query, student, resource, action)
        if latest is not None:
            # A platform's clock may be ahead of ours.
            self._insert(student, resource, action, max(time, latest + 1), None, 0)

    def _note_activity(self) -> None:
        """Background refits watch this value."""
        self._store.put("activity", secrets.token_hex(8))

    def load(self, students: Sequence[int], resources: Sequence[int]) -> Events:
        """Return the events of these students on these resources, indexed by position in the two lists."""
        if len(students) == 1:
            rows = self._store.rows("SELECT * FROM events WHERE student = ?", students[0])
        else:
            rows = self._store.rows("SELECT * FROM events")
        table = _standing(np.fromiter(rows, _EVENT))
        student = positions(table["student"], students)
        resource = positions(table["resource"], resources)
        time = np.where(np.isinf(table["time"]), np.nan, table["time"])
        events = Events(student, resource, table["action"], time, table["rating"], table["count"])
        return events[(student >= 0) & (resource >= 0)]

    def only_on_pages(self, student: int | None = None) -> list[tuple[int, int]]:
        """Return the pairs of a student, or of this one, and a resource that no import tells of."""
        if not self._store.value("SELECT 1 FROM mentions WHERE source = ? LIMIT 1", PAGES):
            return []
        whose = "?2 IS NULL" if student is None else "student = ?2"
        query = f"""SELECT student, resource FROM told_events CROSS JOIN mentions ON id = mention
                    WHERE {whose} GROUP BY student, resource HAVING min(source = ?1)"""
        return list(self._store.rows(query, PAGES, student))

    def move(self, old: int, new: int) -> None:
        self.redirect(self._store.column("SELECT id FROM mentions WHERE resource = ?", old), old, new)

    def redirect(self, mentions: Collection[int], old: int, new: int) -> None:
        """These mentions of the old resource mean the new one, and their events go with them."""
        store = self._store
        listed = to_json(list(mentions))
        store.run(f"UPDATE mentions SET resource = ? WHERE id IN {LISTED}", new, listed)
        query = f"""SELECT id FROM students WHERE EXISTS (
                        SELECT 1 FROM told_events WHERE student = students.id AND mention IN {LISTED})"""
        self.settle(store.column(query, listed), {old, new})

    def withdraw(self, source: int, students: Iterable[int]) -> None:
        """Deletes what a source told of its students' events, which then need settling."""
        # A source's mentions are numbered in one run.
        [(first, last)] = self._store.rows("SELECT min(id), max(id) FROM mentions WHERE source = ?", source)
        self._store.run_each(
            "DELETE FROM told_events WHERE student = ? AND mention BETWEEN ? AND ?",
            ((student, first, last) for student in students),
        )

    def voided_by(self, source: int) -> tuple[set[int], set[int]]:
        """Return the students and the resources of the statements that a source voids."""
        store = self._store
        voided = "(SELECT id FROM voided WHERE source = ?)"
        query = f"""SELECT student, mentions.resource FROM statements JOIN mentions ON mentions.id = mention
                    WHERE statements.id IN {voided}"""
        pairs = list(store.rows(query, source))
        marked = store.column(f"SELECT student FROM told_marks WHERE statement IN {voided}", source)
        return {student for student, _ in pairs} | set(marked), {resource for _, resource in pairs}

    def settle(self, students: Iterable[int], resources: Collection[int]) -> int:
        """Return how many of these students' events on these resources change, to agree with all that was told."""
        if not resources:
            return 0
        store = self._store
        changed = 0
        for student in students:
            rows = store.rows(
                "SELECT resource, action, time, rating, count FROM events WHERE student = ?", student
            )
            stored = {row[:3]: row[3:] for row in rows if row[0] in resources}
            settled = {
                (resource, action, time): (tally.rating, tally.times)
                for (resource, action), told in self._told(student, resources).items()
                for time, tally in settle_events(told).items()
            }
            gone = store.run_each(
                "DELETE FROM events WHERE (student, resource, action, time) = (?, ?, ?, ?)",
                ((student, *key) for key in stored.keys() - settled.keys()),
            )
            written = store.run_each(
                "INSERT OR REPLACE INTO events VALUES (?, ?, ?, ?, ?, ?)",
                ((student, *key, *values) for key, values in settled.items() if stored.get(key) != values),
            )
            changed += max(gone, written)
        return store.counted(changed)

    def _told(self, student: int, resources: Collection[int]) -> dict[tuple[int, int], list[ToldEvent]]:
        """Return what the sources tell and none has voided, by resource and action."""
        query = f"""SELECT mention, action, time, count(*) FROM statements
                    WHERE student = ? AND {_VOIDED.format("statements.id")} GROUP BY 1, 2, 3"""
        voided = {row[:3]: row[3] for row in self._store.rows(query, student)}
        told = defaultdict(list)
        for resource, action, mention, source, form, time, rating, count in self._store.rows(_TOLD, student):
            withdrawn = voided.get((mention, action, time), 0)
            if resource in resources and (not withdrawn or count > withdrawn):
                told[resource, action].append(ToldEvent(source, form, time, rating, count - withdrawn))
        return told


class Marks:
    """No model learns from quiz scores, so they call for no refit."""

    def __init__(self, store: "Store") -> None:
        self._store = store

    def of(self, student: int) -> list[Mark]:
        """Return a student's marks, the latest last."""
        return [
            Mark(*row)
            for row in self._store.rows("SELECT * FROM marks WHERE student = ? ORDER BY time, rowid", student)
        ]

    def known_since(self, student: int) -> dict[tuple[str, float, float], float]:
        """Return when each of a student's scores was first imported, by its subject, time and share.

        A score that changed and came back is new. One from before the upgrade is as old as the last event from then.
        """
        store = self._store
        query = """SELECT subject, told_marks.time, share, imports.time FROM told_marks
                   LEFT JOIN imports ON imports.id = source WHERE student = ? ORDER BY source"""
        rows = list(store.rows(query, student))
        upgraded = UNDATED
        if any(imported is None for *_, imported in rows):
            query = """SELECT coalesce(max(time), ?) FROM told_events CROSS JOIN mentions ON id = mention
                       WHERE student = ? AND source = ?"""
            upgraded = store.value(query, UNDATED, student, UNRECORDED)
        since = {}
        shares: dict[tuple[str, float], float] = {}
        for subject, time, share, imported in rows:
            if shares.get((subject, time)) != share:
                shares[subject, time] = share
                since[subject, time, share] = imported or max(time, upgraded)
        return since

    def as_events(self, students: Sequence[int]) -> Events:
        """Return every mark as an event whose rating is its share of full marks."""
        rows = self._store.rows("SELECT student, time, share FROM marks")
        table = np.fromiter(rows, np.dtype([("student", "i8"), ("time", "f8"), ("share", "f8")]))
        return Events.of(
            positions(table["student"], students),
            np.zeros(len(table)),
            time=table["time"],
            rating=table["share"],
        )

    def settle(self, students: Iterable[int]) -> int:
        """Return how many of these students' marks change, to agree with all that was told."""
        store = self._store
        query = f"""SELECT {", ".join(Mark._fields)}, form FROM told_marks
                    WHERE student = ? AND NOT {_VOIDED.format("statement")} ORDER BY source, rowid"""
        changed = 0
        for student in students:
            settled = settle_marks((Mark(*row), form) for *row, form in store.rows(query, student))
            stored = list(store.rows("SELECT * FROM marks WHERE student = ? ORDER BY rowid", student))
            if settled != stored:
                store.run("DELETE FROM marks WHERE student = ?", student)
                store.run_each("INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?)", settled)
                changed += max(len(set(settled) - set(stored)), len(set(stored) - set(settled)))
        return changed


def _standing(table: NDArray[np.void]) -> NDArray[np.void]:
    """Return the events without the marks that were taken back."""
    if table["count"].all():
        return table
    key = (table["student"] * (table["resource"].max() + 1) + table["resource"]) * len(ACTIONS)
    keys, group = np.unique(key + table["action"], return_inverse=True)
    is_withdrawal = table["count"] == 0
    withdrawn = np.full(len(keys), np.nan)
    np.fmax.at(withdrawn, group[is_withdrawal], table["time"][is_withdrawal])
    return table[~(table["time"] <= withdrawn[group])]


def positions(ids: NDArray[np.int64], listed: Sequence[int]) -> NDArray[np.int32]:
    """Return where each id stands in the list, or -1."""
    lookup = np.full(max(ids.max(initial=0), max(listed, default=0)) + 1, -1, np.int32)
    lookup[list(listed)] = np.arange(len(listed))
    return lookup[ids]
