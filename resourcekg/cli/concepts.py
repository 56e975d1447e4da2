"""`resourcekg concepts`"""

from pathlib import Path

import click

from resourcekg.cli.output import Row, Shown, field_names, output_options, show
from resourcekg.cli.session import course_option, language, open_workspace, tell
from resourcekg.language import Phrase

_CHANGES = {
    "rename": Phrase("将“{name}”改为“{other}”", "“{name}” becomes “{other}”"),
    "delete": Phrase("删除“{name}”", "“{name}” is deleted"),
    "add": Phrase("添加“{name}” {other}", "“{name}” is added {other}"),
    "define": Phrase("“{name}”的定义：{other}", "“{name}” is defined: {other}"),
    "require": Phrase("“{other}”是“{name}”的前置", "“{name}” needs “{other}”"),
    "detach": Phrase("“{other}”不是“{name}”的前置", "“{name}” does not need “{other}”"),
}
_SAVED = Phrase(
    "已保存，重新评分后仍然有效。可用 resourcekg concepts changes 查看和撤销。",
    "Saved; it outlasts rescoring. resourcekg concepts changes lists what can be undone.",
)
_UNDONE = Phrase("已撤销。", "Undone.")
_NONE = Phrase("还没有知识点。请先为课程评分。", "There are no concepts yet. Score a course first.")


@click.group()
def concepts() -> None:
    """See and correct the concepts, people, works and events of the graph."""


@concepts.command("list")
@course_option
@output_options
def list_concepts(course: str | None, format: str | None, output: Path | None) -> None:
    """List them, the most important first."""
    from resourcekg import ConceptRow
    from resourcekg.reports.graph_views.wording import KINDS

    columns = (
        Shown(Phrase("名称", "Name"), "name", ratio=2),
        Shown(Phrase("类别", "Kind"), lambda row: KINDS[row["kind"]].say(language())),
        Shown(Phrase("重要度", "Importance"), "importance"),
        Shown(Phrase("章节", "Chapter"), "chapter", ratio=2),
        Shown(Phrase("前置", "Needs"), "prerequisites", ratio=2),
        Shown(Phrase("定义或出处原文", "Definition"), "definition", ratio=6),
    )
    rows = open_workspace().concepts.rows(course=course)
    show(rows, field_names(ConceptRow), columns, format, output)
    if not rows:
        tell(_NONE)


@concepts.command()
@click.argument("name")
@click.argument("to")
@course_option
def rename(name: str, to: str, course: str | None) -> None:
    """Give NAME another name. The old one stays as an alias."""
    open_workspace().concepts.rename(name, to, course=course)
    tell(_SAVED)


@concepts.command()
@click.argument("name")
@click.argument("into")
@course_option
def merge(name: str, into: str, course: str | None) -> None:
    """Make NAME an alias of INTO."""
    open_workspace().concepts.merge(name, into, course=course)
    tell(_SAVED)


@concepts.command()
@click.argument("name")
@course_option
def delete(name: str, course: str | None) -> None:
    """Take NAME out of the course's graph."""
    open_workspace().concepts.delete(name, course=course)
    tell(_SAVED)


@concepts.command()
@click.argument("name")
@click.option("--chapter", type=int, metavar="N", help="Its position.  [default: where the text teaches it]")
@click.option("--definition", default="", help="[default: the text's]")
@course_option
def add(name: str, chapter: int | None, definition: str, course: str | None) -> None:
    """Add a knowledge point, or set one's chapter or definition."""
    open_workspace().concepts.add(name, chapter=chapter, definition=definition, course=course)
    tell(_SAVED)


@concepts.command()
@click.argument("name")
@click.argument("prerequisite")
@click.option("--not", "is_rejected", is_flag=True, help="Reject it instead.")
@course_option
def require(name: str, prerequisite: str, is_rejected: bool, course: str | None) -> None:
    """Confirm or add that NAME needs PREREQUISITE."""
    open_workspace().concepts.require(name, prerequisite, holds=not is_rejected, course=course)
    tell(_SAVED)


@concepts.command()
@course_option
@output_options
def changes(course: str | None, format: str | None, output: Path | None) -> None:
    """List your corrections."""
    from resourcekg import ConceptChange

    columns = (
        Shown(Phrase("编号", "Number"), "number"),
        Shown(Phrase("课程", "Course"), "course"),
        Shown(Phrase("修改", "Change"), _change, ratio=1),
    )
    show(
        open_workspace().concepts.changes(course=course), field_names(ConceptChange), columns, format, output
    )


@concepts.command()
@click.argument("number", type=click.IntRange(1, 2**62))
def undo(number: int) -> None:
    """Take a correction back."""
    open_workspace().concepts.undo(number)
    tell(_UNDONE)


def _change(row: Row) -> str:
    return _CHANGES[row["action"]].say(language(), name=row["name"], other=row["other"]).strip()
