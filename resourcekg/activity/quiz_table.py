"""The plain table of quiz scores, one attempt a row."""

from collections.abc import Iterator

from resourcekg.activity.cells import BLANKS, is_unmarked, marks, split_full_marks
from resourcekg.activity.entries import Attempt, Export, Source
from resourcekg.activity.event_table import DAY, RESOURCE, TIME, clock_of
from resourcekg.activity.people import STUDENT, students_under
from resourcekg.activity.times import DateOrder
from resourcekg.tables import Column, Table
from resourcekg.tables.reading import choose_headings, find_tables
from resourcekg.tables.sheets import Sheet

_QUIZ = ("quiz", "assessment", "assignment", "测验", "测验名称", "作业名称", "考试名称")
COLUMNS = (
    STUDENT,
    Column("resource", (*RESOURCE.headings, *_QUIZ)),
    Column("knowledge point", ("知识点", "知识点名称")),
    Column("score", ("成绩", "得分", "分数", "grade", "marks", "掌握率"), required=True, may_be_empty=True),
    Column("out_of", ("满分", "max score", "full marks", "points possible")),
    TIME,
    DAY,
)


class Marking:
    """Turns one column of scores into shares of full marks, which are 100 unless stated."""

    def __init__(self, sheet: Sheet, fix: str) -> None:
        self._sheet, self._fix = sheet, fix
        self._highest_bare = (0.0, 0)

    def share(self, line: int, score: str, out_of: float | None) -> float:
        earned, full = marks(score)
        full = out_of if full is None else full
        if full is None:
            self._highest_bare, full = max(self._highest_bare, (earned, line)), 100
        if not (full > 0 and earned <= full):
            cause = f"“{score[:60]}” is not a score from 0 to full marks. Write it as 85% or 17/20, or {self._fix}."
            raise self._sheet.bad_row(line, cause)
        return earned / full

    def check_scale(self) -> None:
        highest, line = self._highest_bare
        if 0 < highest <= 20:
            raise self._sheet.bad_row(line, f"no score is above 20, so full marks are unclear: {self._fix}.")


def recognise(source: Source) -> Export | None:
    tables = find_tables(source.sheets, choose_headings(COLUMNS, source.columns))
    tables = [table for table in tables if {"resource", "knowledge point"} & table.headings.keys()]
    attempts = (attempt for table in tables for attempt in _attempts(table, source.dates))
    return Export("table", attempts, has_ids=True) if tables else None


def _attempts(table: Table, dates: DateOrder | None) -> Iterator[Attempt]:
    person, clock = students_under(table.headings["student"]), clock_of(table, dates)
    marking = Marking(table.sheet, "state full marks in an out_of column")
    _, usual = split_full_marks(table.headings["score"])
    for line, (student, resource, point, score, out_of, time, day) in table.rows:
        if is_unmarked(score):
            continue
        if not (resource or point):
            raise table.bad_row(line, "no resource or knowledge point. Fill one in.")
        share = marking.share(line, score, usual if out_of.lower() in BLANKS else marks(out_of)[0])
        when = clock.seconds(line, time, day)
        yield Attempt(person(student), resource or point, "resource" if resource else "point", share, when)
    marking.check_scale()
