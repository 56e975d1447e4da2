"""Hiding part of a log, for tuning and for evaluation."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from resourcekg.activity.events import Events
from resourcekg.recommend.batch import Activity
from resourcekg.recommend.matrices import indicator
from resourcekg.recommend.training import Training

HIDDEN_SHARE = 0.2
SEED = 0


def split(events: Events) -> tuple[Events, Events]:
    """Train and test: all from the moment that leaves a fifth of first uses, else a random fifth of them."""
    pair_codes = events.student.astype(np.int64) << 32 | events.resource
    pairs, pair = np.unique_inverse(pair_codes)
    first_use = np.full(len(pairs), np.nan)
    np.fmin.at(first_use, pair, events.time)
    dated = np.sort(first_use[~np.isnan(first_use)])
    if len(dated) > len(pairs) / 2 and (moment := dated[int((1 - HIDDEN_SHARE) * len(dated))]) > dated[0]:
        hidden = events.time >= moment
    else:
        hidden = (np.random.default_rng(SEED).permutation(len(pairs)) < int(HIDDEN_SHARE * len(pairs)))[pair]
    return events[~hidden], events[hidden]


def relevant(training: Training, hidden: Events) -> csr_array:
    """Catalogue resources that a student first took up among the hidden events, and did not dislike."""
    timeless = replace(training.settings.interest, half_life_days=None, window_days=None)
    liked = indicator(Activity.of(hidden, training.baskets.shape, timeless, training.best_rating).taste)
    new = indicator(liked - training.activity.used)
    new.data *= training.catalogue.listable[new.indices]
    new.eliminate_zeros()
    return new
