"""What was read from each resource, and its scores."""

import hashlib
import json
import secrets
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import astuple
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from resourcekg.course.declarations import Declaration
from resourcekg.course.model import Text
from resourcekg.course.recognition import Version
from resourcekg.course.resources import Course
from resourcekg.documents import Document, Passage
from resourcekg.graph import Fact, facts_from_rows, facts_to_rows
from resourcekg.matrix.evidence import Scores
from resourcekg.scoring.formula import ROW
from resourcekg.store.case_resources import IS_CASE
from resourcekg.store.database import LISTED, to_json
from resourcekg.store.memo import COURSES_KEPT, Memo

if TYPE_CHECKING:
    from resourcekg.scoring.scorer import Scored
    from resourcekg.store import Store

_BATCH = 64
_WITH_SCORES = "contents LEFT JOIN scores USING (resource)"
_STAMP = "contents"


class Unscored(NamedTuple):
    """Scores are kept only if the text is still this one, since another command may read a newer one meanwhile."""

    resource: int
    digest: str


class Fingerprint(NamedTuple):
    """Digests of all that is stored of a resource."""

    text: bytes
    """With its headings, facts and declarations."""
    scores: bytes


_FINGERPRINTS: Memo[Mapping[int, Fingerprint]] = Memo(COURSES_KEPT)


