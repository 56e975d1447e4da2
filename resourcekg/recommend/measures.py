"""Accuracy of each student's ranking, and how evenly lists expose the catalogue."""

import numpy as np
from numpy.typing import NDArray

from resourcekg.recommend.matrices import Mask, Scores

Floats = NDArray[np.float64]


def ndcg(hits: Mask, relevant: NDArray[np.integer]) -> Floats:
    """`hits` is students × places; `relevant` counts what each student went on to use."""
    gains = 1 / np.log2(np.arange(hits.shape[1]) + 2)
    values: Floats = hits @ gains / np.cumsum(gains)[np.minimum(relevant, hits.shape[1]) - 1]
    return values


def auc(used: Scores, unused: Scores) -> float:
    """The chance that a used resource outscores an unused one. A tie counts half."""
    ordered = np.sort(unused)
    below = np.searchsorted(ordered, used, "left") + np.searchsorted(ordered, used, "right")
    return float(below.mean() / 2 / len(unused))


def gini(listings: NDArray[np.integer]) -> float:
    """0 when every resource is listed equally often, near 1 when one takes every place."""
    size = len(listings)
    return float((2 * np.arange(1, size + 1) - size - 1) @ np.sort(listings) / (size * listings.sum()))
