"""A file as grids of text: its sheets or tables, or delimited text under each usual separator."""

import csv
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import IO, cast

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.tables.grids import MAX_COLUMNS, MAX_UNPACKED_BYTES, Grids, NumberedRow
from resourcekg.tables.unheld import open_unheld
from resourcekg.tables.workbook import cannot_open, read_workbook
from resourcekg.text.decoding import SAVE_AS_UTF8, UNKNOWN_ENCODING, detect_encoding

MAX_BYTES = 2**30
MAX_LINES = 30_000_000
MAX_LINE_BYTES = 64 * 2**20
HEADER_SEARCH_ROWS = 30
EXPORT_AGAIN = Phrase("请重新导出。", "Export it again.")
SPLIT_IT = Phrase("请拆分后重试。", "Split it.")
_BLOCK = 2**16
_HEADER_SEARCH_LINES = 1000
_SEPARATORS = ",\t;|，；"
_CONTROL = re.compile(r"[\x00-\x1f]")
_GZIP = b"\x1f\x8b"
_PAGE = re.compile(
    r"\s*<(\?xml|!doctype|!--|(html|head|meta|style|body|div|table|(\w+:)?workbook)\b)", re.IGNORECASE
)
_FENCE = re.compile(r"^ *(?:```|~~~)\w* *$", re.MULTILINE)
_RULE = re.compile(r"^(?=.*\|)(?=.*(?:---|:-|-:))[ |:\-]+$", re.MULTILINE)
csv.field_size_limit(2**24)

Rows = Iterator[NumberedRow]
_Opener = Callable[[], AbstractContextManager[IO[str]]]


@dataclass(frozen=True)
class Sheet:
    path: Path
    name: str
    """Empty for delimited text."""
    rows: Callable[..., Rows]
    """Line numbers with their cells, from the top at each call."""

    @cached_property
    def top(self) -> list[NumberedRow]:
        """The filled rows among which a header may stand."""
        rows = self.rows() if self.name else self.rows(strict=False)
        first = ((line, cells[:MAX_COLUMNS]) for line, cells in islice(rows, _HEADER_SEARCH_LINES))
        filled = ((line, cells) for line, cells in first if "".join(cells).strip())
        return list(islice(filled, HEADER_SEARCH_ROWS))

    def bad_row(
        self, line: int, cause: Phrase, remedy: Phrase, on_page: Phrase | None = None
    ) -> ResourceKGError:
        """Return the error for one of its rows. It names the file, the sheet and the line."""
        place = line_place(line)
        if self.name:
            place = Phrase(f"工作表“{self.name}”{place.zh}", f"sheet {self.name}, {place.en}")
        return error_at(self.path, place, cause, remedy, on_page)


class TextFile:
    """A text file, gzipped or not, that is within the size limits and whose encoding is known."""

    def __init__(self, path: Path) -> None:
        self.path = path
        encoding = detect_encoding(self._measured_sample())
        if encoding is None:
            raise ResourceKGError.of(UNKNOWN_ENCODING.of(path))
        self._encoding = encoding

    @contextmanager
    def open(self) -> Iterator[IO[str]]:
        with self._bytes() as file:
            text = io.TextIOWrapper(file, self._encoding, newline="")
            text._CHUNK_SIZE = _BLOCK  # type: ignore[attr-defined]
            yield text

    def opening(self) -> str:
        """Return the start of the text, with plain line ends."""
        with self.open() as file:
            return file.read(_BLOCK).replace("\r\n", "\n").removeprefix("\ufeff")

    @contextmanager
    def _bytes(self) -> Iterator[IO[bytes]]:
        path = self.path
        try:
            # A reader may be left at a bad row, and the upload must still go.
            file = open_unheld(path)
            with gzip.open(file) if file.peek().startswith(_GZIP) else file as unpacked:
                yield cast(IO[bytes], unpacked)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            cause = Phrase("压缩文件已损坏。", "the archive is damaged.")
            raise ResourceKGError(path, cause, EXPORT_AGAIN) from error
        except OSError as error:
            raise cannot_open(path, error) from error
        except UnicodeError as error:
            cause = Phrase("文件混用了多种编码。", "the file mixes encodings.")
            raise ResourceKGError(path, cause, SAVE_AS_UTF8) from error

    def _measured_sample(self) -> bytes:
        """Return the first lines that are not ASCII, once the whole file is seen to be within the limits."""
        sample = b""
        size = 0
        lines = 0
        with self._bytes() as file:
            while block := file.read(_BLOCK) + file.readline(MAX_LINE_BYTES):
                size += len(block)
                lines += block.count(b"\n") or block.count(b"\r")
                if size > MAX_BYTES or lines > MAX_LINES or len(block) >= _BLOCK + MAX_LINE_BYTES:
                    raise self._too_large()
                if not sample and not block.isascii():
                    sample = block
        return sample

    def _too_large(self) -> ResourceKGError:
        size = MAX_BYTES >> 20
        line_size = MAX_LINE_BYTES >> 20
        cause = Phrase(
            f"文件超过 {size} MB 或 {MAX_LINES:,} 行，或其中某一行超过 {line_size} MB。",
            f"the file is over {size} MB or {MAX_LINES:,} lines, or has a line over {line_size} MB.",
        )
        return ResourceKGError(self.path, cause, SPLIT_IT)


