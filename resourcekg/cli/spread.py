"""`resourcekg spread`"""

from pathlib import Path
from typing import Any

import click

from resourcekg import Run
from resourcekg.cli.output import Shown, field_names, is_forced, output_options, show
from resourcekg.cli.session import KEPT, PATH, force_option, language, open_workspace, tell, training_options
from resourcekg.language import Phrase

_SHOWN = 100
_ONLY_SOME = Phrase(
    "共 {count} 项资源，表中是传播最广的 {shown} 项；--format csv 列出全部，--summary 给出汇总。",
    "These are the {shown} most shared of {count}; --format csv lists all, and --summary sums them up.",
)
_SIMULATED = Phrase("已将合成的传播数据写入 {path}。", "Wrote synthetic shares to {path}.")
_RESOURCE = Shown(Phrase("资源", "Cascade"), "cascade")
_POSITIVE = click.FloatRange(0, min_open=True)
_file = click.argument("file", type=PATH)
_model = click.option(
    "--model", help="boosting, casseqgcn or ccasgnn.  [default: boosting to train, then the last trained]"
)


@click.group()
def spread() -> None:
    """Measure and forecast how resources are passed on.

    FILE is a table of cascade, source, target and time (since creation).
    """


@spread.command()
@_file
@click.option("--summary", is_flag=True, help="Statistics of the whole and of the 100 most shared.")
@click.option("--charts", type=PATH, metavar="FILE", help="Also write an .html page of charts.")
@output_options
def report(file: Path, summary: bool, charts: Path | None, format: str | None, output: Path | None) -> None:
    """Speed, range, distance, depth, persistence and cycle of each resource."""
    from resourcekg import Spread, Statistic
    from resourcekg.reports.spread_charts import COLUMNS, NAMES, SCOPES

    found = open_workspace().spread.report(file, charts=charts, force=is_forced())
    if summary:
        columns = [
            Shown(Phrase("范围", "Scope"), lambda row: SCOPES[row["scope"]].say(language())),
            Shown(Phrase("指标", "Measure"), lambda row: NAMES[row["measure"]].say(language())),
            Shown(Phrase("平均或占比", "Mean or share"), "mean"),
            Shown(Phrase("最小", "Minimum"), "minimum"),
            Shown(Phrase("最大", "Maximum"), "maximum"),
            Shown(Phrase("标准差", "Deviation"), "deviation"),
        ]
        show(found.summary, field_names(Statistic), columns, format, output)
        return
    rows = found.cascades
    if len(rows) > _SHOWN and not (format or output):
        rows = sorted(rows, key=lambda row: -row.distance)[:_SHOWN]
        tell(_ONLY_SOME, count=len(found.cascades), shown=_SHOWN)
    show(
        rows,
        field_names(Spread),
        [_RESOURCE, *(Shown(heading, name) for name, heading in COLUMNS.items())],
        format,
        output,
    )


@spread.command()
@click.option(
    "--output", type=PATH, required=True, metavar="FILE", help="A .csv file, which `spread report` reads."
)
@click.option("--people", type=int, default=5000, show_default=True)
@click.option("--steps", type=int, default=30, show_default=True)
@click.option("--friends", is_flag=True, help="Use the class's friendships as the network.")
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
@force_option
def simulate(output: Path, **given: Any) -> None:
    """Write synthetic shares from a seeded diffusion."""
    open_workspace().spread.simulate(output, **given)
    tell(_SIMULATED, path=output)


@spread.command()
@_file
@click.option("--window", type=_POSITIVE, help="Observe shares up to this time.  [default: a third of them]")
@click.option("--horizon", type=_POSITIVE, help="Forecast up to this time.  [default: the end]")
@_model
@training_options
@output_options
def train(file: Path, run: Run, format: str | None, output: Path | None, **given: Any) -> None:
    """Learn from cascades that have run their course."""
    trials = open_workspace().spread.train(file, run=run, **given)
    columns = (
        Shown(Phrase("模型", "Model"), "model"),
        Shown(Phrase("观察窗口", "Window"), "window"),
        Shown(Phrase("验证集 MSLE", "Validation MSLE"), "msle"),
    )
    show(trials, field_names(trials[0]), columns, format, output)
    tell(KEPT, model=trials[0].model)


@spread.command()
@_file
@_model
@output_options
def forecast(file: Path, model: str | None, format: str | None, output: Path | None) -> None:
    """Predict each resource's further reach from its first shares."""
    rows = open_workspace().spread.forecast(file, model=model)
    columns = (
        _RESOURCE,
        Shown(Phrase("窗口内触达", "Reached in the window"), "observed"),
        Shown(Phrase("预计再触达", "Further reach"), lambda row: f"{row['further']:g}"),
    )
    show(rows, field_names(rows[0]), columns, format, output)
