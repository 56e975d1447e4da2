"""Resources: which are present, what they were, and which are shared."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from resourcekg.course.recognition import Version
from resourcekg.course.resources import Course, Resource, ResourceIndex
from resourcekg.course.sources import own_digest, source_in
from resourcekg.documents import Document
from resourcekg.documents.formats import DESCRIBED, MEDIA, suffix_of
from resourcekg.store.database import LISTED, to_json
from resourcekg.store.memo import Memo

if TYPE_CHECKING:
    from resourcekg.store import Store

_RESOURCES = "SELECT id, course, path, file, title, type, url, catalogued, numbered, material FROM resources"
_VERSIONS = (
    """SELECT id, path, digest, sketch, file_digest, path != file AND NOT numbered, removed FROM resources"""
)
_COPIED = (
    "path, file, title, own_title, type, url, digest, file_digest, sketch, catalogued, numbered, material"
)
_SHAREABLE = "NOT removed AND (file != '' OR catalogued)"

# Every web request needs the index, so the last one is kept until a trigger changes the store's stamp.
_INDEX: Memo[ResourceIndex] = Memo(1)


class SharedMedium(NamedTuple):
    """The digests of a video, recording or scene as it was shared. Reading sees only its opening."""

    opening: str
    whole: str


class Resources:
    """Changes that come from reading files are not marked here: lists are refitted once, after the run."""

    def __init__(self, store: "Store") -> None:
        self._store = store

    def stamp(self) -> bytes:
        """Return a value that changes with any resource, its text or its sharing."""
        return self._store.value("SELECT stamp FROM resources_stamp")

    def index(self) -> ResourceIndex:
        with self._store.transaction(writing=False):
            return _INDEX.get("index", (self.stamp(),), self._read_index)

    def _read_index(self) -> ResourceIndex:
        former_paths = self._store.rows("SELECT path, resource FROM former_paths ORDER BY rowid DESC")
        return ResourceIndex(self._where("NOT removed"), former_paths)

    def removed(self) -> list[Resource]:
        return self._where("removed")

    def by_id(self, id: int | None) -> Resource | None:
        """Return a resource, present or removed."""
        return next(iter(self._where("id = ?", id)), None)

    def counts_by_file(self, course: Course) -> dict[str, int]:
        query = "SELECT file, count(*) FROM resources WHERE course = ? AND NOT removed GROUP BY file"
        return dict(self._store.rows(query, course.id))

    def count(self) -> int:
        return self._store.value("SELECT count(*) FROM resources")

    def of_files(self, course: Course, files: Collection[str]) -> list[int]:
        query = f"SELECT id FROM resources WHERE course = ? AND file IN {LISTED} AND NOT removed ORDER BY id"
        return self._store.column(query, course.id, to_json(list(files)))

    def files_holding(self, course: Course, paths: Sequence[str]) -> dict[str, str]:
        """Return the file from which the course has each of these paths, if it has."""
        query = f"""SELECT path, file FROM resources INDEXED BY present_resources
                    WHERE path IN {LISTED} AND ifnull(course, 0) = ? AND NOT removed AND file != ''"""
        return dict(self._store.rows(query, to_json(paths), course.id))

    def versions(
        self, course: Course, files: Collection[str], *, with_removed: bool = False
    ) -> dict[int, Version]:
        """Return what these files were when they were last read, by resource."""
        query = f"{_VERSIONS} WHERE course = ? AND file IN {LISTED} AND NOT removed"
        rows = list(self._store.rows(query, course.id, to_json(list(files))))
        if with_removed:
            rows += self._store.rows(
                f"{_VERSIONS} INDEXED BY removed_resources WHERE course = ? AND removed", course.id
            )
        return {id: Version(*version) for id, *version in rows}

    def add_stand_in(self, course: Course | None, path: str, title: str) -> int:
        """Return the resource that waits under this path, which is created if there is none."""
        course_id = course and course.id
        query = "SELECT id FROM resources WHERE path = ? AND ifnull(course, 0) = ? AND NOT removed"
        if found := self._store.value(query, path, course_id or 0):
            return found
        self._store.mark_changed()
        return self._store.value(
            "INSERT INTO resources (course, path, title) VALUES (?, ?, ?) RETURNING id",
            course_id,
            path,
            title,
        )

    def save_read(
        self, id: int | None, course: Course, file: str, document: Document, version: Version
    ) -> int:
        """Return the resource that now holds a document. `id` is the one that it continues, set aside beforehand."""
        store = self._store
        for waiting in self._waiting_for(course, version.path, is_numbered=document.is_numbered):
            if id is None:
                id = waiting
            else:
                self.merge(waiting, id)
        if id is None:
            id = store.value(
                "INSERT INTO resources (course, path, title) VALUES (?, ?, '') RETURNING id",
                course.id,
                version.path,
            )
        if not self._keeps_share(id, course, file, document, version):
            self._end_shares([id])
        store.run(
            """INSERT OR REPLACE INTO former_paths
               SELECT id, path FROM resources WHERE id = ? AND path != ? AND file != '' AND NOT numbered""",
            id,
            version.path,
        )
        store.run(
            """UPDATE resources SET course = ?1, path = ?2, file = ?3, title = ?4, own_title = ?4, type = ?5,
                   url = coalesce(nullif(?6, ''), url), file_digest = ?7, numbered = ?8, material = ?9, removed = 0
               WHERE id = ?10""",
            *(course.id, version.path, file, document.title, document.type, document.url),
            *(version.file_digest, document.is_numbered, bool(document.passages), id),
        )
        return id

    def set_aside(self, ids: Iterable[int]) -> None:
        """Frees their paths, so that files can trade names."""
        self._store.run_each("UPDATE resources SET removed = 1 WHERE id = ?", ((id,) for id in ids))

    def remove(self, ids: Collection[int]) -> None:
        """Their text goes. Their decisions and events wait, in case they come back."""
        self.set_aside(ids)
        self._end_shares(ids)
        self._store.contents.delete(ids)

    def own_titles(self, course: Course) -> dict[str, str]:
        """Return the title that each whole file gives itself, by path. A catalogue's title is left alone."""
        query = """SELECT path, own_title FROM resources
                   WHERE course = ? AND path = file AND material AND NOT catalogued AND NOT removed"""
        return dict(self._store.rows(query, course.id))

    def retitle(self, course: Course, titles: Mapping[str, str]) -> None:
        self._store.run_each(
            "UPDATE resources SET title = ?1 WHERE path = ?2 AND ifnull(course, 0) = ?3 AND NOT removed AND title != ?1",
            ((title, path, course.id) for path, title in titles.items()),
        )

    def merge(self, old: int, new: int) -> None:
        """All that pointed to the old resource points to the new one, and the old one is gone."""
        store = self._store
        store.events.move(old, new)
        for table in ("titles", "marks", "told_marks", "statements", "catalogue_rows", "verdicts"):
            store.run(f"UPDATE {table} SET resource = ? WHERE resource = ?", new, old)
        for end in ("head_resource", "tail_resource"):
            store.run(f"UPDATE relations SET {end} = ? WHERE {end} = ?", new, old)
        store.run("DELETE FROM resources WHERE id = ?", old)
        store.mark_changed()

    def copy(self, course: Course, copy: Course) -> dict[int, int]:
        """Return the id of each copy by its original's. Stand-ins are not copied, and nothing is shared."""
        query = "SELECT id FROM resources WHERE course = ? AND NOT removed AND (file != '' OR catalogued) ORDER BY id"
        insert = f"INSERT INTO resources (course, {_COPIED}) SELECT ?, {_COPIED} FROM resources WHERE id = ? RETURNING id"
        copies = {id: self._store.value(insert, copy.id, id) for id in self._store.column(query, course.id)}
        self._store.contents.copy(copies)
        self._store.mark_changed()
        return copies

    def shared(self) -> set[int]:
        return set(self._store.column(f"SELECT id FROM resources WHERE shared AND {_SHAREABLE}"))

    def shared_with_notes(self) -> set[int]:
        return set(
            self._store.column(f"SELECT id FROM resources WHERE shared AND shared_notes AND {_SHAREABLE}")
        )

    def shared_names(self) -> set[str]:
        index = self.index()
        return {index.name(index[id]) for id in self.shared() if id in index}

    def share(self, ids: Iterable[int], *, shared: bool, notes: bool | None = None) -> int:
        """Return how many were changed. A stand-in has nothing to share. `notes=None` leaves that choice as it is."""
        with self._store.transaction():
            with_notes = self.shared_with_notes()
            count = self._store.run_each(
                f"""UPDATE resources SET shared = ?1, shared_notes = ?1 AND coalesce(?2, shared_notes)
                    WHERE id = ?3 AND (NOT ?1 OR {_SHAREABLE})""",
                ((shared, notes, id) for id in ids),
            )
            # Lists are fitted on the text that students may see.
            if self.shared_with_notes() != with_notes:
                self._store.mark_changed()
            if with_notes - self.shared_with_notes():
                self._store.derived.erase()
        return count

    def shared_medium(self, id: int) -> SharedMedium | None:
        kept = self._store.get(f"shared medium {id}")
        return SharedMedium(*kept.split(":")) if kept else None

    def keep_medium(self, id: int, medium: SharedMedium) -> None:
        with self._store.transaction():
            self._store.put(f"shared medium {id}", ":".join(medium))

    def location(self, course: Course, file: str) -> tuple[Path, str] | None:
        """Return a file's root, and its path inside that."""
        roots = {root.id: root for root in self._store.courses.roots(course)}
        stored = self._store.files.find(course, file)
        if stored is None:
            return None
        return roots[stored.root].location, file.removeprefix(roots[stored.root].prefix)

    def check_catalogued_share(self, id: int, version: Version) -> None:
        """Ends the share of a catalogue's row that is about to get another text."""
        query = "SELECT path, digest, sketch FROM resources WHERE id = ? AND shared AND file = ''"
        if any(not Version(*old).is_like(version) for old in list(self._store.rows(query, id))):
            self._end_shares([id])

    def _keeps_share(self, id: int, course: Course, file: str, document: Document, version: Version) -> bool:
        """Whether what has been read is what the teacher shared, or an edit of it. A deleted file has no contents."""
        query = """SELECT file, url, digest, sketch, file_digest FROM resources JOIN contents ON resource = id
                   WHERE id = ? AND shared AND file != ''"""
        rows = list(self._store.rows(query, id))
        if not rows:
            return False
        old_file, url, *digests = rows[0]
        old = Version(old_file, *digests)
        if version.file_digest and version.file_digest == old.file_digest:
            return True
        if not {suffix_of(file), suffix_of(old_file)} & DESCRIBED:
            return old.is_like(version)
        # Their text is only a name or a sidecar's, so the medium or the address must be the same too.
        if suffix_of(file) in MEDIA:
            medium = self.shared_medium(id)
            location = self.location(course, file)
            opening = own_digest(source_in(*location)) if location else ""
            is_same = bool(medium and opening and medium.opening == opening)
        else:
            is_same = bool(url) and url == document.url
        return is_same and old.is_like(version)

    def _end_shares(self, ids: Iterable[int]) -> None:
        self._store.run_each(
            "UPDATE resources SET shared = 0, shared_notes = 0 WHERE id = ? AND shared", ((id,) for id in ids)
        )

    def _waiting_for(self, course: Course, path: str, *, is_numbered: bool) -> list[int]:
        """Activity or a catalogue may have named a resource before its file was read. A line's number names nothing."""
        query = """SELECT id FROM resources INDEXED BY present_resources
                   WHERE path IN (?1, ?2) AND NOT removed AND file = ''
                   AND (course = ?3 OR (course IS NULL AND (path = ?2 OR NOT ?4)))"""
        return self._store.column(query, path, f"{course.name}/{path}", course.id, is_numbered)

    def _where(self, condition: str, *values: object) -> list[Resource]:
        courses = {course.id: course for course in self._store.courses.all()}

        def resource(id: int, course: int | None, *others: Any) -> Resource:
            return Resource(id, courses[course] if course else None, *others)

        return [
            resource(*row) for row in self._store.rows(f"{_RESOURCES} WHERE {condition} ORDER BY id", *values)
        ]