def open_sheets(path: Path) -> list[Sheet]:
    """Return the visible sheets or tables, or one reading of text for each separator. Content decides which."""
    if grids := read_workbook(path):
        return _sheets(path, grids)
    text = TextFile(path)
    opening = text.opening()
    if _PAGE.match(opening) or _is_pasted(opening):
        return _marked_up_sheets(text)
    return _delimited_sheets(path, text.open)


def line_place(line: int) -> Phrase:
    return Phrase(f"第 {line} 行", f"line {line}")


def error_at(
    path: Path, place: Phrase, cause: Phrase, remedy: Phrase, on_page: Phrase | None = None
) -> ResourceKGError:
    """Return the error for a place in a file. The place opens the cause, so a renamed error keeps it."""
    # The cause may quote a cell of several lines.
    located = Phrase(
        _CONTROL.sub(" ", f"{place.zh}：{cause.zh}"), _CONTROL.sub(" ", f"{place.en}: {cause.en}")
    )
    return ResourceKGError(path, located, remedy, on_page)


def _sheets(path: Path, grids: Grids) -> list[Sheet]:
    return [Sheet(path, name, rows.__iter__) for name, rows in grids.by_name.items()]


def _is_pasted(opening: str) -> bool:
    """Return whether the text is Markdown. Between quotation marks, Markdown is what one cell holds."""
    unquoted = re.sub(r'"[^"]*"?', "x", opening)
    return bool(_FENCE.search(unquoted) or _RULE.search(unquoted))


def _marked_up_sheets(file: TextFile) -> list[Sheet]:
    from resourcekg.tables.markup import read_markdown, read_page

    grids = Grids(file.path)
    with file.open() as lines:
        text = lines.read(MAX_UNPACKED_BYTES + 1)
    grids.check_size(len(text))
    text = re.sub(r"\r\n?", "\n", text).removeprefix("\ufeff")
    if _PAGE.match(text):
        read_page(text, grids)
        return _sheets(file.path, grids)
    text = _unfenced(text)
    if _RULE.search(text):
        read_markdown(text, grids)
    return _sheets(file.path, grids) or _delimited_sheets(file.path, partial(io.StringIO, text))


def _unfenced(text: str) -> str:
    """Return the text without its fences and the talk around them. Lines keep their numbers."""
    parts = _FENCE.split(text)
    if len(parts) > 2:
        parts[::2] = ["\n" * talk.count("\n") for talk in parts[::2]]
    return "".join(parts)


def _delimited_sheets(path: Path, open_text: _Opener) -> list[Sheet]:
    return [
        Sheet(path, "", partial(_delimited_rows, path, open_text, separator)) for separator in _SEPARATORS
    ]


def _delimited_rows(path: Path, open_text: _Opener, separator: str, *, strict: bool = True) -> Rows:
    with open_text() as lines:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        line = 1
        try:
            for cells in reader:
                yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            if strict:
                cause = Phrase(
                    "引号没有闭合，或单元格超过 16 MB。",
                    "a quotation mark is not closed, or a cell is over 16 MB.",
                )
                remedy = Phrase("请补全或删去这个引号。", "Close or remove the mark.")
                raise error_at(path, line_place(line), cause, remedy) from error
