"""Reading the wanted columns of a table, wherever its header stands and however it is separated."""

import csv
import gzip
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from resourcekg.documents import decode
from resourcekg.errors import ResourceKGError
from resourcekg.tables.workbook import read_sheets

MAX_TABLE_BYTES = 512 * 2**20
HEADER_SEARCH_ROWS = 30
_SEPARATORS = ",\t;|，"
csv.field_size_limit(2**24)

Rows = Iterator[tuple[int, list[str]]]


@dataclass(frozen=True)
class Column:
    name: str
    headings: tuple[str, ...] = ()
    """Other headings that mean the same."""
    required: bool = False
    fills_down: bool = False
    """An empty cell repeats the one above it, as under a merged cell."""


@dataclass(frozen=True)
class Table:
    path: Path
    rows: Rows
    """Line numbers with one stripped cell per wanted column, empty where the table has no such column."""

    def bad_row(self, line: int, cause: str) -> ResourceKGError:
        return ResourceKGError(f"{self.path}, line {line}: {cause}")


def read_table(path: Path, columns: Sequence[Column]) -> Table:
    """Delimited text, or the first sheet of an .xlsx workbook that has the required columns."""
    for top, rows in _readings(path):
        for line, header in islice(top, HEADER_SEARCH_ROWS):
            positions = _positions(header, columns)
            if positions is not None:
                body = (row for row in rows if row[0] > line)
                return Table(path, _cells(path, body, header, columns, positions))
    wanted = ", ".join(column.name for column in columns if column.required)
    raise ResourceKGError(f"{path}: no header row names the columns {wanted}. Add or rename the headings.")


def _readings(path: Path) -> Iterator[tuple[Rows, Rows]]:
    """Each way to read the file, twice: to look for the header and to read the rows."""
    if path.suffix.lower() in (".xlsx", ".xlsm", ".xls"):
        for sheet in read_sheets(path):
            width = max((len(cells) for _, cells in sheet), default=0)
            rows = [(line, cells + [""] * (width - len(cells))) for line, cells in sheet]
            yield iter(rows), iter(rows)
        return
    content = _utf8(path)
    for separator in _SEPARATORS:
        yield _rows(path, content, separator, strict=False), _rows(path, content, separator, strict=True)


def _utf8(path: Path) -> bytes:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(MAX_TABLE_BYTES + 1)
        if len(data) > MAX_TABLE_BYTES:
            raise ResourceKGError(f"the table is larger than {MAX_TABLE_BYTES >> 20} MB. Split it.")
        return decode(data).encode()
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ResourceKGError(f"{path}: the archive is damaged. Export it again.") from error
    except OSError as error:
        raise ResourceKGError(f"{path}: {error.strerror}. Check the path.") from error
    except ResourceKGError as error:
        raise ResourceKGError(f"{path}: {error}") from error


def _rows(path: Path, content: bytes, separator: str, *, strict: bool) -> Rows:
    lines = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8", newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ResourceKGError(
            f"{path}, line {line}: a quotation mark is not closed. Close or remove it."
        ) from error


def _positions(header: list[str], columns: Sequence[Column]) -> list[int | None] | None:
    headings = [_plain(cell) for cell in header]
    positions: list[int | None] = []
    for column in columns:
        names = (_plain(name) for name in (column.name, *column.headings))
        position = next((headings.index(name) for name in names if name in headings), None)
        if position is None and column.required:
            return None
        positions.append(position)
    return positions


def _plain(heading: str) -> str:
    return re.sub(r"[\s_\-*:：]", "", heading).casefold()


def _cells(
    path: Path, rows: Rows, header: list[str], columns: Sequence[Column], positions: list[int | None]
) -> Rows:
    required = [index for index, column in enumerate(columns) if column.required]
    repeating = [index for index, column in enumerate(columns) if column.fills_down]
    above = [""] * len(columns)
    for line, row in rows:
        if not "".join(row).strip() or row == header:
            continue
        if "".join(row[len(header) :]).strip():
            raise ResourceKGError(
                f"{path}, line {line}: more cells than headings. Quote text that holds a separator."
            )
        cells = [row[at].strip() if at is not None and at < len(row) else "" for at in positions]
        for index in repeating:
            above[index] = cells[index] = cells[index] or above[index]
        for index in required:
            if not cells[index]:
                raise ResourceKGError(
                    f"{path}, line {line}: no {columns[index].name}. Fill it in or delete the row."
                )
        yield line, cells
