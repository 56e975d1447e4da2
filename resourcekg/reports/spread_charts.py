"""The spread measures as one page of tables and charts. It names no person."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from resourcekg.language import Language
from resourcekg.reports.pages import render
from resourcekg.spread.measures import Spread, Statistic
from resourcekg.spread.names import NAMES, SCOPES

_CHARTED, _BARS = ("distance", "depth", "speed", "persistence"), 8


def spread_page(spreads: Sequence[Spread], statistics: Sequence[Statistic], language: Language) -> str:
    charts = {
        name: _histogram([value for each in spreads if (value := getattr(each, name)) is not None])
        for name in _CHARTED
    }
    return render(
        "spread.html",
        language,
        count=len(spreads),
        statistics=statistics,
        charts=charts,
        names=NAMES,
        scopes=SCOPES,
    )


def _histogram(values: Sequence[float]) -> list[tuple[str, int]]:
    """Bands that widen by a constant factor, since a few resources go far beyond the rest."""
    if not values:
        return []
    edges = np.unique(np.r_[0, np.rint(np.geomspace(1, max(values) + 1, _BARS)[:-1]), np.inf])
    counts = np.histogram(values, edges)[0].tolist()
    bands = pairwise(edges)
    labels = (
        f"{low:,.0f}" + ("+" if high == np.inf else "" if high == low + 1 else f"–{high - 1:,.0f}")
        for low, high in bands
    )
    return list(zip(labels, counts, strict=True))
