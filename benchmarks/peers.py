"""The recommender's peers, and the search that tunes them on the part of the log that the hybrid tunes on."""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from scipy.sparse import csr_array, csr_matrix

from resourcekg.recommend.holdout import ndcg, relevant, split
from resourcekg.recommend.matrices import Indices, Scores, divide_rows, top, unit_rows
from resourcekg.recommend.training import Training
from resourcekg.recommend.tuning import LIST_LENGTH, MAX_STUDENTS

Peer = Callable[[Indices], Scores]
"""Scores the students at these places in the training data."""
Choice = dict[str, Any]


def als(training: Training, rank: int, confidence: float, penalty: float) -> Peer:
    """The penalty is per unit of confidence, since the two rise together."""
    from implicit.als import AlternatingLeastSquares

    model = AlternatingLeastSquares(
        rank, penalty * confidence, confidence, num_threads=1, random_state=training.seed, use_gpu=False
    )
    model.fit(csr_matrix(training.baskets), show_progress=False)
    return lambda students: model.user_factors[students] @ model.item_factors.T


def ease(training: Training, penalty: float) -> Peer:
    from scipy.linalg import inv

    together = (training.baskets.T @ training.baskets).toarray()
    inverse = inv(together + penalty * np.eye(len(together), dtype=np.float32))
    weights = np.ascontiguousarray(inverse / -inverse.diagonal())
    np.fill_diagonal(weights, 0)
    return lambda students: training.baskets[students] @ weights


def rp3beta(training: Training, alpha: float, beta: float, neighbours: int, unit: bool) -> Peer:
    """With `unit`, each resource's kept weights add up to 1."""
    baskets = training.baskets
    audiences = np.maximum(baskets.sum(axis=0), 1)
    walk = divide_rows(baskets.T.tocsr(), audiences**alpha) @ divide_rows(
        baskets, baskets.sum(axis=1) ** alpha
    )
    weights = walk.toarray() / audiences**beta
    np.fill_diagonal(weights, 0)
    weights = _largest(weights, neighbours)
    if unit:
        weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-30)
    return lambda students: training.baskets[students] @ weights


def user_knn(training: Training, neighbours: int, sharpness: float, beta: float) -> Peer:
    """Neighbours weigh their cosine to the power `sharpness`. A score is divided by the audience to the `beta`."""
    unit = unit_rows(training.baskets)
    audiences = np.maximum(training.baskets.sum(axis=0), 1)

    def score(students: Indices) -> Scores:
        cosines = np.ascontiguousarray((unit @ unit[students].T.toarray()).T)
        cosines[np.arange(len(students)), students] = 0
        nearest = csr_array(_largest(cosines, neighbours)).power(sharpness)
        return (nearest @ training.baskets).toarray() / audiences**beta

    return score


def _largest(weights: Scores, keep: int) -> Scores:
    keep = min(keep, weights.shape[1])
    return weights * (weights >= np.partition(weights, -keep, axis=1)[:, [-keep]])


GRIDS: dict[str, tuple[Callable[..., Peer], dict[str, tuple[Any, ...]]]] = {
    "ALS": (
        als,
        {
            "rank": (16, 32, 64, 128, 256),
            "confidence": (1, 1.5, 2, 3, 5, 10, 20, 30, 50, 100),
            "penalty": (0.5, 1, 2, 3, 4, 6, 10, 15, 25, 40, 60, 100),
        },
    ),
    "EASE": (ease, {"penalty": (10, 30, 60, 100, 200, 400, 700, 1000, 1500, 2500, 5000)}),
    "RP3beta": (
        rp3beta,
        {
            "alpha": (0.2, 0.4, 0.6, 0.8, 1, 1.2, 1.5, 2),
            "beta": (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 1),
            "neighbours": (10, 25, 50, 100, 200, 500, 1000, 5000),
            "unit": (False, True),
        },
    ),
    "user-kNN": (
        user_knn,
        {
            "neighbours": (25, 50, 100, 200, 400, 800, 1600),
            "sharpness": (1, 1.5, 2, 3, 4, 6),
            "beta": (0, 0.1, 0.2, 0.3, 0.5),
        },
    ),
}


def tuned_choice(name: str, training: Training, start: Choice) -> tuple[Choice, float, int]:
    """Return the peer's best settings, their NDCG on the hidden part, and how many were tried.

    It climbs the grid from `start` until no step along any axis gains.
    """
    fit, grid = GRIDS[name]
    known, hidden = split(training.dataset.events, training.seed)
    past = training.with_events(known)
    wanted = relevant(past, hidden)
    students = np.intersect1d(np.flatnonzero(np.diff(wanted.indptr)), known.student)
    students = np.random.default_rng(training.seed).permutation(students)[:MAX_STUDENTS]
    is_wanted = wanted[students].toarray() > 0
    is_unused = past.activity.used[students].toarray() == 0

    @cache
    def merit(**choice: Any) -> float:
        rows, resources, places = top(fit(past, **choice)(students), is_unused, LIST_LENGTH)
        hits = np.zeros((len(students), LIST_LENGTH), bool)
        hits[rows, places] = is_wanted[rows, resources]
        return float(ndcg(hits, is_wanted.sum(axis=1)).mean())

    best = start
    before = None
    while best != before:
        before = best
        for axis, step in product(grid, (1, -1)):
            for value in grid[axis][grid[axis].index(best[axis]) :: step][1:]:
                if merit(**best | {axis: value}) <= merit(**best):
                    break
                best = best | {axis: value}
    return best, merit(**best), merit.cache_info().currsize
