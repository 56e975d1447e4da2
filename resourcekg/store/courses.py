"""Courses, the places that their files come from, and what became of each file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from resourcekg.course.resources import Course, check_course_name
from resourcekg.errors import Problem, ResourceKGError
from resourcekg.language import Phrase
from resourcekg.text import natural_key

if TYPE_CHECKING:
    from resourcekg.store import Store

UPLOADS = "uploads"
_OWN_RESOURCES = "(SELECT id FROM resources WHERE course = ?1)"


@dataclass(frozen=True)
class Root:
    """A folder, a zip or a single file that gives a course some of its files."""

    id: int
    course: Course
    location: Path
    prefix: str = ""
    is_unfinished: bool = False
    """Reading it was cut off, or is going on."""

    def place_of(self, path: str) -> Path:
        """Return where a file of the course lies, if the root is a folder."""
        return self.location / path.removeprefix(self.prefix)


class Reading(StrEnum):
    READ = "read"
    UNREAD = "unread"
    PASSED_OVER = "passed over"
    SIDECAR = "sidecar"


@dataclass(frozen=True)
class StoredFile:
    path: str
    root: int
    reading: Reading
    digest: str = ""
    reader: str = ""
    problem: Problem | None = None


class Courses:
    def __init__(self, store: "Store") -> None:
        self._store = store

    def all(self) -> list[Course]:
        courses = [Course(*row) for row in self._store.rows("SELECT id, name FROM courses")]
        return sorted(courses, key=lambda course: natural_key(course.name))

    def find(self, name: str) -> Course | None:
        id = self._store.value("SELECT id FROM courses WHERE name = ?", name)
        return Course(id, name) if id else None

    def get(self, name: str) -> Course:
        if course := self.find(name):
            return course
        names = [course.name for course in self.all()]
        remedy = Phrase("请先为课程评分。", "Score it first.")
        if names:
            remedy = Phrase(
                f"现有课程：{'、'.join(names)}。", f"Use one of {', '.join(names)}, or score it first."
            )
        raise ResourceKGError(name, Phrase("没有这门课程。", "no such course."), remedy)

    def chosen(self, name: str | None) -> list[Course]:
        """Return the course of this name, or for None all of them."""
        return self.all() if name is None else [self.get(name)]

    def groups(self, name: str | None) -> list[Course | None]:
        """Return the same; but all of them are followed by None, for the resources of no course."""
        return [*self.all(), None] if name is None else [self.get(name)]

    def single(self, name: str | None) -> Course:
        """Return the course of this name, or for None the only one."""
        courses = self.chosen(name)
        if not courses:
            raise self.none_yet()
        if len(courses) > 1:
            names = [course.name for course in courses]
            raise ResourceKGError(
                "",
                Phrase(
                    f"工作区里有多门课程：{'、'.join(names)}。",
                    f"The workspace has several courses: {', '.join(names)}.",
                ),
                Phrase("请用 --course 指明是哪一门。", "Say which with --course."),
                on_page=Phrase("请先选择一门。", "Pick one first."),
            )
        return courses[0]

    def none_yet(self) -> ResourceKGError:
        return ResourceKGError(
            self._store.folder,
            Phrase("还没有评过分的课程。", "no course is scored yet."),
            Phrase("请先运行 `resourcekg score 文件夹`。", "Run `resourcekg score FOLDER` first."),
            on_page=Phrase("请先添加课程文件。", "Add a course's files first."),
        )

    def add(self, name: str) -> Course:
        self._check_free(name)
        return Course(self._store.value("INSERT INTO courses (name) VALUES (?) RETURNING id", name), name)

    def discipline(self, course: Course) -> str:
        """Return the one that the teacher has set, if any."""
        return self._store.value("SELECT discipline FROM courses WHERE id = ?", course.id)

    def set_discipline(self, course: Course, discipline: str) -> None:
        with self._store.transaction():
            self._store.run("UPDATE courses SET discipline = ? WHERE id = ?", discipline, course.id)
            self._store.mark_changed()

    def rename(self, course: Course, name: str) -> None:
        with self._store.transaction():
            self._check_free(name)
            # Old logs and links say COURSE/path.
            self._store.run(
                f"""INSERT OR IGNORE INTO former_paths
                    SELECT id, ?2 || path FROM resources WHERE course = ?1 AND file != '' AND NOT numbered
                    UNION SELECT resource, ?2 || path FROM former_paths WHERE resource IN {_OWN_RESOURCES}""",
                course.id,
                f"{course.name}/",
            )
            self._store.run("UPDATE courses SET name = ? WHERE id = ?", name, course.id)
            self._store.mark_changed()

    def remove(self, course: Course) -> None:
        """With all that it owns. Its students stay."""
        with self._store.transaction():
            for table in ("events", "statements"):
                self._store.run(f"DELETE FROM {table} WHERE resource IN {_OWN_RESOURCES}", course.id)
            self._store.run("DELETE FROM courses WHERE id = ?", course.id)
            self._store.mark_changed()
            self._store.derived.erase()

    def roots(self, course: Course | None = None) -> list[Root]:
        query = """SELECT roots.id, course, name, location, prefix, unfinished
                   FROM roots JOIN courses ON courses.id = course
                   WHERE course = coalesce(?, course) ORDER BY name, roots.id"""
        home = self._store.folder.resolve()
        return [
            Root(id, Course(course_id, name), home / location, prefix, bool(unfinished))
            for id, course_id, name, location, prefix, unfinished in self._store.rows(
                query, course and course.id
            )
        ]

    def add_root(self, course: Course, location: Path, prefix: str = "") -> Root:
        query = "INSERT INTO roots (course, location, prefix) VALUES (?, ?, ?) RETURNING id"
        return Root(
            self._store.value(query, course.id, self._stored(location), prefix), course, location, prefix
        )

    def move_root(self, root: Root, location: Path, absorbed: Iterable[Root] = ()) -> Root:
        """Return the root at its new place, where it also stands for the `absorbed` ones."""
        with self._store.transaction():
            self._store.run("UPDATE roots SET location = ? WHERE id = ?", self._stored(location), root.id)
            for other in absorbed:
                self._store.run("UPDATE files SET root = ? WHERE root = ?", root.id, other.id)
                self._store.run("UPDATE OR IGNORE deleted SET root = ? WHERE root = ?", root.id, other.id)
                self._store.run("DELETE FROM roots WHERE id = ?", other.id)
        return replace(root, location=location)

    def remove_root(self, root: Root) -> None:
        self._store.run("DELETE FROM roots WHERE id = ?", root.id)

    def begin_reading(self, root: Root) -> None:
        self._store.run("UPDATE roots SET unfinished = 1 WHERE id = ? AND NOT unfinished", root.id)

    def end_reading(self, root: Root) -> None:
        self._store.run("UPDATE roots SET unfinished = 0 WHERE id = ?", root.id)

    def _stored(self, location: Path) -> str:
        """An upload moves with the workspace."""
        home = self._store.folder.resolve()
        return (
            location.relative_to(home).as_posix()
            if location.is_relative_to(home / UPLOADS)
            else str(location)
        )

    def _check_free(self, name: str) -> None:
        check_course_name(name)
        if self.find(name):
            raise ResourceKGError(
                name,
                Phrase("已有同名的课程。", "a course already has this name."),
                Phrase("请换一个名称。", "Choose another."),
            )


class Files:
    def __init__(self, store: "Store") -> None:
        self._store = store

    def of(self, course: Course) -> dict[str, StoredFile]:
        query = "SELECT path, root, reading, digest, reader, problem FROM files WHERE course = ?"
        return {row[0]: _file(*row) for row in self._store.rows(query, course.id)}

    def find(self, course: Course, path: str) -> StoredFile | None:
        query = "SELECT path, root, reading, digest, reader, problem FROM files WHERE (course, path) = (?, ?)"
        rows = list(self._store.rows(query, course.id, path))
        return _file(*rows[0]) if rows else None

    def save(self, course: Course, files: Iterable[StoredFile]) -> None:
        rows = (
            (
                course.id,
                file.path,
                file.root,
                file.reading,
                file.digest,
                file.reader,
                file.problem and file.problem.to_json(),
            )
            for file in files
        )
        self._store.run_each("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def copy(self, course: Course, copy: Course, moved: Mapping[Path, Path]) -> None:
        """With their roots. `moved` says where the folders are that the copy has for itself."""
        files = self.of(course).values()
        self.admit(copy, self.admitted(course))
        for root in self._store.courses.roots(course):
            inside = (
                new / root.location.relative_to(old)
                for old, new in moved.items()
                if root.location.is_relative_to(old)
            )
            copied = self._store.courses.add_root(copy, next(inside, root.location), root.prefix)
            self.save(copy, [replace(file, root=copied.id) for file in files if file.root == root.id])
            self.note_deleted(copied, self.deleted(root))
            if root.is_unfinished:
                self._store.courses.begin_reading(copied)

    def delete(self, course: Course, paths: Iterable[str]) -> None:
        self._store.run_each(
            "DELETE FROM files WHERE (course, path) = (?, ?)", ((course.id, path) for path in paths)
        )

    def rename(self, course: Course, old: str, new: str) -> None:
        """What is next read under the new path continues the old file, however little they are alike."""
        run = self._store.run
        run("UPDATE OR REPLACE files SET path = ? WHERE (course, path) = (?, ?)", new, course.id, old)
        own = "course = ?1 AND file = ?2 AND NOT removed"
        whole = f"SELECT id, path FROM resources WHERE {own} AND path = file"
        run(f"INSERT OR REPLACE INTO former_paths {whole}", course.id, old)
        run(f"UPDATE OR IGNORE resources SET path = ?3 WHERE {own} AND path = file", course.id, old, new)
        run(f"UPDATE resources SET file = ?3 WHERE {own}", course.id, old, new)
        self._store.mark_changed()

    def deleted(self, root: Root) -> dict[str, float]:
        """Return when each file was deleted that the root still holds, by path."""
        return dict(self._store.rows("SELECT path, time FROM deleted WHERE root = ?", root.id))

    def note_deleted(self, root: Root, times: Mapping[str, float]) -> None:
        rows = ((root.id, path, time) for path, time in times.items())
        self._store.run_each("INSERT OR REPLACE INTO deleted VALUES (?, ?, ?)", rows)

    def clear_deleted(self, root: Root, paths: Iterable[str]) -> None:
        rows = ((root.id, path) for path in paths)
        self._store.run_each("DELETE FROM deleted WHERE (root, path) = (?, ?)", rows)

    def admitted(self, course: Course) -> dict[str, str]:
        """Return the digest of each file that the teacher has vouched for, by path."""
        return dict(self._store.rows("SELECT path, digest FROM admitted WHERE course = ?", course.id))

    def admit(self, course: Course, digests: Mapping[str, str]) -> None:
        rows = ((course.id, path, digest) for path, digest in digests.items())
        self._store.run_each("INSERT OR REPLACE INTO admitted VALUES (?, ?, ?)", rows)

    def withdraw(self, course: Course, paths: Iterable[str]) -> None:
        rows = ((course.id, path) for path in paths)
        self._store.run_each("DELETE FROM admitted WHERE (course, path) = (?, ?)", rows)

    def discarded(self, course: Course) -> dict[str, Problem]:
        rows = self._store.rows("SELECT path, problem FROM discarded WHERE course = ?", course.id)
        return {path: Problem.from_json(problem) for path, problem in rows}

    def note_discarded(self, course: Course, path: str, problem: Problem) -> None:
        query = "INSERT OR REPLACE INTO discarded VALUES (?, ?, ?)"
        self._store.run(query, course.id, path, problem.of("").to_json())

    def clear_discarded(self, course: Course, paths: Iterable[str]) -> None:
        rows = ((course.id, path) for path in paths)
        self._store.run_each("DELETE FROM discarded WHERE (course, path) = (?, ?)", rows)

    def erase(self, resources: Iterable[int]) -> None:
        """Of these removed resources, no word stays. Their events wait under their digests, in case of a mistake."""
        rows = [(id,) for id in resources]
        for statement in (
            "DELETE FROM former_outlines WHERE course = (SELECT course FROM resources WHERE id = ?)",
            "DELETE FROM verdicts WHERE resource = ?",
            "DELETE FROM chat_answers WHERE resource = ?",
            "DELETE FROM former_paths WHERE resource = ?",
            "DELETE FROM relations WHERE ?1 IN (head_resource, tail_resource)",
            "DELETE FROM titles WHERE resource = ?",
            "DELETE FROM catalogue_rows WHERE resource = ?",
            "UPDATE mentions SET name = '***' || resource WHERE resource = ?",
            "UPDATE marks SET subject = '***' || resource WHERE resource = ?",
            "UPDATE told_marks SET subject = '***' || resource WHERE resource = ?",
            """UPDATE resources SET path = '***' || id, file = '***' || id, title = '***', own_title = '', url = '',
                   catalogued = 0, shared = 0 WHERE id = ?""",
        ):
            self._store.run_each(statement, rows)


def _file(path: str, root: int, reading: str, digest: str, reader: str, problem: str | None) -> StoredFile:
    return StoredFile(
        path, root, Reading(reading), digest, reader, Problem.from_json(problem) if problem else None
    )
