"""Choosing the mix on the user's own log: hide its end, and keep the changes that clearly find more of it."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from resourcekg.recommend.batch import Batch, batches, total
from resourcekg.recommend.holdout import Floats, relevant, split
from resourcekg.recommend.hybrid import Hybrid
from resourcekg.recommend.matrices import Indices, Scores
from resourcekg.recommend.settings import Mix
from resourcekg.recommend.terms.collaborative import Collaborative
from resourcekg.recommend.terms.factors import Factors
from resourcekg.recommend.training import Training

CHOICES: dict[str, tuple[float, ...]] = {
    "discount": (0, 0.1, 0.2),
    "ahead": (0, 1, 4, 16, 64),
    "recent": (0, 0.25, 1, 4, 16),
    "factors": (0, 1, 3, 6),
    "patterns": (0, 0.1, 0.2, 0.4, 0.8),
    "friends": (0, 0.1, 0.25, 0.5, 1),
    "alpha": (0.02, 0.05, 0.1, 0.3, 0.8, 2.4),  # never 0: content and graph carry unopened resources
    "gamma": (0.02, 0.05, 0.1, 0.3, 0.8),
    "beta": (0.05, 0.2, 0.8),
}
MIN_STUDENTS = 15
SMALL_CLASS = 500  # below it, a change must gain two standard errors, and not half of one
MAX_STUDENTS = 3_000
MAX_CELLS = 20_000_000  # students × resources scored
MAX_TARGETS = 20_000  # hidden uses that are ranked
LIST_LENGTH = 20
AUC_WEIGHT = 0.2
CONTENDERS = 200
BYSTANDERS = 100
ROUNDS = 2

Summands = dict[object, Scores]
"""By name; the clicks, which are tried in several forms, by their discount."""


def tuned(training: Training) -> Training:
    """Return the training with its best mix. Weights set by hand stay."""
    trial = trial_of(training)
    if trial is None:
        return training
    by_hand = training.settings.by_hand
    mix = best_mix(trial, training.mix, fixed=by_hand)
    scale = 1 if by_hand else mix.alpha + mix.beta + mix.gamma
    mix = replace(mix, alpha=mix.alpha / scale, beta=mix.beta / scale, gamma=mix.gamma / scale)
    return replace(training, mix=mix)


def trial_of(training: Training) -> "Trial | None":
    """Return the hidden part of the log with every summand's scores, or None if too few students are in it."""
    known, hidden = split(training.dataset.events, training.seed)
    past = training.with_events(known)
    targets = relevant(past, hidden)
    students = np.intersect1d(np.flatnonzero(np.diff(targets.indptr)), known.student)
    if len(students) < MIN_STUDENTS:
        return None
    affordable = min(MAX_STUDENTS, MAX_CELLS // targets.shape[1])
    students = np.random.default_rng(training.seed).permutation(students)[: max(MIN_STUDENTS, affordable)]
    within_budget = np.count_nonzero(np.cumsum(np.diff(targets.indptr)[students]) <= MAX_TARGETS)
    return Trial.of(past, students[: max(MIN_STUDENTS, int(within_budget))], targets)


def best_mix(trial: "Trial", mix: Mix, fixed: Container[str]) -> Mix:
    """Return the mix after trying each weight's choices in turn. A change must gain clearly."""
    merit = trial.merit(mix)
    errors = 2 if len(merit) < SMALL_CLASS else 0.5
    for name in [name for name in CHOICES if name not in fixed] * ROUNDS:
        for value in CHOICES[name]:
            changed = replace(mix, **{name: value})
            gain = trial.merit(changed) - merit
            if gain.mean() > errors * gain.std() / np.sqrt(len(gain)):
                mix = changed
                merit = merit + gain
    return mix


@dataclass(frozen=True, eq=False)
class Trial:
    """Every summand's scores, kept for the hidden uses and for a shortlist of each student's other candidates.

    The shortlist holds the strongest contenders, and a few bystanders that stand for all the rest.
    """

    shortlist: Summands  # students × shortlist, by summand
    stands_for: Scores  # students × shortlist
    targets: Summands  # one value per hidden use, by summand
    owners: Indices  # the student of each hidden use

    @classmethod
    def of(cls, past: Training, students: Indices, hidden: csr_array) -> Self:
        model = Hybrid.fit(past)
        cf = model.collaborative
        assert isinstance(cf, Collaborative)
        factors = Factors.fit(past.baskets, past.seed)
        random = np.random.default_rng(past.seed)
        states = past.dataset.states(students)
        shortlists = []
        targets = []
        stands_for = []
        owners = []
        first = 0
        for batch in batches(states, past.catalogue, past.settings.interest, past.best_rating):
            summands = _summands(model, cf, factors, batch)
            wanted = hidden[students[first : first + len(batch.students)]].toarray() > 0
            others = batch.candidates & ~wanted
            strength = np.where(others, np.maximum.reduce(list(summands.values())), -np.inf)
            order = np.argsort(-strength, axis=1)
            rest = order[:, CONTENDERS:]
            drawn = random.permuted(rest, axis=1)[:, :BYSTANDERS]
            columns = np.hstack([order[:, :CONTENDERS], drawn])
            weights = np.take_along_axis(others, columns, axis=1).astype(np.float32)
            weights[:, CONTENDERS:] *= max(1, rest.shape[1] / BYSTANDERS)
            shortlists.append({name: np.take_along_axis(s, columns, axis=1) for name, s in summands.items()})
            targets.append({name: scores[wanted] for name, scores in summands.items()})
            stands_for.append(weights)
            owners.append(first + np.nonzero(wanted)[0])
            first += len(batch.students)
        return cls(_joined(shortlists), np.vstack(stands_for), _joined(targets), np.concatenate(owners))

    def merit(self, mix: Mix, auc_weight: float = AUC_WEIGHT) -> Floats:
        """Return each student's NDCG plus a share of their AUC."""
        found = _blend(self.targets, mix)
        others = _blend(self.shortlist, mix)[self.owners]
        stands_for = self.stands_for[self.owners]
        beaten_by = np.einsum("ij,ij->i", others >= found[:, None], stands_for)
        order = np.lexsort((-found, self.owners))
        among_targets = np.arange(len(order)) - np.searchsorted(self.owners, self.owners)
        place = beaten_by[order] + among_targets
        gained = np.bincount(self.owners, _gain_at(place))
        ideal = np.bincount(self.owners, _gain_at(among_targets))
        auc = np.bincount(self.owners, 1 - beaten_by / np.maximum(stands_for.sum(axis=1), 1))
        merit: Floats = gained / ideal + auc_weight * auc / np.bincount(self.owners)
        return merit


def _gain_at(places: Indices) -> Floats:
    return np.where(places < LIST_LENGTH, 1 / np.log2(places + 2), 0)


def _summands(model: Hybrid, cf: Collaborative, factors: Factors, batch: Batch) -> Summands:
    summands: Summands = {}
    for discount in CHOICES["discount"]:
        summands[discount] = replace(cf, mix=replace(cf.mix, discount=discount)).click_part(batch).scores
    return summands | {
        "content": total(model.content.parts(batch)),
        "patterns": cf.patterns.part(batch).scores,
        "factors": factors.part(batch).scores,
        "friends": cf.friends.part(batch).scores,
        "recent": cf.recent.part(batch).scores,
        "neighbours": model.graph.part(batch, total(cf.parts(batch))).scores,
        "ahead": model.graph.ahead.part(batch).scores,
    }


def _blend(summands: Summands, mix: Mix) -> Scores:
    cf = mix.cf(
        clicks=summands[mix.discount],
        patterns=summands["patterns"],
        factors=summands["factors"],
        friends=summands["friends"],
        recent=summands["recent"],
    )
    graph = mix.graph(neighbours=summands["neighbours"], ahead=summands["ahead"])
    score = mix.score(content=summands["content"], cf=_weighted_sum(cf), graph=_weighted_sum(graph))
    return _weighted_sum(score)


def _weighted_sum(terms: list[tuple[float, Scores]]) -> Scores:
    return np.asarray(sum(weight * scores for weight, scores in terms), np.float32)


def _joined(pieces: list[Summands]) -> Summands:
    return {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}
