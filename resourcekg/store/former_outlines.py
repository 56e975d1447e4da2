"""The outline as it was before files were deleted, so that restoring them also restores the teacher's chapters."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from resourcekg.course.resources import Course
from resourcekg.store.database import LISTED, to_json

if TYPE_CHECKING:
    from resourcekg.store import Store


class FormerOutlines:
    def __init__(self, store: "Store", course: Course) -> None:
        self._store = store
        self._course = course.id

    @contextmanager
    def keeping(self, paths: Collection[str]) -> Iterator[None]:
        """The block deletes these files."""
        before = self._present()
        query = """SELECT chapter, entry FROM verdicts
                   WHERE chapter IN (SELECT id FROM chapters WHERE course = ?)"""
        entries = to_json(list(self._store.rows(query, self._course)))
        yield
        if (after := self._present()) != before:
            self._store.run(
                "INSERT INTO former_outlines (course, paths, old, new, entries) VALUES (?, ?, ?, ?, ?)",
                *(self._course, to_json(list(paths)), before, after, entries),
            )

    def bring_back(self, files: Collection[str]) -> None:
        """Undoes each deletion whose files are all among these again, unless the outline has changed since."""
        query = "SELECT id, paths, old, new, entries FROM former_outlines WHERE course = ? ORDER BY id DESC"
        for id, paths, before, after, entries in list(self._store.rows(query, self._course)):
            if all(path in files for path in json.loads(paths)):
                if after == self._present():
                    self._put(before, entries)
                self._store.run("DELETE FROM former_outlines WHERE id = ?", id)

    def forget(self, paths: Collection[str]) -> None:
        """These files are gone for good."""
        query = f"""DELETE FROM former_outlines
                    WHERE course = ? AND EXISTS (SELECT 1 FROM json_each(paths) WHERE value IN {LISTED})"""
        self._store.run(query, self._course, to_json(list(paths)))

    def _present(self) -> str:
        query = (
            "SELECT id, course, position, title, sections, points FROM chapters WHERE course = ? ORDER BY id"
        )
        proposal = self._store.value("SELECT proposal FROM courses WHERE id = ?", self._course)
        return to_json([proposal, list(self._store.rows(query, self._course))])

    def _put(self, outline: str, entries: str) -> None:
        store = self._store
        proposal, chapters = json.loads(outline)
        store.run("UPDATE courses SET proposal = ? WHERE id = ?", proposal, self._course)
        store.run_each(
            """INSERT INTO chapters VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET position = excluded.position,
                   title = excluded.title, sections = excluded.sections, points = excluded.points""",
            chapters,
        )
        store.run_each("UPDATE verdicts SET chapter = ? WHERE entry = ?", json.loads(entries))
        ids = to_json([chapter[0] for chapter in chapters])
        store.run(f"DELETE FROM chapters WHERE course = ? AND id NOT IN {LISTED}", self._course, ids)
