"""What each part of the hybrid adds on validation data, and its rating term beside biased MF."""

from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from benchmarks.harness import main, print_table
from benchmarks.interactions import load
from benchmarks.recommending import SEEDS, K, oulad
from resourcekg.activity.events import Events
from resourcekg.recommend import Dataset, Recommender, RecommendSettings
from resourcekg.recommend.evaluation import measure
from resourcekg.recommend.holdout import relevant, split
from resourcekg.recommend.hybrid import Hybrid
from resourcekg.recommend.matrices import Scores
from resourcekg.recommend.terms.collaborative import Collaborative
from resourcekg.recommend.terms.peers import Ratings
from resourcekg.recommend.training import Training
from resourcekg.recommend.tuning import best_mix, trial_of, tuned

PARTS = ("patterns", "factors", "friends", "recent", "discount", "ahead")
HIGH_RATING = 3.5  # of FilmTrust's 4
RANKS = (2, 5, 20)
PENALTIES = (5, 10, 15, 25)
BIAS_PENALTY = 5
SWEEPS = 8


def parts(data: Path) -> None:
    """OULAD has no outline, so the order of its resources' ids stands in. Its test end is left out."""
    clicks = oulad(data)
    logs = {name: load(data, name)[0] for name in ("lastfm", "mooc", "filmtrust")}
    logs["oulad"] = replace(
        clicks, events=split(clicks.events)[0], courses=[list(range(len(clicks.resources)))]
    )
    print_table(["log", "ndcg", *PARTS], ([name, *_losses(log)] for name, log in logs.items()))


def _losses(dataset: Dataset) -> list[str]:
    """Return the NDCG, and how it changes when each part is held at 0 and the rest are tuned without it.

    Each seed's mix is measured on the next seed's split, so that a part gains nothing by fitting noise.
    """
    training = Training.of(dataset, RecommendSettings())
    trials = [trial for seed in SEEDS if (trial := trial_of(replace(training, seed=seed)))]

    def ndcg(held: dict[str, float]) -> float:
        mixes = [best_mix(trial, replace(training.mix, **held), fixed=held) for trial in trials]
        pairs = zip(trials[1:] + trials[:1], mixes, strict=True)
        return float(np.mean([trial.merit(mix, auc_weight=0).mean() for trial, mix in pairs]))

    whole = ndcg({})
    return [f"{whole:.4f}", *(f"{ndcg({part: 0}) - whole:+.4f}" for part in PARTS)]


def multiplier(data: Path) -> None:
    dataset = load(data, "filmtrust")[0]
    found = []
    for seed in SEEDS:
        known, hidden = split(dataset.events, seed)
        training = tuned(replace(Training.of(replace(dataset, events=known), RecommendSettings()), seed=seed))
        whole = Recommender.unbalanced(training, "hybrid")
        model = whole.model
        assert isinstance(model, Hybrid)
        assert isinstance(model.collaborative, Collaborative)
        unrated = replace(model, collaborative=replace(model.collaborative, best_rating=0))
        wanted = [relevant(training, events) for events in (hidden, hidden[hidden.rating >= HIGH_RATING])]
        states = training.dataset.states()
        runs = (whole, replace(whole, model=unrated))
        found.append([[measure("", run, states, each, K).ndcg for each in wanted] for run in runs])
    means = np.mean(found, axis=0)
    print_table(
        ["filmtrust", "ndcg", "ndcg of high ratings"],
        (
            [label, *(f"{mean:.4f}" for mean in row)]
            for label, row in zip(("with", "without"), means, strict=True)
        ),
    )


def ratings(data: Path) -> None:
    dataset, test = load(data, "filmtrust")
    training = Training.of(dataset, RecommendSettings())
    known = training.activity.ratings
    means, predicted = Ratings.fit(known).predict(known)
    has_rated = np.diff(known.indptr)[:, None] > 0
    rows = [
        [label, _rmse(np.where(has_rated, guesses, known.data.mean()), known, test)]
        for label, guesses in (("student's mean", means + 0 * predicted), ("mean-centred cf", predicted))
    ]
    rows.append(["biased MF", float(np.mean([_tuned_mf_rmse(training, test, seed) for seed in SEEDS]))])
    print_table(["filmtrust", "RMSE"], rows)


def _tuned_mf_rmse(training: Training, test: Events, seed: int) -> float:
    known, hidden = split(training.dataset.events, seed)
    past = training.with_events(known).activity.ratings
    errors = {
        (rank, penalty): _rmse(biased_mf(past, rank, penalty, seed), past, hidden)
        for rank, penalty in product(RANKS, PENALTIES)
    }
    rank, penalty = min(errors, key=errors.__getitem__)
    whole = training.activity.ratings
    return _rmse(biased_mf(whole, rank, penalty, seed), whole, test)


def biased_mf(known: csr_array, rank: int, penalty: float, seed: int) -> Scores:
    """Return mean + b(u) + b(r) + p(u)·q(r), by alternating least squares. Column 0 of a side holds its biases."""
    mean = known.data.mean()
    ridge = np.diag([BIAS_PENALTY, *[penalty] * rank])
    random = np.random.default_rng(seed)
    p, q = (0.1 * random.standard_normal((size, rank + 1)) for size in known.shape)
    for own, other, matrix in [(p, q, known), (q, p, known.T.tocsr())] * SWEEPS:
        inputs = np.column_stack([np.ones(len(other)), other[:, 1:]])
        rated = matrix.copy()
        rated.data[:] = 1
        left = matrix.copy()
        left.data -= mean + other[matrix.indices, 0]
        systems = rated @ (inputs[:, :, None] * inputs[:, None, :]).reshape(len(other), -1)
        own[:] = np.linalg.solve(systems.reshape(-1, *ridge.shape) + ridge, (left @ inputs)[..., None])[
            ..., 0
        ]
    return np.asarray(mean + p[:, :1] + q[:, 0] + p[:, 1:] @ q[:, 1:].T, np.float32)


def _rmse(guesses: Scores, known: csr_array, test: Events) -> float:
    clipped = np.clip(guesses[test.student, test.resource], known.data.min(), known.data.max())
    return float(np.sqrt(np.mean((clipped - test.rating) ** 2)))


if __name__ == "__main__":
    main(__doc__, {part.__name__: part for part in (parts, multiplier, ratings)})
