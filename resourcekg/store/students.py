"""Students, their courses and friends, and their links to the pages."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from resourcekg.activity.people import identify, is_personal
from resourcekg.activity.pseudonyms import Pseudonyms
from resourcekg.activity.spellings import respelled
from resourcekg.course.resources import Course
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.saving import sweep
from resourcekg.store.courses import UPLOADS
from resourcekg.store.database import LISTED, to_json
from resourcekg.store.models import FOLDER as MODELS
from resourcekg.store.overlap import PAGES

if TYPE_CHECKING:
    from resourcekg.store import Store

_TRACES = "traces of students"
_STUDENTS = "SELECT id, code, major, year, interests FROM students"
# Opening a page enrols nobody: the other courses would vanish from under a student who is in none.
_ENROLMENTS = f"""
    SELECT student, course FROM enrolments WHERE {{whose}}
    UNION SELECT student, course FROM marks WHERE course IS NOT NULL AND {{whose}}
    UNION SELECT student, resources.course
        FROM told_events CROSS JOIN mentions ON mentions.id = mention CROSS JOIN resources ON resources.id = resource
        WHERE source != {PAGES} AND resources.course IS NOT NULL AND {{whose}}
    UNION SELECT student, resources.course FROM marks JOIN resources ON id = resource
        WHERE marks.course IS NULL AND resources.course IS NOT NULL AND {{whose}}"""


@dataclass(frozen=True)
class Student:
    id: int
    code: str
    """The school's id, or a pseudonym."""
    major: str
    year: str
    interests: str
    only_course: int | None = None
    """A newcomer's, who is enrolled nowhere in the store."""

    @property
    def profile(self) -> str:
        return f"{self.major} {self.interests}".strip()


class Newcomer(str):
    """Stands for a student who has just joined a course and done nothing. They are never stored."""

    course: int


@dataclass(frozen=True)
class Link:
    student: str
    token: str
    """Empty once revoked."""


