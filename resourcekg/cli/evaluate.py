"""`resourcekg evaluate`"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from resourcekg.cli.output import Shown, field_names, output_options, show
from resourcekg.cli.recommend import recommending_options
from resourcekg.cli.session import PATH, open_workspace, settings_with
from resourcekg.language import Phrase

if TYPE_CHECKING:
    from resourcekg.recommend import Evaluation


@click.group()
def evaluate() -> None:
    """Measure quality beside baselines."""


@evaluate.command()
@click.option(
    "--test", type=PATH, metavar="FILE", help="Held-out events.  [default: a split of the stored ones]"
)
@click.option("-k", type=click.IntRange(min=1), default=20, show_default=True, help="The length of a list.")
@click.option("--model", "models", multiple=True, help="Only this model; may be repeated.")
@recommending_options
@output_options
def recommend(
    test: Path | None,
    k: int,
    models: tuple[str, ...],
    no_balance: bool,
    format: str | None,
    output: Path | None,
    **given: Any,
) -> None:
    """Coverage, P/N, AUC, recall and NDCG of the recommenders."""
    workspace = open_workspace()
    settings = settings_with(workspace, given)
    rows = workspace.evaluate_recommend(test, k=k, models=models, balance=not no_balance, settings=settings)
    show_evaluations(rows, format, output)


def show_evaluations(rows: Iterable["Evaluation"], format: str | None, output: Path | None) -> None:
    from resourcekg.recommend import Evaluation

    columns = (
        Shown(Phrase("模型", "Model"), "model"),
        Shown(Phrase("覆盖率", "Coverage"), "coverage"),
        Shown(Phrase("覆盖上限", "Ceiling"), "coverage_ceiling"),
        Shown(Phrase("P/N", "P/N"), "precision"),
        Shown(Phrase("AUC", "AUC"), "auc"),
        Shown(Phrase("召回率", "Recall"), "recall"),
        Shown(Phrase("NDCG", "NDCG"), "ndcg"),
        Shown(Phrase("基尼系数", "Gini"), "gini"),
        Shown(Phrase("仅推一次", "Listed once"), "listed_once"),
        Shown(Phrase("思政占比", "Civic share"), "civic_share"),
    )
    show(rows, field_names(Evaluation), columns, format, output)
