"""A file as grids of text: a workbook's sheets, or delimited text under each usual separator."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from resourcekg.errors import ResourceKGError
from resourcekg.tables.text import TextFile
from resourcekg.tables.workbook import MAX_COLUMNS, read_sheets

HEADER_SEARCH_ROWS = 30
_SEPARATORS = ",\t;|，；"
csv.field_size_limit(2**24)

Rows = Iterator[tuple[int, list[str]]]


@dataclass(frozen=True)
class Sheet:
    path: Path
    name: str
    """Empty for delimited text."""
    rows: Callable[..., Rows]
    """Line numbers with their cells, from the top at each call."""

    @cached_property
    def top(self) -> list[tuple[int, list[str]]]:
        """The filled rows among which a header may stand."""
        rows = self.rows() if self.name else self.rows(strict=False)
        first = ((line, cells[:MAX_COLUMNS]) for line, cells in islice(rows, 1000))
        return list(islice((row for row in first if "".join(row[1]).strip()), HEADER_SEARCH_ROWS))

    def bad_row(self, line: int, cause: str) -> ResourceKGError:
        cause = re.sub(r"[\x00-\x1f]", " ", cause)  # It may quote a cell of several lines.
        sheet = f", sheet {self.name}" if self.name else ""
        return ResourceKGError(f"{self.path}{sheet}, line {line}: {cause}")


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm", ".xls")


def open_sheets(path: Path) -> list[Sheet]:
    if is_workbook(path):
        return [Sheet(path, name, rows.__iter__) for name, rows in read_sheets(path).items()]
    text = TextFile(path)
    return [Sheet(path, "", partial(_rows, text, separator)) for separator in _SEPARATORS]


def _rows(text: TextFile, separator: str, *, strict: bool = True) -> Rows:
    with text.open() as lines:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        line = 1
        try:
            for cells in reader:
                yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            if strict:
                raise ResourceKGError(
                    f"{text.path}, line {line}: a quotation mark is not closed, or a cell is over 16 MB. "
                    "Close or remove the mark."
                ) from error
