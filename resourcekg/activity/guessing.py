"""What a file seems to be before it is imported: its kind, and which of its columns mean what."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from resourcekg.activity import event_table, quiz_table, records
from resourcekg.activity.exports import Source
from resourcekg.activity.kinds import kind_by_headings, likely_kind
from resourcekg.activity.people import STUDENT
from resourcekg.activity.platforms import read_export
from resourcekg.errors import ResourceKGError
from resourcekg.language import Language, Phrase
from resourcekg.tables import Column
from resourcekg.tables.reading import choose_headings, find_tables
from resourcekg.tables.sheets import Sheet

_COLUMNS: dict[str, Sequence[Column]] = {
    "events": event_table.COLUMNS,
    "scores": quiz_table.COLUMNS,
    **records.COLUMNS,
}
_LABELS = {"resource": Phrase("资料", "resource"), "out_of": Phrase("满分", "full marks")}
_SAMPLES = 3
_LONGEST_SAMPLE = 40
_MOST_HEADINGS = 200


@dataclass(frozen=True)
class MappedField:
    field: str
    label: str
    required: bool
    heading: str
    """The file's heading for it; empty if it has none."""


def guess_kind(source: Source) -> str:
    """Return the kind that the file most likely holds."""
    if kind := kind_by_headings(source.sheets, STUDENT):
        return kind
    likely = likely_kind(source.sheets)
    if likely not in ("", "students"):
        return likely
    for kind in ("events", "scores"):
        with suppress(ResourceKGError):
            read_export(kind, replace(source, columns={}))
            return kind
    return "students" if find_tables(source.sheets, [STUDENT]) else "events"


def mapping_of(
    kind: str, source: Source, language: Language
) -> tuple[list[MappedField], dict[str, list[str]]]:
    """Return the kind's fields, and the first values under each heading of the likeliest header."""
    columns = choose_headings(_COLUMNS[kind], source.columns) if kind in _COLUMNS else []
    headers = [_from_line(sheet, line) for sheet in source.sheets for line, _ in sheet.top]
    if not columns or not headers:
        return [], {}
    lenient = [replace(column, required=False) for column in columns]

    def found(sheet: Sheet) -> dict[str, str]:
        tables = find_tables([sheet], lenient)
        return tables[0].headings if tables and tables[0].line == sheet.top[0][0] else {}

    best = max(headers, key=lambda sheet: (len(found(sheet)), sum(map(bool, sheet.top[0][1]))))
    headings = found(best)
    fields = [
        MappedField(
            column.name.replace(" ", "_"),
            _LABELS.get(column.name, replace(column, chosen="").label).say(language),
            column.required,
            headings.get(column.name, "").strip(),
        )
        for column in columns
    ]
    return fields, _samples(best)


def _from_line(sheet: Sheet, first: int) -> Sheet:
    """Return the top of the sheet, as if it began at this line."""
    rows = [row for row in sheet.top if row[0] >= first]
    return replace(sheet, rows=lambda **_: iter(rows))


def _samples(sheet: Sheet) -> dict[str, list[str]]:
    header, *rows = (cells for _, cells in sheet.top)
    samples: dict[str, list[str]] = {}
    for at, heading in enumerate(header[:_MOST_HEADINGS]):
        cells = (row[at].strip()[:_LONGEST_SAMPLE] for row in rows if at < len(row))
        if heading.strip():
            samples.setdefault(heading.strip(), list(dict.fromkeys(filter(None, cells)))[:_SAMPLES])
    return samples
