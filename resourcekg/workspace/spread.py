"""`spread`: measuring, simulating and forecasting how resources are passed on."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.reports.shapes import is_charts
from resourcekg.spread import forecasting, simulation
from resourcekg.spread.cascades import read_cascades
from resourcekg.spread.forecasting import Forecast, ForecastTrial
from resourcekg.spread.measures import Spread, Statistic, measure, summary
from resourcekg.tables import write_table
from resourcekg.training.run import Run
from resourcekg.workspace.context import AnyPath, Context
from resourcekg.workspace.outputs import OutputKind, table_kind

_JOB = "spread"
_SHARES = table_kind("synthetic shares", lambda headings: tuple(headings) == simulation.HEADER)
_CHARTS = OutputKind(
    "charts",
    is_charts,
    (".html", ".htm"),
    (
        Phrase("图表只能保存为 .html 文件。", "the charts are written as .html."),
        Phrase("请修改扩展名。", "Change the ending."),
    ),
)


@dataclass(frozen=True)
class SpreadReport:
    cascades: list[Spread]
    summary: list[Statistic]


class Spreading:
    """A table of shares has `cascade`, `source`, `target` and `time`. It is read and not stored."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store
        self._language = context.language

    def report(self, path: AnyPath, *, charts: AnyPath | None = None, force: bool = False) -> SpreadReport:
        """Return each resource's measures and their summary. `charts` is an HTML file to write."""
        output = self._context.output(charts, _CHARTS, force=force, inputs=[path]) if charts else None
        cascades = read_cascades(Path(path))
        spreads = [measure(cascade) for cascade in cascades]
        report = SpreadReport(spreads, summary(cascades, spreads))
        if output:
            from resourcekg.reports.spread_charts import spread_page

            with output.writing() as draft:
                draft.write_text(spread_page(spreads, report.summary, self._language), "utf-8")
        return report

    def simulate(
        self,
        path: AnyPath,
        *,
        people: int = 5000,
        steps: int = 30,
        friends: bool = False,
        seed: int = 0,
        force: bool = False,
    ) -> None:
        """Writes synthetic shares, among so many people or along the class's friendships."""
        output = self._context.output(path, _SHARES, force=force)
        ties = self._friendships() if friends else None
        simulation.check_size(people if ties is None else ties.shape[0], steps)
        ties = simulation.network(people, seed) if ties is None else ties
        with output.writing() as draft:
            write_table(draft, simulation.HEADER, simulation.simulate(ties, steps, seed))

    def train(
        self,
        path: AnyPath,
        *,
        window: float | None = None,
        horizon: float | None = None,
        model: str | None = None,
        run: Run = Run(),
    ) -> list[ForecastTrial]:
        """Learn the growth from `window` to `horizon`, and return the one trial of the model, which is kept."""
        cascades = read_cascades(Path(path))
        checkpoint, trial = forecasting.train(
            cascades, window, horizon, model or forecasting.DEFAULT_MODEL, run
        )
        self._store.models.keep(_JOB, checkpoint)
        return [trial]

    def forecast(self, path: AnyPath, *, model: str | None = None) -> list[Forecast]:
        return forecasting.forecast(self._store.models.kept(_JOB, model), read_cascades(Path(path)))

    def _friendships(self) -> csr_array:
        people, ends = np.unique_inverse(np.array(self._store.students.friendships()))
        if not len(people):
            raise ResourceKGError(
                self._store.folder,
                Phrase("还没有好友关系。", "there are no friendships."),
                Phrase("请先用 `import friends` 导入。", "Add them with `import friends`."),
                on_page=Phrase("请先导入好友关系。", "Import them first."),
            )
        return csr_array((np.ones(len(ends)), tuple(ends.T)), shape=(len(people), len(people)))
