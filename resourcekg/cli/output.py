"""Rows to standard output or a file, as a table, CSV, JSON, JSON lines or a workbook."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import wraps
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from resourcekg.cli.session import (
    PATH,
    Refusal,
    command_name,
    end_progress,
    force_option,
    language,
    open_workspace,
    roster,
)
from resourcekg.errors import Problem
from resourcekg.language import Phrase

if TYPE_CHECKING:
    from resourcekg.workspace.outputs import Output

Row = Mapping[str, Any]
FORMATS = ("table", "csv", "json", "jsonl")
_PIPE_WIDTH = 160
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_STANDARD_OUTPUT = tuple(map(Path, ("/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")))
_NO_ENDING = Phrase("扩展名似乎写错了。", "the ending looks mistyped.")
_OTHER_PROGRAMS = ("xls", "xlsm", "et", "ods", "doc", "docx", "wps", "pdf", "ppt", "pptx")


def output_options(command: Callable[..., None]) -> Callable[..., None]:
    """Return the command with --format, --output and --force. A file that must stay is refused before it runs."""

    @click.option(
        "--format",
        type=click.Choice(FORMATS, case_sensitive=False),
        help="[default: table, or by FILE's ending]",
    )
    @click.option(
        "--output", type=PATH, metavar="FILE", help="Write to a file: .xlsx, .csv, .json, .jsonl or text."
    )
    @force_option
    @wraps(command)
    def checked(format: str | None, output: Path | None, force: bool, **others: object) -> None:
        if output and output not in _STANDARD_OUTPUT:
            _format_of(output, format)
            guarded(output)
        command(format=format, output=output, **others)

    return checked


def is_forced() -> bool:
    return bool(click.get_current_context().params.get("force"))


def named_inputs() -> list[Path]:
    """Return every path that the command was given besides --output, the roster included."""
    context = click.get_current_context()
    given = [context.meta.get("roster")]
    for name, value in context.params.items():
        if name != "output":
            given += value if isinstance(value, tuple) else [value]
    return [value for value in given if isinstance(value, Path)]


def guarded(path: Path, names: Sequence[str] = (), headings: Sequence[Phrase] = ()) -> "Output":
    from resourcekg.workspace.outputs import listing_kind

    kind = listing_kind(command_name(), names, headings)
    return open_workspace().output(path, kind, force=is_forced(), inputs=named_inputs())


@dataclass(frozen=True)
class Shown:
    """A column of the table: a field, or a function of the row that gives text or rich's Text."""

    heading: Phrase
    cell: str | Callable[[Row], Any]
    ratio: int | None = None
    """Columns with a ratio share the width that the others leave."""


def field_names(record_type: Any) -> list[str]:
    return [field.name for field in fields(record_type)]


def show(
    records: Iterable[Any],
    names: Sequence[str],
    columns: Sequence[Shown],
    format: str | None,
    output: Path | None,
) -> None:
    """Write records, which are mappings or objects with the named fields. A table shows only `columns`."""
    end_progress()
    rows = _as_rows(records, names)
    if "student" in names and (known := roster()):
        rows = ({**row, "student_name": known.name(row["student"])} for row in rows)
        names = [*names, "student_name"]
        columns = [Shown(Phrase("姓名", "Name"), "student_name"), *columns]
    if output is None or output in _STANDARD_OUTPUT:
        _write(rows, names, columns, format or "table", None)
        return
    with guarded(output, names, [column.heading for column in columns]).writing() as draft:
        _write(rows, names, columns, _format_of(output, format), draft)


def _write(
    rows: Iterable[Row], names: Sequence[str], columns: Sequence[Shown], format: str, output: Path | None
) -> None:
    if format in ("csv", "xlsx"):
        _write_spreadsheet(rows, names, format, output)
        return
    with _opened(output) as file:
        if format == "table":
            _write_table(rows, columns, file)
        else:
            _write_json(rows, file, as_array=format == "json")


def _as_rows(records: Iterable[Any], names: Sequence[str]) -> Iterator[Row]:
    for record in records:
        yield record if isinstance(record, Mapping) else {name: getattr(record, name) for name in names}


def _format_of(output: Path, chosen: str | None) -> str:
    """Return the chosen format, or the one that the file's ending asks for, else "table"."""
    from resourcekg.workspace.outputs import resembles_ending

    ending = output.suffix.lower().removeprefix(".")
    if chosen or ending in (*FORMATS, "xlsx"):
        return chosen or ending
    if ending in _OTHER_PROGRAMS or resembles_ending(output, ("xlsx", "csv", "json", "jsonl")):
        problem = Problem(
            output,
            Phrase(f"这条命令不能生成 .{ending} 文件。", f"this command does not write .{ending}.")
            if ending
            else _NO_ENDING,
            Phrase("请改用 .xlsx 或 .csv。", "Use .xlsx or .csv."),
        )
        raise Refusal(problem.say(language()), language(), exit_code=2)
    return "table"


@contextmanager
def _opened(output: Path | None) -> Iterator[TextIO]:
    if output is None:
        yield sys.stdout
        return
    with output.open("w", encoding="utf-8", newline="") as file:
        yield file


def _write_spreadsheet(rows: Iterable[Row], names: Sequence[str], format: str, output: Path | None) -> None:
    from resourcekg.tables.writing import save_csv, write_csv, write_table

    cells = ([_as_cell(row[name]) for name in names] for row in rows)
    if output is None:
        write_csv(sys.stdout, chain([names], cells), line_end="\n")
    elif format == "csv":
        save_csv(output, chain([names], cells), line_end="\n")
    else:
        write_table(output, names, cells)


def _as_cell(value: object) -> str | float | None:
    if isinstance(value, bool):
        return str(value).lower()
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, list | tuple):
        return "、".join(value)
    return str(value)


def _write_json(rows: Iterable[Row], file: TextIO, *, as_array: bool) -> None:
    lines = (json.dumps(row, ensure_ascii=False) for row in rows)
    if as_array:
        file.write("[")
        file.writelines(f"{',' if number else ''}\n  {line}" for number, line in enumerate(lines))
        file.write("\n]\n")
    else:
        file.writelines(f"{line}\n" for line in lines)


def _write_table(rows: Iterable[Row], columns: Sequence[Shown], file: TextIO) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, expand=any(c.ratio for c in columns))
    for column in columns:
        table.add_column(Text(column.heading.say(language())), ratio=column.ratio, overflow="fold")
    for row in rows:
        cells = (row[column.cell] if isinstance(column.cell, str) else column.cell(row) for column in columns)
        # As Text, brackets in a title are not taken for rich's markup.
        table.add_row(*(cell if isinstance(cell, Text) else Text(_as_text(cell)) for cell in cells))
    if table.row_count:
        Console(file=file, width=None if file.isatty() else _PIPE_WIDTH).print(table)


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, list | tuple):
        value = Phrase("、", ", ").say(language()).join(value)
    return "" if value is None else _CONTROL.sub(" ", str(value))
