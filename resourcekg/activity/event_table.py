"""A table of who did what to which resource, as compact arrays."""

import math
from array import array
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from resourcekg.activity.events import ACTIONS, Events
from resourcekg.activity.times import BadTime, DateOrder, parse_times
from resourcekg.tables import Column, Table, read_table

STUDENT = Column("student", ("student id", "学号", "学生"), required=True)
RESOURCE = Column("resource", ("resource id", "资源", "资源编号"), required=True)
_COLUMNS = (
    STUDENT,
    RESOURCE,
    Column("action", ("行为", "操作")),
    Column("time", ("timestamp", "date", "时间", "日期")),
    Column("rating", ("评分",)),
    Column("count", ("clicks", "次数")),
)
_ACTION_CODES = {name: code for code, name in enumerate(ACTIONS)}


@dataclass(frozen=True)
class EventTable:
    """Events whose indices point into these lists of ids."""

    students: list[str]
    resources: list[str]
    events: Events


def read_events(path: Path, dates: DateOrder | None = None) -> EventTable:
    table = read_table(path, _COLUMNS)
    students: dict[str, int] = {}
    resources: dict[str, int] = {}
    spellings: dict[str, int] = {}
    first_lines: dict[str, int] = {}
    codes, amounts = array("i"), array("f")
    for line, (student, resource, action, time, rating, count) in table.rows:
        code = _ACTION_CODES.get(action.lower() or ("rate" if rating else "view"))
        if code is None:
            raise table.bad_row(line, f"“{action}” is not an action. Use one of {', '.join(ACTIONS)}.")
        first_lines.setdefault(time, line)
        codes.append(students.setdefault(student, len(students)))
        codes.append(resources.setdefault(resource, len(resources)))
        codes.append(code)
        codes.append(spellings.setdefault(time, len(spellings)))
        amounts.append(_amount(table, line, "rating", rating) if rating else math.nan)
        amounts.append(_amount(table, line, "count", count) if count else 1.0)
    try:
        seconds = np.array(parse_times(first_lines, dates))
    except BadTime as error:
        raise table.bad_row(error.line, str(error)) from error
    who, what, how, when = np.frombuffer(codes, np.int32).reshape(-1, 4).T
    ratings, counts = np.frombuffer(amounts, np.float32).reshape(-1, 2).T
    events = Events(who, what, how.astype(np.int8), seconds[when], ratings, counts)
    return EventTable(list(students), list(resources), events)


def _amount(table: Table, line: int, column: str, text: str) -> float:
    # A count has no fraction and a rating no thousands, so each knows what its comma means.
    try:
        value = float(text.replace(",", "." if column == "rating" else ""))
    except ValueError:
        value = math.nan
    if not 0 <= value < 1e12:
        raise table.bad_row(
            line, f"the {column} “{text}” is not a number from 0 up. Correct it or leave it empty."
        )
    return value
