"""`resourcekg ask`"""

from pathlib import Path

import click

from resourcekg.cli.output import Shown, field_names, output_options, show
from resourcekg.cli.session import open_workspace, tell
from resourcekg.language import Phrase

_NOTHING = Phrase("课程材料中没有与此相关的内容。", "The course has nothing on this.")


@click.command()
@click.argument("question", nargs=-1, required=True)
@click.option(
    "-k", type=click.IntRange(min=1), default=3, show_default=True, help="The most passages to show."
)
@output_options
def ask(question: tuple[str, ...], k: int, format: str | None, output: Path | None) -> None:
    """Answer a question with the course's own passages."""
    from resourcekg.workspace.asking import Answer

    answers = open_workspace().ask(" ".join(question), k=k)
    columns = (
        Shown(Phrase("资源", "Resource"), "resource", ratio=2),
        Shown(Phrase("位置", "Where"), "where", ratio=2),
        Shown(Phrase("原文", "Passage"), "passage", ratio=8),
    )
    show(answers, field_names(Answer), columns, format, output)
    if not answers:
        tell(_NOTHING)
