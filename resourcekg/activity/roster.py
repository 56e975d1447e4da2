"""Students' names from the teacher's class list. They are shown and never stored."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from resourcekg.activity.people import Name, identify, is_personal
from resourcekg.activity.pseudonyms import Pseudonyms
from resourcekg.activity.spellings import respelled
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.tables import Column, read_table
from resourcekg.text import fold

_COLUMNS = (
    Column("student", ("学号", "学生学号", "学号/工号", "student id", "user id", "id number", "id")),
    Column("name", ("姓名", "学生姓名", "用户全名", "student name", "full name"), required=True),
    Column("email", ("邮箱", "电子邮箱", "电子邮件", "email address")),
)


@dataclass(frozen=True)
class Person:
    """Someone on the list, and what the workspace knows of them."""

    id: str
    name: str
    codes: tuple[str, ...]
    """The students that are this person and nobody else."""
    shared_codes: tuple[str, ...]
    """Those that may as well be a namesake."""


class Roster:
    def __init__(
        self,
        path: Path,
        known: Collection[str],
        pseudonyms: Pseudonyms,
        rows: Sequence[tuple[str, str, str]] | None = None,
    ) -> None:
        """`known` are the ids of the workspace's students. `rows` are the file's, if it has been read."""
        self._path = path
        self._known = known
        self._names: dict[str, str] = {}
        self._aliases: dict[str, dict[str, None]] = defaultdict(dict)
        self._holders: dict[str, dict[str, None]] = defaultdict(dict)
        self._called: dict[str, dict[str, None]] = defaultdict(dict)
        if rows is None:
            table = read_table(path, _COLUMNS)
            rows = [(identify(cell or name), name, email) for _, (cell, name, email) in table.rows]
        self._rows = rows
        ids = {id for id, _, _ in rows}
        # An earlier file may have made a second student of the same number.
        other_spellings = respelled(ids, set(known) - ids)
        for id, name, email in rows:
            # An export may have known this student only by name or address.
            personal = [text for text in (email, name, fold(name)) if text]
            if is_personal(id):
                personal.insert(0, id)
            aliases = [id, other_spellings.get(id, id), *map(pseudonyms.of_name, personal)]
            for alias in aliases:
                self._names[alias] = name
                self._aliases[id][alias] = None
                self._holders[alias][id] = None
            for typed in (name, email, *aliases):
                self._called[_spelling(typed)][id] = None

    def among(self, known: Collection[str], pseudonyms: Pseudonyms) -> "Roster":
        """Return the same list against other students."""
        return Roster(self._path, known, pseudonyms, self._rows)

    def names(self) -> dict[str, str]:
        """Return the names of the workspace's students, by id."""
        return {student: name for student, name in self._names.items() if name and student in self._known}

    def namesakes(self) -> set[str]:
        """Return the workspace's students who stand for several people on the list."""
        repeated = _repeated_names(id for id, _, _ in self._rows)
        return {
            student
            for student, holders in self._holders.items()
            if student in self._known and (len(holders) > 1 or not repeated.keys().isdisjoint(holders))
        }

    def name(self, student: str) -> str:
        return self._names.get(student, "")

    def student(self, typed: str) -> str:
        """Return the id of the student with this id, name or e-mail address."""
        if not typed or typed in self._known:
            return typed
        codes = {next(iter(self._stored(id)), id): None for id in self._ids_of(typed)}
        return self._only(typed, list(codes)) if codes else typed

    def person(self, typed: str) -> Person | None:
        """Return the one person with this id, name or e-mail address, or None if the list has no such."""
        ids = self._ids_of(typed)
        if not ids:
            return None
        id = self._only(typed, ids)
        stored = self._stored(id)
        own = tuple(code for code in stored if len(self._holders[code]) == 1)
        return Person(id, self._names[id], own, tuple(code for code in stored if code not in own))

    def _ids_of(self, typed: str) -> list[str]:
        if typed in self._aliases:
            return [typed]
        return list(self._called.get(_spelling(typed)) or self._called.get(_spelling(identify(typed))) or ())

    def _stored(self, id: str) -> list[str]:
        return [alias for alias in self._aliases[id] if alias in self._known]

    def _only(self, typed: str, ids: list[str]) -> str:
        if len(ids) > 1:
            raise ResourceKGError(
                self._path,
                Phrase(f"有多名学生叫{typed}。", f"several students are called {typed}."),
                Phrase(f"请改用学号：{' 或 '.join(ids)}。", f"Give the id: {' or '.join(ids)}."),
            )
        return ids[0]


def refuse_namesakes(path: Path, students: Iterable[str]) -> None:
    """A class list without ids would make one student, with one link, of two people."""
    for name in _repeated_names(students):
        raise ResourceKGError(
            path,
            Phrase(
                f"名单里有不止一名学生叫{name}，只凭姓名无法区分，他们会共用一个链接。",
                f"several students are called {name}. By name alone they would share one link.",
            ),
            Phrase(
                "请加上“学号”一列；如果是同一个人，请删去重复的行。",
                "Add a column of student ids, or delete the second row if it is the same person.",
            ),
        )


def _repeated_names(students: Iterable[str]) -> dict[str, None]:
    names = [each for each in students if isinstance(each, Name) and "@" not in each]
    counts = Counter(map(_spelling, names))
    return dict.fromkeys(name for name in names if counts[_spelling(name)] > 1)


def _spelling(name: str) -> str:
    """Class lists pad two-character names with a space."""
    return fold("".join(name.split())).casefold()
