"""`resourcekg export`"""

from pathlib import Path

import click

from resourcekg.cli.session import PATH, open_workspace, tell
from resourcekg.language import Phrase

_WRITTEN = Phrase("已将 {count} 个知识点写入 {path}。", "Wrote {count} knowledge points to {path}.")


@click.command()
@click.argument("kind", type=click.Choice(["knowledge"]))
@click.option("--output", type=PATH, required=True, metavar="FILE", help="An .xlsx or .csv file.")
@click.option("--course", help="Only this course.")
def export(kind: str, output: Path, course: str | None) -> None:
    """Write the knowledge-point workbook that teaching platforms import."""
    tell(_WRITTEN, count=open_workspace().export_knowledge(output, course=course), path=output)
