"""`resourcekg keywords`"""

from pathlib import Path

import click

from resourcekg.cli.output import Shown, output_options, show
from resourcekg.cli.session import language, open_workspace
from resourcekg.language import Phrase


@click.group()
def keywords() -> None:
    """The civic keyword library."""


@keywords.command("show")
@output_options
def show_library(format: str | None, output: Path | None) -> None:
    """List the elements."""
    library = open_workspace().library
    rows = (
        {
            "element": e.id,
            "name": e.name_in(language()),
            "group": library.group_in(e, language()),
            "keywords": len(e.keywords),
            "examples": len(e.examples),
        }
        for e in library.elements
    )
    columns = (
        Shown(Phrase("编号", "Id"), "element"),
        Shown(Phrase("思政元素", "Element"), "name"),
        Shown(Phrase("维度", "Group"), "group"),
        Shown(Phrase("关键词", "Keywords"), "keywords"),
        Shown(Phrase("例句", "Examples"), "examples"),
    )
    show(rows, [str(column.cell) for column in columns], columns, format, output)
