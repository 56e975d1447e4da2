"""What an export can tell, whatever its layout."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from resourcekg.activity.events import ACTIONS
from resourcekg.activity.times import DateOrder
from resourcekg.language import Phrase
from resourcekg.tables import Column, Table
from resourcekg.tables.reading import choose_headings, find_tables, no_header, plain_heading
from resourcekg.tables.sheets import Sheet, open_sheets

VIEW = ACTIONS.index("view")
FINISH = ACTIONS.index("finish")
NAME_COLUMNS = Phrase("请用 --column 字段=表头 指明各列。", "Name them with --column FIELD=HEADING.")
RENAME_COLUMNS = Phrase(
    "请选出对应的列，或修改文件的表头。", "Choose the columns, or rename the file's headings."
)


class Event(NamedTuple):
    """What a student did to a resource, `times` times over. `action` indexes ACTIONS."""

    student: str
    resource: str
    action: int
    time: float
    rating: float | None = None
    times: float = 1
    statement: str | None = None
    """The id by which it can be voided."""


class Attempt(NamedTuple):
    """A student's share of full marks in a quiz on a resource or a knowledge point."""

    student: str
    subject: str
    about: Literal["resource", "point", "either"]
    share: float
    time: float
    statement: str | None = None


class Voided(NamedTuple):
    """An earlier statement that is taken back."""

    statement: str


class Enrolled(NamedTuple):
    """A student who is listed, whether or not they did anything."""

    student: str


Record = Event | Attempt | Voided | Enrolled


@dataclass(frozen=True)
class Source:
    """A file, and what the user said about it."""

    path: Path
    dates: DateOrder | None
    columns: Mapping[str, str]
    chosen_sheets: Sequence[Sheet] | None = None
    """The only ones to read."""

    @cached_property
    def sheets(self) -> Sequence[Sheet]:
        return open_sheets(self.path) if self.chosen_sheets is None else self.chosen_sheets

    @property
    def names_only_student(self) -> bool:
        """Whether the user has left all other columns to be recognised."""
        return set(map(plain_heading, self.columns)) <= {"student"}

    def tables(self, columns: Sequence[Column]) -> list[Table]:
        """Return the tables that have these columns, under the user's headings where any are given."""
        return find_tables(self.sheets, choose_headings(columns, self.columns))

    def required_tables(self, columns: Sequence[Column]) -> list[Table]:
        """Return `tables`, or raise an error that names the missing columns."""
        if tables := self.tables(columns):
            return tables
        wanted = choose_headings(columns, self.columns)
        raise no_header(self.path, self.sheets, wanted, NAME_COLUMNS, RENAME_COLUMNS)


@dataclass(frozen=True)
class Export:
    """A file whose layout is recognised. Its records are read as they are asked for, and only once."""

    layout: str
    records: Iterable[Record]
    has_ids: bool = False
    """Resources go by the user's own ids, and not by a platform's titles."""
    has_totals: bool = False
    """A count covers all that the student ever did to the resource."""
