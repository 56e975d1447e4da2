"""Keeping users' text as text in files that a spreadsheet will open."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from resourcekg.errors import ResourceKGError
from resourcekg.saving import replacing

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


def spreadsheet_safe(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def as_typed(cell: str) -> str:
    """Undoes `spreadsheet_safe`."""
    return cell[1:] if cell == spreadsheet_safe(cell[1:]) else cell


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]], *, note: str = "") -> None:
    """As .xlsx or .csv, by the path's ending. Every cell is text. A note stands above the header."""
    top = [[note], header] if note else [header]
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise ResourceKGError(f"{path}: a table is written as .csv or .xlsx. Change the ending.")
    with replacing(path) as draft:
        if path.suffix.lower() == ".xlsx":
            _write_workbook(draft, top, rows)
            return
        with draft.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows(map(spreadsheet_safe, row) for row in (*top, *rows))


def _write_workbook(path: Path, top: Sequence[Sequence[str]], rows: Iterable[Sequence[str]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook()
    sheet = book.active
    sheet.freeze_panes = f"A{len(top) + 1}"
    for number, row in enumerate((*top, *rows), 1):
        for column, text in enumerate(row, 1):
            if text:
                sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub("", text)).data_type = "s"
    book.save(path)
