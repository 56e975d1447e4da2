"""Recognising a file's layout. A new platform is one file here and one entry in `_LAYOUTS`."""

from resourcekg.activity import event_table, quiz_table
from resourcekg.activity.entries import Export, Source
from resourcekg.activity.platforms import canvas, completion, gradebook, moodle, xapi
from resourcekg.tables.reading import choose_headings, no_header

_LAYOUTS = {
    "events": (xapi, moodle, canvas, event_table, completion),
    "scores": (xapi, quiz_table, gradebook),
}
_PLAIN_COLUMNS = {"events": event_table.COLUMNS, "scores": quiz_table.COLUMNS}


def read_export(kind: str, source: Source) -> Export:
    columns = choose_headings(_PLAIN_COLUMNS[kind], source.columns)
    for layout in _LAYOUTS[kind]:
        export: Export | None = layout.recognise(source)
        if export:
            return export
    fix = "Name them with --column FIELD=HEADING."
    if kind == "events" and gradebook.recognise(source):
        fix += " If the file holds marks, use `import scores`."
    raise no_header(source.path, source.sheets, columns, fix)
