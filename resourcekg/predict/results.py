"""A past term's results: who failed or withdrew."""

import math
from pathlib import Path

from resourcekg.activity.cells import is_unmarked, marks
from resourcekg.activity.people import STUDENT, students_under
from resourcekg.errors import ResourceKGError
from resourcekg.tables import Column, read_table
from resourcekg.tables.reading import plain_heading

_COLUMNS = (
    STUDENT,
    Column(
        "result",
        (
            "final result",
            "outcome",
            "结果",
            "课程结果",
            "总评",
            "总评成绩",
            "最终成绩",
            "成绩",
            "grade",
            "score",
        ),
        required=True,
        may_be_empty=True,
    ),
    Column("withdrawn day", ("退课日",)),
)
_WORDS = {
    False: "pass passed distinction merit 通过 及格 合格 优秀 良好 中等 优 良 中",
    True: "fail failed withdrawn withdraw withdrew dropped 不及格 不合格 未通过 不通过 挂科 退课 退选 退学 缺考 旷考",
}
_FAILED = {word: failed for failed, words in _WORDS.items() for word in words.split()}
_PASS_MARK = 0.6


def read_results(path: Path, cutoff: int) -> dict[str, bool]:
    """Whether each student failed or withdrew. Whoever had left by the cut-off needs no warning and is left out."""
    table, results, seen, highest = read_table(path, _COLUMNS), {}, dict[str, bool](), math.nan
    person = students_under(table.headings["student"])
    for line, (student, result, left) in table.rows:
        failed = _FAILED.get(plain_heading(result))
        if failed is None:
            if is_unmarked(result):
                continue
            mark, full = marks(result)
            if not mark <= (full or 100):
                raise table.bad_row(
                    line, f"“{result[:40]}” is no result. Write pass, fail, withdrawn or a mark out of 100."
                )
            failed, highest = mark / (full or 100) < _PASS_MARK, highest if full else max(mark, highest)
        if seen.setdefault(student, failed) != failed:
            raise table.bad_row(
                line, "this student already has another result. Give one term's results at a time."
            )
        try:
            if is_unmarked(left) or float(left.replace(",", ".")) > cutoff:
                results[person(student)] = failed
        except ValueError as error:
            raise table.bad_row(
                line, f"“{left[:40]}” is no day of term. Write a number such as 83."
            ) from error
    if not results:
        raise ResourceKGError(f"{path}: there are no results under the header. Check the file.")
    if highest <= 20:
        raise ResourceKGError(
            f"{path}: no mark is above 20, so the pass mark is unclear. Write pass and fail, or 17/20."
        )
    return results
