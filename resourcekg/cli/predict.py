"""`resourcekg classify` and `outcomes`"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from resourcekg import Run
from resourcekg.cli.output import Row, Shown, field_names, output_options, show
from resourcekg.cli.session import (
    KEPT,
    PATH,
    dates_option,
    open_workspace,
    options,
    roster_option,
    tell,
    training_options,
)
from resourcekg.language import Phrase

if TYPE_CHECKING:
    from resourcekg import OutcomeQuality, Term

_MOST_MATRIX_COLUMNS = 12
_file = click.argument("file", type=PATH, required=False)
_model = click.option(
    "--model",
    help="linear, cnn-lstm, or its parts cnn and lstm.  [default: linear to train, then the last trained]",
)
_folds = click.option("--folds", type=click.IntRange(2, 20), help="Cross-validate, usually in 5 folds.")

_CAUTION = Phrase(
    "风险只依据学习活动，用于及早关心和帮助，不应作为评分或处分的依据。",
    "A risk rests on learning activity alone. It is a reason to offer help, never to mark or to sanction.",
)
_term_options = options(
    click.option(
        "--start",
        type=click.DateTime(["%Y-%m-%d", "%Y/%m/%d"]),
        metavar="DATE",
        help="The first day of term.",
    ),
    click.option(
        "--events", type=PATH, metavar="FILE", help="The term's activity.  [default: the workspace's]"
    ),
    click.option("--scores", type=PATH, metavar="FILE", help="Its dated quiz and assignment scores."),
    dates_option,
    click.option(
        "--model", help="logistic or cnn-lstm.  [default: logistic to train, then the last trained]"
    ),
    output_options,
)


@click.group()
def classify() -> None:
    """Learn your own categories of text."""


@classify.command("train")
@_file
@_model
@click.option("--search", type=click.Choice(["grid", "random"]), help="Also try other settings of the model.")
@_folds
@click.option("--cbow", is_flag=True, help="Word2Vec by CBOW, not skip-gram.")
@click.option(
    "--unlabelled", type=PATH, multiple=True, help="More text for Word2Vec: a table or course files."
)
@training_options
@output_options
def train_classifier(
    file: Path | None, run: Run, format: str | None, output: Path | None, **given: Any
) -> None:
    """Learn from a table of text and label, or else from your review decisions."""
    trials = open_workspace().classifier.train(file, run=run, **given)
    rows = (
        {**vars(trial), "options": " ".join(f"{k}={v}" for k, v in trial.options.items())} for trial in trials
    )
    columns = [
        Shown(Phrase("模型", "Model"), "model"),
        Shown(Phrase("验证集准确率", "Validation accuracy"), "accuracy"),
    ]
    if given["search"]:
        columns.append(Shown(Phrase("参数", "Settings"), "options"))
    show(rows, ["model", "options", "accuracy"], columns, format, output)
    tell(KEPT, model=trials[0].model)


@classify.command("predict")
@_file
@_model
@output_options
def predict_labels(file: Path | None, model: str | None, format: str | None, output: Path | None) -> None:
    """Label a table's texts, or else the workspace's resources."""
    rows = open_workspace().classifier.predict(file, model=model)
    columns = (
        Shown(Phrase("文本", "Text"), "text", ratio=4),
        Shown(Phrase("类别", "Label"), "label", ratio=1),
    )
    names = ["text", "label"] if file else ["text", "label", "resource"]
    show(rows, names, columns, format, output)


@classify.command("evaluate")
@_file
@_model
@_folds
@training_options
@output_options
def evaluate_classifier(
    file: Path | None, run: Run, format: str | None, output: Path | None, **given: Any
) -> None:
    """Accuracy, precision, recall, F1 and the confusion matrix."""
    qualities = open_workspace().classifier.evaluate(file, run=run, **given)
    labels = [quality.label for quality in qualities[1:]]
    matrix = [Shown(Phrase(f"→{label}", f"→{label}"), partial(_taken_for, label)) for label in labels]
    columns = (
        Shown(Phrase("类别", "Label"), "label"),
        Shown(Phrase("条数", "Texts"), "texts"),
        Shown(Phrase("准确率", "Accuracy"), "accuracy"),
        Shown(Phrase("精确率", "Precision"), "precision"),
        Shown(Phrase("召回率", "Recall"), "recall"),
        Shown(Phrase("F1", "F1"), "f1"),
        *(
            matrix
            if len(labels) <= _MOST_MATRIX_COLUMNS
            else [Shown(Phrase("常被判为", "Most taken for"), _mistakes)]
        ),
    )
    show(qualities, field_names(qualities[0]), columns, format, output)


def _taken_for(label: str, row: Row) -> int | None:
    return row["confusion"].get(label)


def _mistakes(row: Row) -> list[str]:
    wrong = sorted(
        (-count, label) for label, count in row["confusion"].items() if count and label != row["label"]
    )
    return [f"{label} {-count}" for count, label in wrong[:3]]


@click.group()
def outcomes() -> None:
    """Warn early of who may fail or withdraw."""


@outcomes.command("train")
@click.argument("results", type=PATH)
@click.option(
    "--cutoff", type=click.IntRange(7, 365), default=56, show_default=True, help="Use so many days of term."
)
@training_options
@_term_options
def train_outcomes(
    results: Path,
    cutoff: int,
    model: str | None,
    run: Run,
    format: str | None,
    output: Path | None,
    **term: Any,
) -> None:
    """Learn from a past term. RESULTS is a table of student and result."""
    qualities = open_workspace().outcomes.train(results, _term(term), cutoff=cutoff, model=model, run=run)
    _show_qualities(qualities, format, output)
    tell(KEPT, model=qualities[0].model)


@outcomes.command("predict")
@roster_option
@_term_options
def predict_outcomes(model: str | None, format: str | None, output: Path | None, **term: Any) -> None:
    """List this term's students by risk, with the activity behind it."""
    from resourcekg import Risk

    columns = (
        Shown(Phrase("学号", "Student"), "student"),
        Shown(Phrase("风险", "Risk"), _risk),
        Shown(Phrase("依据", "Activity behind it"), "reason", ratio=1),
        Shown(Phrase("建议补学", "To catch up with"), "catch_up", ratio=1),
    )
    show(
        open_workspace().outcomes.predict(_term(term), model=model),
        field_names(Risk),
        columns,
        format,
        output,
    )
    tell(_CAUTION)