class Students:
    def __init__(self, store: "Store") -> None:
        self._store = store

    @cached_property
    def pseudonyms(self) -> Pseudonyms:
        return Pseudonyms(bytes.fromhex(self._store.get("pseudonym key")))

    def all(self) -> list[Student]:
        return [Student(*row) for row in self._store.rows(f"{_STUDENTS} ORDER BY code")]

    def count(self) -> int:
        return self._store.value("SELECT count(*) FROM students")

    def any_of(self, codes: Collection[str]) -> bool:
        query = f"SELECT 1 FROM told_students WHERE code IN {LISTED} LIMIT 1"
        return bool(self._store.value(query, to_json(list(codes))))

    def find(self, known_as: str) -> Student | None:
        """Return the student with this id, or whom an export knew by this spelling, name or address."""
        if isinstance(known_as, Newcomer):
            return Student(0, known_as, "", "", "", known_as.course)
        return next(iter(self.find_all(known_as)), None)

    def find_all(self, known_as: str) -> list[Student]:
        """Return every student that this can mean: one export may have taken it for an id, another for a name."""
        found: list[tuple[Any, ...]] = []
        as_told = "id = (SELECT student FROM told_students WHERE code = ? ORDER BY source DESC)"
        for code in dict.fromkeys((known_as, identify(known_as), self.pseudonyms.of_name(known_as))):
            rows = list(self._store.rows(f"{_STUDENTS} WHERE code = ?", code))
            found += rows or self._store.rows(f"{_STUDENTS} WHERE {as_told}", code)
        return [Student(*row) for row in dict.fromkeys(found)]

    def find_listed(self, known_as: Sequence[str]) -> list[Student | None]:
        """Return the student for each cell of a table's column, which a spreadsheet may have saved again."""
        spellings = respelled(known_as, self._store.column("SELECT code FROM students"))
        return [self.find(spellings.get(each, each)) for each in known_as]

    def get(self, known_as: str) -> Student:
        if student := self.find(known_as):
            return student
        raise self.unknown(known_as)

    def unknown(self, known_as: str) -> ResourceKGError:
        cause = Phrase("没有这名学生。", "no such student.")
        if padded := self._store.value(
            "SELECT code FROM students WHERE ltrim(code, '0') = ltrim(?, '0')", known_as
        ):
            return ResourceKGError(
                known_as, cause, Phrase(f"您要找的是 {padded} 吗？", f"Did you mean {padded}?")
            )
        return ResourceKGError(
            known_as,
            cause,
            Phrase(
                "请先用 `import students` 或 `import events` 导入，或给 `recommend` 加上 --query。",
                "Add them with `import students` or `import events`, or give `recommend` a --query.",
            ),
            on_page=Phrase("请先导入学生名单或学习记录。", "Import the class or its activity first."),
        )

    def add(self, source: int, known_as: Sequence[str], course: Course | None) -> list[int]:
        """Return these students' ids. New ones are created, and all are enrolled in the course."""
        store = self._store
        # A name or an address gives way to its pseudonym before it can reach the store.
        codes = [self.pseudonyms.of_name(each) if is_personal(each) else each for each in known_as]
        known = dict(store.rows("SELECT code, id FROM students"))
        spellings = respelled(codes, known)
        ids = {}
        for code in dict.fromkeys(codes):
            stored = spellings.get(code, code)
            if stored not in known:
                known[code] = store.value("INSERT INTO students (code) VALUES (?) RETURNING id", code)
                store.mark_changed()
            elif len(code) > len(stored):
                store.counted(store.run("UPDATE students SET code = ? WHERE code = ?", code, stored))
            ids[code] = known[stored]
        store.run_each(
            "INSERT INTO told_students (student, source, code) VALUES (?, ?, ?)",
            ((id, source, code) for code, id in ids.items()),
        )
        if course:
            store.run_each(
                "INSERT INTO enrolments VALUES (?, ?, ?)", ((id, course.id, source) for id in ids.values())
            )
        return [ids[code] for code in codes]

    def describe(self, source: int, id: int, major: str, year: str, interests: str) -> bool:
        """Return whether anything has changed. An empty value keeps the stored one."""
        filled = """major = coalesce(nullif(?1, ''), major), year = coalesce(nullif(?2, ''), year),
                    interests = coalesce(nullif(?3, ''), interests)"""
        self._store.run(
            f"UPDATE told_students SET {filled} WHERE (student, source) = (?4, ?5)",
            *(major, year, interests, id, source),
        )
        changed = self._store.run(
            f"""UPDATE students SET {filled}
                WHERE id = ?4 AND (?1 NOT IN ('', major) OR ?2 NOT IN ('', year) OR ?3 NOT IN ('', interests))""",
            *(major, year, interests, id),
        )
        return bool(self._store.counted(changed))

    def settle(self, ids: Collection[int]) -> None:
        """These students become what the sources tell of them. One goes if none does, and no event needs them."""
        store = self._store
        listed = to_json(list(ids))
        told = "FROM told_students AS told WHERE student = id"
        gone = store.run(
            f"""DELETE FROM students WHERE id IN {LISTED} AND NOT EXISTS (SELECT 1 {told})
                AND NOT EXISTS (SELECT 1 FROM events WHERE student = id)""",
            listed,
        )
        for field in ("major", "year", "interests"):
            latest = f"SELECT told.{field} {told} AND told.{field} != '' ORDER BY source DESC"
            store.run(f"UPDATE students SET {field} = coalesce(({latest}), '') WHERE id IN {LISTED}", listed)
        fullest = f"SELECT told.code {told} ORDER BY length(told.code) DESC"
        store.run(
            f"UPDATE OR IGNORE students SET code = coalesce(({fullest}), code) WHERE id IN {LISTED}", listed
        )
        if gone:
            self.note_traces()

    def courses(self, student: Student | None = None) -> dict[int, frozenset[int]]:
        """Return the courses of each enrolled student, or of this one, by id. An import or activity enrols."""
        if student and student.only_course:
            return {student.id: frozenset([student.only_course])}
        if student:
            rows = self._store.rows(_ENROLMENTS.format(whose="student = ?1"), student.id)
        else:
            rows = self._store.rows(_ENROLMENTS.format(whose="true"))
        courses = defaultdict(set)
        for id, course in rows:
            courses[id].add(course)
        return {id: frozenset(own) for id, own in courses.items()}

    def unenrol(self, student: Student, course: Course) -> None:
        """Deletes all that enrols them in the course: what its imports told, and their activity and marks there."""
        store = self._store
        its_imports = "(SELECT id FROM imports WHERE course = ?2)"
        its_resources = "(SELECT id FROM resources WHERE course = ?2)"
        its_mentions = (
            f"(SELECT id FROM mentions WHERE source IN {its_imports} OR resource IN {its_resources})"
        )
        query = f"""SELECT DISTINCT resource FROM told_events CROSS JOIN mentions ON id = mention
                    WHERE student = ?1 AND mention IN {its_mentions}"""
        resources = set(store.column(query, student.id, course.id))
        for table, condition in (
            ("told_events", f"mention IN {its_mentions}"),
            ("statements", f"mention IN {its_mentions}"),
            ("told_marks", f"course = ?2 OR course IS NULL AND resource IN {its_resources}"),
            ("enrolments", "course = ?2"),
            ("told_students", f"source IN {its_imports}"),
        ):
            store.run(f"DELETE FROM {table} WHERE student = ?1 AND ({condition})", student.id, course.id)
        store.events.settle([student.id], resources)
        store.marks.settle([student.id])
        self.settle([student.id])
        store.mark_changed()

    def friendships(self) -> list[tuple[int, int]]:
        return list(self._store.rows("SELECT DISTINCT student, friend FROM friends"))

    def add_friendships(self, source: int, pairs: Iterable[tuple[int, int]]) -> int:
        """Return how many are new."""
        told = set(pairs)
        new = told.difference(self.friendships())
        self._store.run_each("INSERT INTO friends VALUES (?, ?, ?)", ((*pair, source) for pair in told))
        return self._store.counted(len(new))

    def forget(self, students: Collection[Student], called: Collection[str]) -> int:
        """Return the number of records that went with these students, who are one person, also `called` so.

        After the transaction, `wipe_traces` leaves no byte of them.
        """
        store = self._store
        ids = [student.id for student in students]
        listed = to_json(ids)
        theirs = "IN (SELECT value FROM json_each(?1))"
        codes = store.column(f"SELECT code FROM told_students WHERE student {theirs}", listed)
        codes += [*called, *map(self.pseudonyms.of_name, called), *(student.code for student in students)]
        store.imports.drop_names_of(ids, codes)
        friendships = (
            f"SELECT DISTINCT student, friend FROM friends WHERE student {theirs} OR friend {theirs}"
        )
        removed = store.value(f"SELECT count(*) FROM ({friendships})", listed)
        removed += store.value(f"SELECT count(DISTINCT id) FROM statements WHERE student {theirs}", listed)
        for table in ("events", "marks", "links"):
            removed += store.run(f"DELETE FROM {table} WHERE student {theirs}", listed)
        store.run(f"DELETE FROM students WHERE id {theirs}", listed)
        store.mark_changed()
        self.note_traces()
        # Within the transaction, so that a kill cannot spare the models that have learnt from the student.
        store.derived.erase()
        store.models.drop_learnt_from_students()
        return removed

    def note_traces(self) -> None:
        """In the transaction that removes a student's id, so that after a kill the next opening wipes the rest."""
        self._store.put(_TRACES, secrets.token_hex(8))

    def wipe_traces(self) -> None:
        """Removed ids linger in models, drafts, free pages and the log."""
        store = self._store
        note = store.get(_TRACES)
        if not note:
            return
        for folder in (store.folder, store.folder / MODELS, store.folder / UPLOADS):
            sweep(folder)
        store.derived.erase()
        store.models.drop_naming_others(
            set(store.column("SELECT code FROM students UNION SELECT code FROM told_students"))
        )
        store.scrub()
        store.run("DELETE FROM meta WHERE (key, value) = (?, ?)", _TRACES, note)


