"""`resourcekg settings`"""

from dataclasses import asdict
from pathlib import Path

import click

from resourcekg.cli import output as printing
from resourcekg.cli.session import open_workspace
from resourcekg.language import Phrase


@click.group()
def settings() -> None:
    """Keep options in the workspace for every later run."""


@settings.command()
@printing.output_options
def show(format: str | None, output: Path | None) -> None:
    """List the settings and their values."""
    values = asdict(open_workspace().settings)
    rows = ({"name": name.replace("_", "-"), "value": value} for name, value in values.items())
    columns = (
        printing.Shown(Phrase("设置", "Setting"), "name"),
        printing.Shown(Phrase("值", "Value"), lambda row: "-" if row["value"] is None else str(row["value"])),
    )
    printing.show(rows, ["name", "value"], columns, format, output)


@settings.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("name")
@click.argument("value")
def change(name: str, value: str) -> None:
    """Change one setting. The value `default` restores it."""
    workspace = open_workspace()
    workspace.settings = workspace.settings.with_typed(name, value)
