"""`resourcekg shortcut`"""

import os
from pathlib import Path

import click

from resourcekg.cli.session import tell, workspace_folder
from resourcekg.language import Phrase

_CREATED = Phrase(
    "已创建快捷方式“{name}”，双击即可在浏览器中使用。您的数据保存在 {folder}",
    "Made the shortcut {name}, which opens the pages in your browser. Your data is kept in {folder}",
)
_REMOVED = Phrase(
    "已删除 {count} 个快捷方式。您的数据仍在 {folder}",
    "Removed {count} shortcuts. Your data is still in {folder}",
)


@click.command()
@click.option("--remove", is_flag=True, help="Delete the shortcuts. Your data stays.")
def shortcut(remove: bool) -> None:
    """Put a shortcut on the desktop and in the menu that opens your workspace in the browser.

    Unless you name a workspace, it opens the one that it opened before, or ~/resourcekg-workspace.
    """
    from resourcekg import shortcuts

    if remove:
        tell(_REMOVED, count=len(shortcuts.remove()), folder=shortcuts.workspace())
        return
    named = workspace_folder() or os.environ.get("RESOURCEKG_WORKSPACE")
    for path in shortcuts.create(Path(named) if named else shortcuts.workspace()):
        click.echo(path)
    tell(_CREATED, name=shortcuts.NAME, folder=shortcuts.workspace())
