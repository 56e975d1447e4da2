"""The low-rank part of cf: broad patterns of taste, which also order resources that few students share.

    patterns(u,·) = taste(u,·) · D^−½ V Vᵀ D^½

V holds the leading singular vectors of the degree-normalised baskets, and D the resources' audiences.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from resourcekg.language import Language, Phrase
from resourcekg.recommend.batch import Batch, Part
from resourcekg.recommend.matrices import Indices, Scores, divide_rows, strongest

RANK = 32
MEMBERS_PER_PATTERN = 10  # a pattern takes this many students, and as many resources
POWER_STEPS = 8

SAME_READERS = Phrase(
    "协同：它与{source}吸引同一类同学", "Collaborative: it draws the same kind of student as {source}"
)


@dataclass(frozen=True, eq=False)
class Patterns:
    into: Scores  # resources × rank
    out_of: Scores  # resources × rank

    @classmethod
    def fit(cls, baskets: csr_array, seed: int = 0) -> Self:
        sizes = baskets.sum(axis=1)
        audiences = baskets.sum(axis=0)
        rank = affordable_rank(baskets, RANK)
        root = np.sqrt(np.maximum(audiences, 1))
        normalised = divide_rows(divide_rows(baskets, np.sqrt(sizes)).T.tocsr(), root)
        vectors = _leading_vectors(normalised, rank, seed) * (audiences > 0)[:, None]
        return cls(vectors / root[:, None], vectors * root[:, None])

    def part(self, batch: Batch) -> Part:
        taste = batch.activity.taste

        def reasons(rows: Indices, resources: Indices, language: Language) -> list[str]:
            summands = taste[rows]
            targets = np.repeat(resources, np.diff(summands.indptr))
            summands.data *= (self.into[summands.indices] * self.out_of[targets]).sum(axis=1)
            return readers_reasons(batch, rows, strongest(summands), language)

        # One product per student, so that no score depends on the rest of the batch.
        scores = np.stack([self.out_of @ leaning for leaning in taste @ self.into])
        return Part(batch.relative(scores, convincing=0.01), reasons)


def readers_reasons(batch: Batch, rows: Indices, sources: Indices, language: Language) -> list[str]:
    return batch.citing(SAME_READERS, rows, sources, language)


def affordable_rank(baskets: csr_array, most: int) -> int:
    members = min(np.count_nonzero(baskets.sum(axis=axis)) for axis in (0, 1))
    return min(most, int(members) // MEMBERS_PER_PATTERN)


def _leading_vectors(matrix: csr_array, rank: int, seed: int) -> Scores:
    """Return the left singular vectors, by subspace iteration from a seeded start."""
    if not rank:
        return np.zeros((matrix.shape[0], 0), np.float32)
    basis = np.random.default_rng(seed).standard_normal((matrix.shape[0], 2 * rank), np.float32)
    for _ in range(POWER_STEPS):
        basis = np.linalg.qr(matrix @ (matrix.T @ basis)).Q
    projected = matrix.T @ basis
    rotation = np.linalg.eigh(projected.T @ projected).eigenvectors[:, -rank:]
    return np.asarray(basis @ rotation, np.float32)
