"""`resourcekg recommend`, `train` and `picture`"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from resourcekg import Run
from resourcekg.cli.output import Shown, field_names, named_inputs, output_options, show
from resourcekg.cli.session import (
    PATH,
    course_option,
    force_option,
    misuse,
    open_workspace,
    options,
    roster_option,
    settings_with,
    student_named,
    tell,
    training_options,
)
from resourcekg.language import Phrase

if TYPE_CHECKING:
    from resourcekg import Recommendation

recommending_options = options(
    click.option("--no-balance", is_flag=True, help="Do not spread exposure over the catalogue."),
    click.option(
        "--all-resources",
        is_flag=True,
        default=None,
        help="Do not put resources that carry an element first.",
    ),
    click.option("--alpha", type=float, help="The weight of content."),
    click.option("--beta", type=float, help="The weight of collaborative filtering."),
    click.option("--gamma", type=float, help="The weight of the graph."),
    click.option(
        "--collaborative", metavar="MODEL", help="A trained model as the hybrid's collaborative term."
    ),
    click.option("--half-life-days", type=float, help="How fast interest fades."),
    click.option("--window-days", type=float, help="Leave out older events."),
)

_TRAINED = Phrase(
    "{model} 已训练 {epochs} 轮，验证集 {measure} 为 {validation:.3f}。用 --model {model} 调用。",
    "Trained {model} for {epochs} epochs; {measure} on validation data is {validation:.3f}. Use it with --model {model}.",
)


@click.command()
@click.argument("student", required=False)
@click.option("--all", "everyone", is_flag=True, help="A list for every student.")
@click.option("-k", type=click.IntRange(min=1), default=10, show_default=True, help="The length of a list.")
@click.option("--model", default="hybrid", show_default=True, help="The recommender.")
@click.option("--query", default="", help="What the student is looking for.")
@click.option("--element", help="Only resources that carry this element.")
@click.option("--revisit", is_flag=True, help="Rank what the student has already used.")
@course_option
@recommending_options
@roster_option
@output_options
def recommend(
    student: str | None,
    everyone: bool,
    k: int,
    model: str,
    query: str,
    element: str | None,
    revisit: bool,
    course: str | None,
    no_balance: bool,
    format: str | None,
    output: Path | None,
    **given: Any,
) -> None:
    """List resources for a student, each with its reason."""
    if (student and everyone) or not (student or everyone or query.strip()):
        raise misuse(
            Phrase(
                "请指定一名学生，或使用 --all，或给出 --query。",
                "Name one student, or pass --all, or give a --query.",
            )
        )
    workspace = open_workspace()
    rows = workspace.recommend(
        None if everyone else student_named(student or ""),
        k=k,
        model=model,
        query=query,
        element=element,
        balance=not no_balance,
        revisit=revisit,
        course=course,
        settings=settings_with(workspace, given),
    )
    show_lists(rows, format, output)


def show_lists(rows: Iterable["Recommendation"], format: str | None, output: Path | None) -> None:
    from resourcekg import Recommendation

    columns = (
        Shown(Phrase("学号", "Student"), "student"),
        Shown(Phrase("序号", "Rank"), "rank"),
        Shown(Phrase("标题", "Title"), "title", ratio=2),
        Shown(Phrase("资源", "Resource"), "resource", ratio=3),
        Shown(Phrase("得分", "Score"), "score"),
        Shown(Phrase("推荐理由", "Reason"), "reason", ratio=6),
    )
    show(rows, field_names(Recommendation), columns, format, output)


@click.command()
@click.argument("model")
@training_options
def train(model: str, run: Run) -> None:
    """Train a graph neural recommender.

    MODEL is lightgcn, lightgcn-mlp, lightgcn-mmoe, social-gcn or gamsn.
    """
    trained = open_workspace().networks().train(model, run)
    tell(_TRAINED, **vars(trained))


@click.command()
@click.argument("model")
@click.argument("students", nargs=-1)
@click.option("--output", type=PATH, required=True, metavar="FILE", help="An .svg file.")
@roster_option
@force_option
def picture(model: str, students: tuple[str, ...], output: Path, force: bool) -> None:
    """Draw a few students and their top 20 resources, as a trained MODEL sees them."""
    named = [student_named(student) for student in students]
    open_workspace().networks().picture(model, output, named, force=force, inputs=named_inputs())
