"""An .xlsx file's cells as the text that a user sees in them."""

import re
import warnings
import zipfile
from datetime import datetime, time
from pathlib import Path
from typing import Any

from resourcekg.documents.archives import ZIP_ERRORS
from resourcekg.errors import ResourceKGError

MAX_UNPACKED_BYTES = 256 * 2**20
MAX_ROWS, MAX_COLUMNS = 2**20, 256


def read_sheets(path: Path) -> list[list[tuple[int, list[str]]]]:
    """The visible sheets, each as its filled rows with their numbers."""
    from openpyxl import load_workbook

    try:
        with path.open("rb") as file, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > MAX_UNPACKED_BYTES:
                raise ResourceKGError(
                    f"{path}: the workbook unpacks to over {MAX_UNPACKED_BYTES >> 20} MB. Save it as CSV."
                )
            book = load_workbook(file, read_only=True, data_only=True)
            return [_rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]
    except (*ZIP_ERRORS, KeyError, IndexError, TypeError, SyntaxError) as error:
        raise ResourceKGError(
            f"{path}: the workbook is damaged, password-protected or in an old format. Save a plain .xlsx copy."
        ) from error
    except OSError as error:
        raise ResourceKGError(
            f"{path}: {error.strerror or 'it is not a workbook'}. Check the path."
        ) from error


def _rows(sheet: Any) -> list[tuple[int, list[str]]]:
    # Some programs declare a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    numbered = zip(range(1, MAX_ROWS + 1), sheet.iter_rows(), strict=False)
    rows = ((number, [_shown(cell) for cell in row[:MAX_COLUMNS]]) for number, row in numbered)
    return [(number, cells) for number, cells in rows if any(cells)]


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
