"""The last changes of the keyword library, and the library that each scorer had."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from resourcekg.store import Store

_KEPT_STEPS = 30
_SCORER = "library of scorer "


@dataclass(frozen=True)
class LibraryStep:
    """What it takes to undo one change."""

    before: dict[str, str | None] = field(default_factory=dict)
    after: dict[str, str | None] = field(default_factory=dict)
    """The text of each element file that changed; None where there was no file."""
    reset_copy: str = ""
    """The folder to which a reset moved the library."""


class LibraryRecords:
    def __init__(self, store: "Store") -> None:
        self._store = store

    def steps(self) -> Sequence[int]:
        """Return the numbers of the changes that can be undone, the oldest first."""
        return json.loads(self._store.get("library steps") or "[]")

    def step(self, number: int) -> LibraryStep:
        return LibraryStep(**json.loads(self._store.get(f"library step {number}")))

    def add_step(self, step: LibraryStep) -> None:
        # Numbers are never reused, so a repeated request cannot undo another change.
        number = int(self._store.get("library changes") or 0) + 1
        self._store.put("library changes", str(number))
        self._store.put(f"library step {number}", json.dumps(asdict(step), ensure_ascii=False))
        self._store.put("library steps", json.dumps([*self.steps(), number]))
        for old in self.steps()[:-_KEPT_STEPS]:
            self.remove_step(old)

    def remove_step(self, number: int) -> None:
        self._store.run("DELETE FROM meta WHERE key = ?", f"library step {number}")
        self._store.put("library steps", json.dumps([each for each in self.steps() if each != number]))

    def note_scorer(self, scorer: str, fingerprint: str) -> None:
        """A scorer's key also changes with each decision, so it does not itself tell a changed library."""
        if self._store.get(_SCORER + scorer) != fingerprint:
            self._store.put(_SCORER + scorer, fingerprint)

    def note_earlier_scorers(self, fingerprint: str) -> None:
        """Takes this for the library of the scores that have no record of theirs."""
        self._store.run("INSERT OR IGNORE INTO meta SELECT ? || key, ? FROM scorers", _SCORER, fingerprint)

    def courses_scored_otherwise(self, fingerprint: str) -> set[int]:
        """Return the ids of the courses with scores from another library than this one."""
        query = """SELECT DISTINCT course FROM scores JOIN resources ON id = resource JOIN meta ON key = ? || scorer
                   WHERE value != ? AND id IN (SELECT resource FROM contents)"""
        return set(self._store.column(query, _SCORER, fingerprint))
