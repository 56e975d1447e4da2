"""An .xlsx file's cells as the text that a user sees in them."""

import re
import warnings
import zipfile
from datetime import datetime, time
from pathlib import Path
from typing import Any

from resourcekg.documents.archives import ZIP_ERRORS
from resourcekg.errors import ResourceKGError

MAX_UNPACKED_BYTES = 128 * 2**20
MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 2**20, 2**14, 10_000_000


def read_sheets(path: Path) -> dict[str, list[tuple[int, list[str]]]]:
    """The visible sheets by name, each as its filled rows with their numbers."""
    from openpyxl import load_workbook

    try:
        with path.open("rb") as file, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > MAX_UNPACKED_BYTES:
                raise ResourceKGError(
                    f"{path}: the workbook unpacks to over {MAX_UNPACKED_BYTES >> 20} MB. Save it as CSV."
                )
            book = load_workbook(file, read_only=True, data_only=True)
            return _rows(path, [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"])
    except (*ZIP_ERRORS, KeyError, IndexError, RuntimeError, OverflowError, TypeError, SyntaxError) as error:
        raise ResourceKGError(
            f"{path}: the workbook is damaged, password-protected or in an old format. Save a plain .xlsx copy."
        ) from error
    except OSError as error:
        raise ResourceKGError(
            f"{path}: {error.strerror or 'it is not a workbook'}. Check the path."
        ) from error


def _rows(path: Path, sheets: list[Any]) -> dict[str, list[tuple[int, list[str]]]]:
    rows: dict[str, list[tuple[int, list[str]]]] = {sheet.title: [] for sheet in sheets}
    size = 0
    for sheet in sheets:
        # Some programs declare a wrong size, which would cut rows off.
        sheet.reset_dimensions()
        for number, row in zip(range(1, MAX_ROWS + 1), sheet.iter_rows(), strict=False):
            if (size := size + len(row)) > MAX_CELLS:
                raise ResourceKGError(f"{path}: the workbook spans over {MAX_CELLS:,} cells. Save it as CSV.")
            if any(cells := [_shown(cell) for cell in row]):
                rows[sheet.title].append((number, cells))
    return rows


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "seconds")
    if isinstance(value, int | float):
        if cell.number_format.endswith("%"):
            return f"{value * 100:.15g}%"
        if value != int(value):
            return f"{value:.15g}"
        zeros = re.match("0*", cell.number_format)
        return f"{int(value):0{zeros.end() if zeros else 0}d}"
    return str(value)
