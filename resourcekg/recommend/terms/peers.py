"""Collaborative filtering over similar students: the plain form, and the mean-centred form for ratings."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from resourcekg.language import Language, Phrase
from resourcekg.recommend.batch import Batch, Part
from resourcekg.recommend.matrices import Indices, Scores, indicator, largest_per_row, unit_rows
from resourcekg.recommend.training import Training

MAX_PEERS = 10_000  # students are compared with this many at most, so the work grows linearly with a class
NEIGHBOURS = 100
DOUBT = 0.3  # keeps one faintly similar rater from deciding a prediction

PEERS = Phrase(
    "协同：学习记录与你相近的同学看过", "Collaborative: students with a record like yours viewed it"
)


def _most_active(matrix: csr_array) -> csr_array:
    activity = np.diff(matrix.indptr)
    return matrix[np.argsort(-activity, kind="stable")[: min(MAX_PEERS, np.count_nonzero(activity))]]


def _centred(ratings: csr_array) -> tuple[Scores, csr_array]:
    counts = np.diff(ratings.indptr)
    means = (ratings.sum(axis=1) / np.maximum(counts, 1)).astype(np.float32)
    centred = ratings.copy()
    centred.data -= np.repeat(means, counts)
    return means, centred


@dataclass(frozen=True, eq=False)
class UserCF:
    """The baseline: Σ sim(u,v) over the nearest students v who used the resource."""

    peers: csr_array
    unit_peers: csr_array  # resources × peers

    @classmethod
    def fit(cls, training: Training) -> Self:
        peers = _most_active(training.baskets)
        return cls(peers, unit_rows(peers).T.tocsr())

    def parts(self, batch: Batch) -> list[Part]:
        def reasons(rows: Indices, _: Indices, language: Language) -> list[str]:
            return [PEERS.say(language)] * len(rows)

        similarity = largest_per_row(indicator(batch.activity.taste) @ self.unit_peers, NEIGHBOURS)
        return [Part(batch.relative((similarity @ self.peers).toarray()), reasons)]


@dataclass(frozen=True, eq=False)
class Ratings:
    deviations: csr_array  # peers × resources: s(v,r) − mean(v)
    unit_peers: csr_array  # resources × peers

    @classmethod
    def fit(cls, ratings: csr_array) -> Self:
        _, deviations = _centred(_most_active(ratings))
        return cls(deviations, unit_rows(deviations).T.tocsr())

    def predict(self, ratings: csr_array) -> tuple[Scores, Scores]:
        """Return each student's mean, and cf(u,r) = mean(u) + Σ sim(u,v)·(s(v,r) − mean(v)) / (Σ |sim(u,v)| + DOUBT).

        sim is the cosine of centred ratings; the sums run over the similar students v who rated r.
        """
        means, centred = _centred(ratings)
        similarity = (unit_rows(centred) @ self.unit_peers).maximum(0)
        rated = self.deviations.copy()
        rated.data[:] = 1
        pull = (similarity @ self.deviations).toarray()
        evidence = (similarity @ rated).toarray()
        return means[:, None], means[:, None] + pull / (evidence + DOUBT)
