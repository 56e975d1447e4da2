"""The teacher's verdicts on entries, and the lines that the product has printed for her."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from resourcekg.course.resources import Course
from resourcekg.matrix.entry import Origin, Status, Verdict, Wording, id_in_copy
from resourcekg.store.case_resources import settle_case_resources
from resourcekg.store.database import to_json

if TYPE_CHECKING:
    from resourcekg.store import Store


@dataclass(frozen=True)
class VerdictRow:
    row: int
    """Her own entries stand in the order of their rows."""
    verdict: Verdict


class Verdicts:
    def __init__(self, store: "Store") -> None:
        self._store = store

    def all(self) -> list[Verdict]:
        return self._where("true")

    def by_resource(self) -> dict[int, list[Verdict]]:
        grouped = defaultdict(list)
        for verdict in self.all():
            if verdict.resource:
                grouped[verdict.resource].append(verdict)
        return dict(grouped)

    def of(self, resource: int) -> list[Verdict]:
        return self._where("resource = ?", resource)

    def own(self, course: Course) -> list[Verdict]:
        """Return the entries that the teacher wrote herself."""
        return self._where("course = ?", course.id)

    def find(self, entry: str) -> Verdict | None:
        return next(iter(self._where("entry = ?", entry)), None)

    def rows(self) -> dict[str, VerdictRow]:
        """Return every verdict by its entry, as `put_back` takes it."""
        numbers = dict(self._store.rows("SELECT entry, rowid FROM verdicts"))
        return {verdict.entry: VerdictRow(numbers[verdict.entry], verdict) for verdict in self.all()}

    def put_back(self, earlier: VerdictRow) -> None:
        """Stores it as it was, in its old row if that is free."""
        entry = earlier.verdict.entry
        self._store.run("DELETE FROM verdicts WHERE entry = ?", entry)
        self.save(earlier.verdict)
        self._store.run("UPDATE OR IGNORE verdicts SET rowid = ? WHERE entry = ?", earlier.row, entry)

    def save(self, verdict: Verdict) -> None:
        wording = {name: text for name, text in vars(verdict.wording).items() if text}
        self._store.run(
            """INSERT INTO verdicts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
                   status = ?2, element = ?4, resource = ?5, position = ?6, passage = ?7, quotation = ?8, wording = ?9""",
            *(verdict.entry, verdict.status, verdict.origin, verdict.element),
            *(verdict.resource, verdict.position, verdict.passage, verdict.quotation),
            *(to_json(wording), verdict.course, verdict.chapter),
        )
        self._settle_cases(verdict)
        self._store.mark_changed()

    def delete(self, entry: str) -> bool:
        verdict = self.find(entry)
        if verdict is None:
            return False
        self._store.run("DELETE FROM verdicts WHERE entry = ?", entry)
        self._settle_cases(verdict)
        self._store.mark_changed()
        return True

    def copy(
        self, course: Course, copy: Course, resources: Mapping[int, int], chapters: Mapping[int, int]
    ) -> None:
        for verdict in self.all():
            if verdict.resource and verdict.resource in resources:
                resource = resources[verdict.resource]
                self.save(replace(verdict, entry=id_in_copy(verdict.entry, resource), resource=resource))
            elif verdict.course == course.id:
                chapter = chapters.get(verdict.chapter or 0)
                self.save(
                    replace(verdict, entry=id_in_copy(verdict.entry, None), course=copy.id, chapter=chapter)
                )

    def printed(self) -> frozenset[str]:
        """Return the digests by which our lines are told from hers, when a table comes back in a course folder."""
        return frozenset(self._store.column("SELECT digest FROM printed"))

    def note_printed(self, digests: Iterable[str]) -> None:
        with self._store.transaction():
            self._store.run_each(
                "INSERT OR IGNORE INTO printed VALUES (?)", ((digest,) for digest in digests)
            )

    def _settle_cases(self, changed: Verdict) -> None:
        if changed.origin == Origin.CASE and changed.course:
            confirmed = self._where(
                "course = ? AND origin = ? AND status = ?", changed.course, Origin.CASE, Status.CONFIRMED
            )
            settle_case_resources(self._store, changed.course, confirmed)

    def _where(self, condition: str, *values: object) -> list[Verdict]:
        rows = self._store.rows(f"SELECT * FROM verdicts WHERE {condition} ORDER BY rowid", *values)
        return [
            Verdict(
                entry,
                Status(status),
                Origin(origin),
                element,
                resource,
                position,
                passage,
                quotation,
                Wording(**json.loads(wording)),
                course,
                chapter,
            )
            for entry, status, origin, element, resource, position, passage, quotation, wording, course, chapter in rows
        ]
