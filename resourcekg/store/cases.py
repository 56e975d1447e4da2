"""The teacher's own cases."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from resourcekg.cases.model import Case
from resourcekg.store.overlap import UNRECORDED

if TYPE_CHECKING:
    from resourcekg.store import Store

_REMOVED = "null"


class OwnCases:
    def __init__(self, store: "Store") -> None:
        self._store = store

    def all(self) -> tuple[Case, ...]:
        """Return the latest version of each that has not been removed."""
        latest = dict(self._store.rows("SELECT id, fields FROM cases ORDER BY rowid"))
        return tuple(Case.from_json(fields) for fields in latest.values() if fields != _REMOVED)

    def versions(self, id: str) -> int:
        """Return how often this case has been stored or removed."""
        return self._store.value("SELECT count(*) FROM cases WHERE id = ?", id)

    def remove(self, id: str) -> None:
        """A removal is one more version, so that it can be undone like any other."""
        self._store.run("INSERT INTO cases VALUES (?, ?, ?)", id, _REMOVED, UNRECORDED)
        self._store.mark_changed()

    def undo(self, id: str) -> bool:
        """Return whether the latest version was dropped. One that an import brought is not."""
        query = "SELECT rowid, source FROM cases WHERE id = ? ORDER BY rowid DESC LIMIT 1"
        rows = [row for row, source in self._store.rows(query, id) if source == UNRECORDED]
        for row in rows:
            self._store.run("DELETE FROM cases WHERE rowid = ?", row)
        return bool(self._store.counted(len(rows)))

    def save(self, cases: Iterable[Case], source: int = UNRECORDED) -> int:
        """Return how many are new or have changed. `source` is the import that brought them."""
        cases = list(cases)
        changed = set(cases).difference(self.all())
        self._store.run_each(
            "INSERT INTO cases VALUES (?, ?, ?)", ((case.id, case.to_json(), source) for case in cases)
        )
        return self._store.counted(len(changed))
