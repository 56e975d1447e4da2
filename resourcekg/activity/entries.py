"""What an export can tell, whatever its layout."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from resourcekg.activity.events import ACTIONS
from resourcekg.activity.times import DateOrder
from resourcekg.tables.sheets import Sheet, open_sheets

VIEW, FINISH = ACTIONS.index("view"), ACTIONS.index("finish")


class Event(NamedTuple):
    student: str
    resource: str
    action: int
    time: float
    rating: float | None = None
    times: float = 1
    statement: str | None = None
    """The id by which it can be voided."""


class Attempt(NamedTuple):
    student: str
    subject: str
    about: Literal["resource", "point", "either"]
    share: float
    time: float
    statement: str | None = None


class Voided(NamedTuple):
    statement: str


Entry = Event | Attempt | Voided


@dataclass(frozen=True)
class Source:
    """A file, and what the user said about it."""

    path: Path
    dates: DateOrder | None
    columns: Mapping[str, str]

    @cached_property
    def sheets(self) -> Sequence[Sheet]:
        return open_sheets(self.path)


@dataclass(frozen=True)
class Export:
    layout: str
    entries: Iterable[Entry]
    has_ids: bool = False
    """Resources go by the user's own ids, and not by a platform's titles."""
    has_totals: bool = False
    """A count covers all that the student ever did to the resource."""
