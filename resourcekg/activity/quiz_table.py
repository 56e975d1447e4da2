"""A table of quiz scores, each as a share of full marks."""

import math
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from resourcekg.activity.event_table import RESOURCE, STUDENT
from resourcekg.activity.times import BadTime, DateOrder, parse_times
from resourcekg.tables import Column, read_table

_COLUMNS = (
    STUDENT,
    Column("resource", RESOURCE.headings),
    Column("knowledge point", ("知识点",)),
    Column("score", ("成绩", "得分", "分数"), required=True),
    Column("out_of", ("满分",)),
    Column("time", ("timestamp", "date", "时间", "日期")),
)
_NUMBER = r"(\d{1,6}(?:[.,]\d+)?)\s*分?\s*"
_SCORE = re.compile(rf"{_NUMBER}(?:(%)|/\s*{_NUMBER})?")


class Attempt(NamedTuple):
    student: str
    subject: str
    is_resource: bool
    share: float
    time: float


def read_attempts(path: Path, dates: DateOrder | None) -> list[Attempt]:
    table = read_table(path, _COLUMNS)
    rows = list(table.rows)
    first_lines = {cells[-1]: line for line, cells in reversed(rows)}
    try:
        seconds = dict(zip(first_lines, parse_times(first_lines, dates), strict=True))
    except BadTime as error:
        raise table.bad_row(error.line, str(error)) from error
    attempts, bare = [], []
    for line, (student, resource, point, score, out_of, time) in rows:
        if not (resource or point):
            raise table.bad_row(line, "no resource or knowledge point. Fill one in.")
        marks, full = _marks(score, out_of)
        if not (full != 0 and marks <= (full or 100)):
            raise table.bad_row(
                line,
                f"“{score}” is not a score from 0 to full marks. Write it as 85% or 17/20, or check out_of.",
            )
        if full is None:
            bare.append((marks, line))
        attempts.append(
            Attempt(student, resource or point, bool(resource), marks / (full or 100), seconds[time])
        )
    if bare and max(bare)[0] <= 20:
        raise table.bad_row(
            bare[0][1], "no score is above 20, so full marks are unclear. Add an out_of column."
        )
    return attempts


def _marks(score: str, out_of: str) -> tuple[float, float | None]:
    """The marks (NaN if unreadable) and the full marks, if stated."""
    match = _SCORE.fullmatch(unicodedata.normalize("NFKC", score))
    stated = re.fullmatch(_NUMBER, unicodedata.normalize("NFKC", out_of))
    if not match or (out_of and not stated):
        return math.nan, None
    full = "100" if match[2] else match[3] or (stated[1] if stated else "")
    return float(match[1].replace(",", ".")), float(full.replace(",", ".")) if full else None