class Links:
    def __init__(self, store: "Store") -> None:
        self._store = store

    def all(self) -> list[Link]:
        """Return every student's link. One who has never had a link gets one."""
        store = self._store
        with store.transaction():
            new = store.column("SELECT id FROM students WHERE id NOT IN (SELECT student FROM links)")
            store.run_each("INSERT INTO links VALUES (?, ?)", ((id, _token()) for id in new))
            query = "SELECT code, coalesce(token, '') FROM links JOIN students ON id = student ORDER BY code"
            return [Link(*row) for row in store.rows(query)]

    def owner(self, token: str) -> str | None:
        query = """SELECT code FROM students WHERE id IN (
                       SELECT student FROM links WHERE token = ?1 UNION SELECT student FROM second_links WHERE token = ?1)"""
        return self._store.value(query, token)

    def renew(self, student: str) -> Link:
        return self._set(student, _token())

    def revoke(self, student: str) -> Link:
        return self._set(student, None)

    def _set(self, student: str, token: str | None) -> Link:
        with self._store.transaction():
            id = self._store.students.get(student).id
            self._store.run("INSERT OR REPLACE INTO links VALUES (?, ?)", id, token)
            self._store.run("DELETE FROM second_links WHERE student = ?", id)
        return Link(student, token or "")


def _token() -> str:
    return secrets.token_urlsafe(18)
