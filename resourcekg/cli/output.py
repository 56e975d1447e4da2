"""Rows to standard output or a file, as a table, CSV, JSON or JSON lines."""

import csv
import json
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, TextIO

import click

from resourcekg.cli.session import PATH, end_progress, language, options, roster
from resourcekg.language import Phrase
from resourcekg.saving import replacing

Row = Mapping[str, Any]
FORMATS = ("table", "csv", "json", "jsonl")
_PIPE_WIDTH = 160
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")

output_options = options(
    click.option(
        "--format",
        type=click.Choice(FORMATS, case_sensitive=False),
        help="[default: table, or by FILE's ending]",
    ),
    click.option("--output", type=PATH, metavar="FILE", help="Write to a file."),
)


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
    """`records` are mappings or objects with the named fields; the table shows `columns` of them."""
    end_progress()
    own = tuple(names)
    rows = (r if isinstance(r, Mapping) else {name: getattr(r, name) for name in own} for r in records)
    if "student" in names and (known := roster()):
        rows = ({**row, "student_name": known.name(row["student"])} for row in rows)
        names, columns = [*names, "student_name"], [Shown(Phrase("姓名", "Name"), "student_name"), *columns]
    ending = output.suffix.lower().removeprefix(".") if output else ""
    if not format and ending in ("xlsx", "xls", "docx", "pdf"):
        raise click.UsageError(
            f"{output}: this command does not write .{ending}. Use .csv, which Excel opens."
        )
    format = format or (ending if ending in FORMATS else "table")

    def write(file: TextIO) -> None:
        if format == "table":
            _write_table(rows, columns, file)
        elif format == "csv":
            _write_csv(rows, names, file)
        else:
            _write_json(rows, file, as_array=format == "json")

    if output is None:
        write(sys.stdout)
        return
    # Excel reads Chinese CSV only behind a byte-order mark.
    encoding = "utf-8-sig" if format == "csv" else "utf-8"
    with replacing(output) as draft, draft.open("w", encoding=encoding, newline="") as file:
        write(file)


def _write_csv(rows: Iterable[Row], names: Sequence[str], file: TextIO) -> None:
    from resourcekg.tables import spreadsheet_safe

    def cell(value: object) -> object:
        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, dict):
            return json.dumps(value, ensure_ascii=False)
        value = "、".join(value) if isinstance(value, list | tuple) else value
        return spreadsheet_safe(value) if isinstance(value, str) else value

    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(names)
    writer.writerows([cell(row[name]) for name in names] for row in rows)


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
