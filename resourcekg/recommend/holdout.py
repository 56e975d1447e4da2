"""Hiding part of a log, and measuring how well a ranking finds it again."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from resourcekg.activity.events import Events
from resourcekg.recommend.batch import Activity
from resourcekg.recommend.matrices import Mask, Scores, indicator
from resourcekg.recommend.training import Training

HIDDEN_SHARE = 0.2

Floats = NDArray[np.float64]


def split(events: Events, seed: int = 0) -> tuple[Events, Events]:
    """Return train and test. Test starts at the moment that leaves a fifth of first uses, or is a random fifth."""
    pair_codes = events.student.astype(np.int64) << 32 | events.resource
    pairs, pair_of_event = np.unique_inverse(pair_codes)
    first_use = np.full(len(pairs), np.nan)
    np.fmin.at(first_use, pair_of_event, events.time)
    moment = _dividing_moment(first_use)
    if moment is None:
        places = np.random.default_rng(seed).permutation(len(pairs))
        hidden = places[pair_of_event] < int(HIDDEN_SHARE * len(pairs))
    else:
        hidden = events.time >= moment
    return events[~hidden], events[hidden]


def _dividing_moment(first_use: Floats) -> float | None:
    """Return None if most uses are undated, or if none would come before the moment."""
    dated = np.sort(first_use[~np.isnan(first_use)])
    if len(dated) <= len(first_use) / 2:
        return None
    moment = dated[int((1 - HIDDEN_SHARE) * len(dated))]
    return moment if moment > dated[0] else None


def relevant(training: Training, hidden: Events) -> csr_array:
    """Return the catalogue resources that a student first took up among the hidden events, and did not dislike."""
    timeless = replace(training.settings.interest, half_life_days=None, window_days=None)
    liked = indicator(Activity.of(hidden, training.baskets.shape, timeless, training.best_rating).taste)
    new = indicator(liked - training.activity.used)
    new.data *= training.catalogue.listable[new.indices]
    new.eliminate_zeros()
    return new


def ndcg(hits: Mask, relevant: NDArray[np.integer]) -> Floats:
    """Return each student's NDCG. `hits` is students × places; `relevant` counts what they went on to use."""
    gains = 1 / np.log2(np.arange(hits.shape[1]) + 2)
    values: Floats = hits @ gains / np.cumsum(gains)[np.minimum(relevant, hits.shape[1]) - 1]
    return values


def auc(used: Scores, unused: Scores) -> float:
    """Return the chance that a used resource outscores an unused one. A tie counts half."""
    ordered = np.sort(unused)
    below = np.searchsorted(ordered, used, "left") + np.searchsorted(ordered, used, "right")
    return float(below.mean() / 2 / len(unused))


def gini(listings: NDArray[np.integer]) -> float:
    """Return 0 when every resource is listed equally often, near 1 when one takes every place."""
    size = len(listings)
    return float((2 * np.arange(1, size + 1) - size - 1) @ np.sort(listings) / (size * listings.sum()))
