"""Each course's chapters."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from resourcekg.course.model import Chapter, Section
from resourcekg.course.outline import Outline, brought_up_to_date, successors
from resourcekg.course.resources import Course
from resourcekg.course.titles import distinct_titles
from resourcekg.store.case_resources import IS_CASE
from resourcekg.store.database import LISTED, to_json

if TYPE_CHECKING:
    from resourcekg.store import Store


class Outlines:
    def __init__(self, store: "Store") -> None:
        self._store = store

    def of(self, course: Course | None) -> Outline:
        """Return the course's outline. Resources of no course have an empty one."""
        if course is None:
            return Outline()
        titles = self._store.rows(
            "SELECT id, title FROM resources WHERE course = ? AND NOT removed", course.id
        )
        return Outline(self._chapters(course), dict(titles))

    def refresh(self, course: Course) -> None:
        """After the course's files have changed: proposes the outline anew, or brings the teacher's up to date."""
        store = self._store
        with store.transaction():
            store.resources.retitle(course, distinct_titles(store.resources.own_titles(course)))
            chapters = self._proposal(course)
            earlier = self._earlier_proposal(course)
            if earlier is not None:
                self._keep_proposal(course, chapters)
                chapters = brought_up_to_date(
                    self._chapters(course), earlier, chapters, store.contents.texts(course)
                )
            self._save(course, chapters)

    def edit(self, course: Course, chapters: Sequence[Chapter]) -> None:
        """From now on the outline is the teacher's."""
        with self._store.transaction():
            self._keep_proposal(course, self._proposal(course))
            self._save(course, chapters)

    def reset(self, course: Course) -> None:
        with self._store.transaction():
            self._keep_proposal(course, None)
            self.refresh(course)

    def is_edited(self, course: Course) -> bool:
        return bool(self._store.value("SELECT proposal IS NOT NULL FROM courses WHERE id = ?", course.id))

    def version(self, course: Course) -> str:
        """Return a digest of the outline and of the texts that it points into."""
        state = (course.id, self._chapters(course), self.is_edited(course), self.material(course))
        return hashlib.sha256(repr(state).encode()).hexdigest()[:16]

    def material(self, course: Course) -> dict[int, str]:
        """Return the resources that a chapter can hold, each with the digest of its text."""
        query = f"""SELECT id, digest FROM resources JOIN contents ON resource = id
                    WHERE course = ? AND material AND NOT removed AND NOT {IS_CASE} ORDER BY id"""
        return dict(self._store.rows(query, course.id))

    def headings(self, resource: int) -> list[str]:
        stored = self._store.value("SELECT headings FROM contents WHERE resource = ?", resource)
        return [heading for _, heading in json.loads(stored)]

    def homes(self, course: Course) -> dict[str, int | None]:
        """Return the chapter's id of each of her own entries and cases."""
        return dict(self._store.rows("SELECT entry, chapter FROM verdicts WHERE course = ?", course.id))

    def put(
        self,
        course: Course,
        chapters: Sequence[Chapter],
        homes: Mapping[str, int | None],
        *,
        is_edited: bool = True,
    ) -> None:
        """Stores chapters under their own ids, and moves the entries in `homes`. Nothing is guessed."""
        with self._store.transaction():
            if not is_edited:
                self._keep_proposal(course, None)
            elif not self.is_edited(course):
                # An outline that nobody has edited is the proposal.
                self._keep_proposal(course, self._chapters(course))
            self._drop_others(course, self._write(course, chapters))
            self._store.run_each(
                "UPDATE verdicts SET chapter = (SELECT id FROM chapters WHERE id = ?1 AND course = ?3)"
                " WHERE entry = ?2 AND course = ?3",
                ((chapter, entry, course.id) for entry, chapter in homes.items()),
            )

    def copy(self, course: Course, copy: Course, resources: Mapping[int, int]) -> dict[int, int]:
        """Return the id of each copied chapter by its original's."""

        def copied(chapter: Chapter) -> Chapter:
            kept = (section for section in chapter.sections if section.resource in resources)
            sections = tuple(replace(section, resource=resources[section.resource]) for section in kept)
            return replace(chapter, sections=sections)

        originals = self._chapters(course)
        self._save(copy, [copied(chapter) for chapter in originals])
        earlier = self._earlier_proposal(course)
        if earlier is not None:
            self._keep_proposal(copy, [copied(chapter) for chapter in earlier])
        return {old.id: new.id for old, new in zip(originals, self._chapters(copy), strict=True)}

    def _proposal(self, course: Course) -> list[Chapter]:
        from resourcekg.course.proposal import propose

        index = self._store.resources.index()
        return propose([text for id, text in self._store.contents.texts(course).items() if index[id].file])

    def _earlier_proposal(self, course: Course) -> list[Chapter] | None:
        stored = self._store.value("SELECT proposal FROM courses WHERE id = ?", course.id)
        if stored is None:
            return None
        return [Chapter(title, _sections(sections)) for title, sections in json.loads(stored)]

    def _keep_proposal(self, course: Course, chapters: Sequence[Chapter] | None) -> None:
        stored = None if chapters is None else to_json([[each.title, _as_lists(each)] for each in chapters])
        self._store.run("UPDATE courses SET proposal = ? WHERE id = ?", stored, course.id)

    def _chapters(self, course: Course) -> list[Chapter]:
        query = "SELECT title, sections, points, id FROM chapters WHERE course = ? ORDER BY position"
        return [
            Chapter(title, _sections(json.loads(sections)), tuple(json.loads(points)), id)
            for title, sections, points, id in self._store.rows(query, course.id)
        ]

    def _save(self, course: Course, chapters: Sequence[Chapter]) -> None:
        """The teacher's own entries follow their chapter's material."""
        positions = successors(self._chapters(course), chapters)
        kept = {position: id for id, position in positions.items()}
        ids = self._write(course, [replace(each, id=kept.get(at, 0)) for at, each in enumerate(chapters)])
        self._store.run_each(
            "UPDATE verdicts SET chapter = ? WHERE chapter = ?",
            ((ids[position], id) for id, position in positions.items() if ids[position] != id),
        )
        self._drop_others(course, ids)

    def _write(self, course: Course, chapters: Sequence[Chapter]) -> list[int]:
        """Return their ids. One that has none, or another course's, gets a new one."""
        foreign = set(self._store.column("SELECT id FROM chapters WHERE course != ?", course.id))
        return [
            self._store.value(
                """INSERT INTO chapters VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET position = excluded.position,
                       title = excluded.title, sections = excluded.sections, points = excluded.points RETURNING id""",
                chapter.id if chapter.id and chapter.id not in foreign else None,
                *(course.id, position, chapter.title, to_json(_as_lists(chapter)), to_json(chapter.points)),
            )
            for position, chapter in enumerate(chapters)
        ]

    def _drop_others(self, course: Course, ids: Sequence[int]) -> None:
        self._store.run(
            f"DELETE FROM chapters WHERE course = ? AND id NOT IN {LISTED}", course.id, to_json(ids)
        )
        self._store.mark_changed()


def _sections(stored: list[Any]) -> tuple[Section, ...]:
    return tuple(Section(*section) for section in stored)


def _as_lists(chapter: Chapter) -> list[list[object]]:
    return [[each.resource, each.first, each.stop, each.start, each.end] for each in chapter.sections]