class Contents:
    def __init__(self, store: "Store") -> None:
        self._store = store
        self._elements: dict[str, list[str]] = {}

    def save(
        self,
        resource: int,
        document: Document,
        version: Version,
        facts: Sequence[Fact],
        declarations: Sequence[Declaration],
    ) -> bool:
        """Return whether the text has changed. Its scores then go, since they point into it."""
        self._store.resources.check_catalogued_share(resource, version)
        has_changed = self._store.run(
            "UPDATE resources SET digest = ?1, sketch = ?2 WHERE id = ?3 AND (digest != ?1 OR sketch != ?2)",
            *(version.digest, version.sketch, resource),
        )
        if has_changed:
            self._store.run("DELETE FROM scores WHERE resource = ?", resource)
        passages = [(passage.text, passage.place, passage.heading) for passage in document.passages]
        values = (
            passages,
            document.headings,
            facts_to_rows(facts),
            [astuple(declaration) for declaration in declarations],
        )
        with self._changing():
            self._store.run(
                "INSERT OR REPLACE INTO contents VALUES (?, ?, ?, ?, ?)", resource, *map(to_json, values)
            )
        return bool(has_changed)

    def delete(self, resources: Collection[int]) -> None:
        if not resources:
            return
        with self._changing():
            for table in ("scores", "contents"):
                self._store.run(f"DELETE FROM {table} WHERE resource IN {LISTED}", to_json(list(resources)))

    def copy(self, copies: Mapping[int, int]) -> None:
        pairs = [(copy, original) for original, copy in copies.items()]
        for table, columns in (
            ("contents", "passages, headings, facts, declarations"),
            ("scores", "scorer, classical, partial, rows, candidates"),
        ):
            with self._changing():
                self._store.run_each(
                    f"INSERT INTO {table} SELECT ?, {columns} FROM {table} WHERE resource = ?", pairs
                )

    def fingerprints(self, course: Course | None) -> Mapping[int, Fingerprint]:
        """Return that of each of the course's resources that has been read. It is quick until any is written."""
        store = self._store
        with store.transaction(writing=False):
            stamps = (store.path, store.resources.stamp(), store.get(_STAMP))
            return _FINGERPRINTS.get(course, stamps, lambda: dict(self._fingerprints(course)))

    def passages(self, resource: int) -> list[Passage]:
        return [Passage(*passage) for passage in self._loaded("passages", resource)]

    def text(self, resource: int) -> str:
        return "\n".join(text for text, *_ in self._loaded("passages", resource))

    def facts(self, resource: int) -> list[Fact]:
        return facts_from_rows(self._loaded("facts", resource))

    def declarations(self, resource: int) -> list[Declaration]:
        return [Declaration(*declaration) for declaration in self._loaded("declarations", resource)]

    def texts(self, course: Course) -> dict[int, Text]:
        """Return the course's resources that have passages, by id. A confirmed case is not its own text."""
        query = f"""SELECT id, path, title, passages, headings FROM resources JOIN contents ON resource = id
                   WHERE course = ? AND material AND NOT {IS_CASE}"""
        return {
            id: Text(
                id,
                path,
                title,
                [Passage(*passage) for passage in json.loads(passages)],
                [(level, heading) for level, heading in json.loads(headings)],
            )
            for id, path, title, passages, headings in self._store.rows(query, course.id)
        }

    def having_text(self, course: Course | None) -> list[int]:
        """Return the resources of a course, or for None of the whole workspace, that can be scored."""
        query = f"""SELECT id FROM resources JOIN contents ON resource = id
                    WHERE (?1 IS NULL OR course = ?1) AND NOT {IS_CASE}"""
        return self._store.column(query, course and course.id)

    def scores(self, resource: int) -> Scores | None:
        query = "SELECT scorer, rows, candidates, classical FROM scores WHERE resource = ?"
        for scorer, rows, candidates, classical in list(self._store.rows(query, resource)):
            if scorer not in self._elements:
                self._elements[scorer] = json.loads(
                    self._store.value("SELECT elements FROM scorers WHERE key = ?", scorer)
                )
            return Scores(
                self._elements[scorer],
                np.frombuffer(rows, ROW),
                np.frombuffer(candidates, ROW),
                classical,
            )
        return None

    def awaiting_scores(self, course: Course) -> dict[int, str]:
        """Return the file of each resource that has been read, but has no scores to hand in."""
        query = """SELECT id, file FROM resources LEFT JOIN scores ON resource = id
                   WHERE course = ? AND file != '' AND material AND NOT removed AND coalesce(partial, 1)
                   AND (SELECT passages != '[]' FROM contents WHERE contents.resource = id)"""
        return dict(self._store.rows(query, course.id))

    def not_scored_by(self, scorer: str, resources: Sequence[int]) -> dict[int, int]:
        """Return the number of passages of each resource that this scorer has yet to score."""
        query = f"""SELECT resource, json_array_length(passages) FROM {_WITH_SCORES}
                    WHERE resource IN {LISTED} AND scorer IS NOT ? AND passages != '[]'"""
        return dict(self._store.rows(query, to_json(resources), scorer))

    def to_score(self, resources: Sequence[int]) -> Iterator[tuple[Unscored, list[str]]]:
        query = (
            f"SELECT id, digest, passages FROM resources JOIN contents ON resource = id WHERE id IN {LISTED}"
        )
        for start in range(0, len(resources), _BATCH):
            for id, digest, stored in list(
                self._store.rows(query, to_json(resources[start : start + _BATCH]))
            ):
                if passages := json.loads(stored):
                    yield Unscored(id, digest), [text for text, *_ in passages]

    def save_scores(
        self, scorer: str, elements: Sequence[str], scores: Iterable[tuple[Unscored, "Scored"]]
    ) -> None:
        self._store.run("INSERT OR IGNORE INTO scorers VALUES (?, ?)", scorer, to_json(elements))
        with self._changing():
            self._store.run_each(
                """INSERT OR REPLACE INTO scores
                   SELECT id, ?, ?, 0, ?, ? FROM resources WHERE id = ? AND digest = ? AND NOT removed""",
                (
                    (scorer, scored.classical, scored.rows.tobytes(), scored.candidates.tobytes(), *unscored)
                    for unscored, scored in scores
                ),
            )

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Tells every process that its fingerprints are out of date."""
        with self._store.transaction():
            yield
            self._store.put(_STAMP, secrets.token_hex(8))

    def _fingerprints(self, course: Course | None) -> Iterator[tuple[int, Fingerprint]]:
        query = f"""SELECT id, CAST(passages || headings || facts || declarations AS BLOB),
                           scorer, classical, rows, candidates
                    FROM {_WITH_SCORES} JOIN resources ON id = resource WHERE course IS ?"""
        for id, text, scorer, classical, rows, candidates in self._store.rows(query, course and course.id):
            scores = f"{scorer} {classical} ".encode() + rows + candidates if scorer else b""
            yield id, Fingerprint(hashlib.sha256(text).digest(), hashlib.sha256(scores).digest())

    def _loaded(self, column: str, resource: int) -> list[Any]:
        return json.loads(
            self._store.value(f"SELECT {column} FROM contents WHERE resource = ?", resource) or "[]"
        )
