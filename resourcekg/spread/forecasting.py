"""Training a forecaster of further reach, and using it."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.spread.cascades import Cascade, growth, observe
from resourcekg.training.checkpoint import Checkpoint
from resourcekg.training.run import Run

MODELS: dict[str, tuple[str, dict[str, Any]]] = {
    "boosting": ("boosting", {}),
    "casseqgcn": ("neural", {"network": "casseqgcn"}),
    "ccasgnn": ("neural", {"network": "ccasgnn"}),
}
DEFAULT_MODEL = "boosting"
FEWEST_CASCADES = 30


@dataclass(frozen=True)
class ForecastTrial:
    model: str
    window: float
    msle: float
    """On validation cascades."""


@dataclass(frozen=True)
class Forecast:
    cascade: str
    observed: int
    further: float


def module_of(model: str) -> Any:
    if model not in MODELS:
        raise ResourceKGError(
            "",
            Phrase(f"没有名为“{model}”的传播预测模型。", f"There is no forecaster called {model!r}."),
            Phrase(f"可选的有：{'、'.join(MODELS)}。", f"Use one of {', '.join(MODELS)}."),
        )
    return import_module(f"resourcekg.spread.{MODELS[model][0]}")


def train(
    cascades: Sequence[Cascade], window: float | None, horizon: float | None, model: str, run: Run
) -> tuple[Checkpoint, ForecastTrial]:
    """Return the trained model, and its error on a random fifth of the cascades.

    The window defaults to the time of a third of all shares.
    """
    times = np.array([time for cascade in cascades for time in cascade.times if time > 0] or [1])
    window = window or float(np.quantile(times, 1 / 3, method="lower"))
    horizon = horizon or np.inf
    begun = [cascade for cascade in cascades if len(cascade.times) > 1 and cascade.times[1] <= window]
    wanted = growth(begun, window, max(window, horizon))
    if len(begun) < FEWEST_CASCADES or not wanted.any():
        raise ResourceKGError(
            "",
            Phrase(
                f"数据太少，无法训练：需要 {FEWEST_CASCADES} 项在时间 {window:g} 之前已被分享的资源（现有 {len(begun)} 项），"
                "而且此后到预测终点之间还要有分享。",
                f"Too little to learn from: it takes {FEWEST_CASCADES} resources shared by time {window:g} "
                f"(there are {len(begun)}), and shares between then and the horizon.",
            ),
            Phrase("请补充数据，或调整 --window。", "Add data, or change --window."),
            on_page=Phrase("请补充数据，或调整观察时长。", "Add data, or change the observation window."),
        )
    observed = observe(begun, window)
    hidden, known = np.split(np.random.default_rng(run.seed).permutation(len(begun)), [len(begun) // 5])
    module = module_of(model)
    _, options = MODELS[model]
    checkpoint = module.fit(
        observed.at(known), wanted[known], observed.at(hidden), wanted[hidden], run, **options
    )
    predicted = np.maximum(module.predict(checkpoint, observed.at(hidden)), 0)
    error = float(np.mean((predicted - wanted[hidden]) ** 2))
    return checkpoint.described(model=model, window=window), ForecastTrial(model, window, error)


def forecast(checkpoint: Checkpoint, cascades: Sequence[Cascade]) -> list[Forecast]:
    observed = observe(cascades, checkpoint.about["window"])
    predicted = module_of(checkpoint.about["model"]).predict(checkpoint, observed)
    further = 2 ** np.maximum(predicted, 0) - 1
    rows = zip(cascades, observed.sizes.tolist(), further.tolist(), strict=True)
    return [Forecast(cascade.id, size - 1, round(more, 1)) for cascade, size, more in rows]