@outcomes.command("evaluate")
@click.argument("results", type=PATH)
@_term_options
def evaluate_outcomes(
    results: Path, model: str | None, format: str | None, output: Path | None, **term: Any
) -> None:
    """Measure the warnings on another term whose results are known."""
    _show_qualities([open_workspace().outcomes.evaluate(results, _term(term), model=model)], format, output)


def _term(given: dict[str, Any]) -> "Term":
    from resourcekg import Term

    return Term(**given | {"start": given["start"] and given["start"].date()})


def _show_qualities(qualities: Sequence["OutcomeQuality"], format: str | None, output: Path | None) -> None:
    columns = (
        Shown(Phrase("模型", "Model"), "model"),
        Shown(Phrase("人数", "Students"), "students"),
        Shown(Phrase("AUC", "AUC"), "auc"),
        Shown(Phrase("Brier 分数", "Brier"), "brier"),
        Shown(Phrase("校准误差", "Calibration error"), "calibration_error"),
        Shown(Phrase("精确率", "Precision"), "precision"),
        Shown(Phrase("召回率", "Recall"), "recall"),
    )
    show(qualities, field_names(qualities[0]), columns, format, output)


def _risk(row: Row) -> str:
    percentage = f"{row['risk']:.0%}"
    return f"{percentage} !" if row["warning"] else percentage
