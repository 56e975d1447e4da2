"""`resourcekg courses add-file`, `replace-file`, `remove-file` and `restore-file`"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from resourcekg.cli.session import PATH, language, open_workspace, tell
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase

if TYPE_CHECKING:
    from resourcekg import Added
    from resourcekg.workspace.course_files import Namesakes

_KEPT = Phrase(
    "已添加 {kept} 个文件，另有 {unchanged} 个课程里已经有了。请运行 `resourcekg score` 评分。",
    "Added {kept} files; the course already had {unchanged}. Run `resourcekg score` next.",
)
_NAMESAKE = Phrase(
    "课程里已有 {paths}，因此没有添加。请加上 --namesakes replace（替换）或 --namesakes keep（都保留）。",
    "The course already has {paths}, so nothing was added. Pass --namesakes replace or --namesakes keep.",
)
_REMOVED = Phrase(
    "已从课程中删除“{path}”。您电脑上的文件没有改动。",
    "Removed {path} from the course. Your own files are untouched.",
)
_RESTORED = Phrase("已恢复。请运行 `resourcekg score` 评分。", "Restored. Run `resourcekg score` next.")
_admit_option = click.option(
    "--admit", is_flag=True, help="It is material, though it looks like students' data."
)


@click.command("add-file")
@click.argument("name")
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option(
    "--namesakes",
    type=click.Choice(["ask", "replace", "keep"]),
    default="ask",
    help="Whether a file replaces the one of its name, or both are kept.",
)
@_admit_option
def add_file(name: str, files: tuple[Path, ...], namesakes: "Namesakes", admit: bool) -> None:
    """Copy files, folders or zips into a course."""
    own = open_workspace().course(name).files
    is_whole = True
    for file in files:
        try:
            is_whole &= _tell_of(own.add(file, namesakes=namesakes, admit=admit))
        except ResourceKGError as error:
            click.echo(error.say(language()), err=True)
            is_whole = False
    sys.exit(0 if is_whole else 1)


@click.command("replace-file")
@click.argument("name")
@click.argument("path")
@click.argument("file", type=PATH)
@_admit_option
def replace_file(name: str, path: str, file: Path, admit: bool) -> None:
    """Put a new version in a file's place."""
    is_whole = _tell_of(open_workspace().course(name).files.replace(path, file, admit=admit))
    sys.exit(0 if is_whole else 1)


@click.command("remove-file")
@click.argument("name")
@click.argument("path")
def remove_file(name: str, path: str) -> None:
    """Delete a file or a folder from a course."""
    open_workspace().course(name).files.remove(path)
    tell(_REMOVED, path=path)


@click.command("restore-file")
@click.argument("name")
@click.argument("paths", nargs=-1)
def restore_file(name: str, paths: tuple[str, ...]) -> None:
    """Take back remove-file, or list what can be."""
    own = open_workspace().course(name).files
    if paths:
        own.restore(*paths)
        tell(_RESTORED)
    else:
        click.echo("\n".join(own.deleted()))


def _tell_of(added: "Added") -> bool:
    """Return whether all of it arrived."""
    for problem in added.problems:
        click.echo(problem, err=True)
    if added.namesakes:
        tell(_NAMESAKE, paths=", ".join(added.namesakes))
    elif added.kept or added.unchanged:
        tell(_KEPT, kept=len(added.kept), unchanged=added.unchanged)
    return not (added.problems or added.namesakes)


COMMANDS = (add_file, replace_file, remove_file, restore_file)
