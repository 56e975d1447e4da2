"""The part of cf that serves a large, thinly used catalogue: weighted matrix factorisation, by alternating least squares:

    minimise Σ c(u,r)·(x(u,r) − p(u)·q(r))² + λ·(Σ|p|² + Σ|q|²),    c = 1 + confidence·x

The confidence and λ follow from the log's density, so one rule suits a class and a whole platform.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from resourcekg.language import Language
from resourcekg.recommend.batch import Batch, Part
from resourcekg.recommend.matrices import Indices, Scores
from resourcekg.recommend.terms.patterns import affordable_rank, readers_reasons

RANK = 128
SWEEPS = 8
GRADIENT_STEPS = 2
USED_SHARE = 0.3
"""The weight of all used cells together, beside 1 for the unused."""
NOISE_SHARE = 0.45
"""λ, as a share of the largest singular value that random use would give."""
DISCOUNT = 0.2
"""A score is divided by the audience to this power: so strong a penalty would leave mostly the popular."""
_CELLS_AT_ONCE = 4096


@dataclass(frozen=True, eq=False)
class Factors:
    columns: Scores  # q, resources × rank
    base: Scores  # qᵀq + λ·I
    confidence: float
    discounts: Scores  # by resource

    @classmethod
    def fit(cls, matrix: csr_array, seed: int = 0) -> Self:
        rank = affordable_rank(matrix, RANK)
        filled = max(matrix.nnz, 1)
        height = max(1, int(np.count_nonzero(matrix.sum(axis=1))))
        width = max(1, int(np.count_nonzero(matrix.sum(axis=0))))
        confidence = float(USED_SHARE * height * width / filled)
        penalty = NOISE_SHARE * confidence * (np.sqrt(filled / height) + np.sqrt(filled / width))
        ridge = np.float32(penalty) * np.eye(rank, dtype=np.float32)
        transposed = matrix.T.tocsr()
        rows = np.zeros((matrix.shape[0], rank), np.float32)
        columns = 0.1 * np.random.default_rng(seed).standard_normal((matrix.shape[1], rank), np.float32)
        columns[np.diff(transposed.indptr) == 0] = 0
        for _ in range(SWEEPS):
            _improve(rows, columns, matrix, confidence, ridge)
            _improve(columns, rows, transposed, confidence, ridge)
        discounts = np.maximum(matrix.sum(axis=0), 1) ** -DISCOUNT
        return cls(columns, columns.T @ columns + ridge, confidence, discounts)

    @cached_property
    def _solved(self) -> Scores:
        """Return q·base⁻¹."""
        return np.ascontiguousarray(np.linalg.solve(self.base, self.columns.T).T)

    def part(self, batch: Batch) -> Part:
        taste = batch.activity.taste
        histories = [(taste.indices[a:b], taste.data[a:b]) for a, b in pairwise(taste.indptr)]
        pulls = [self.pulls(*history) for history in histories]

        def reasons(rows: Indices, resources: Indices, language: Language) -> list[str]:
            sources = [
                histories[row][0][np.argmax(pulls[row] @ self.columns[resource])]
                for row, resource in zip(rows, resources, strict=True)
            ]
            return readers_reasons(batch, rows, np.array(sources, np.intp), language)

        scores = np.stack([self.columns @ own.sum(axis=0) for own in pulls]) * self.discounts
        return Part(batch.relative(scores, convincing=0.01), reasons)

    def pulls(self, used: Indices, taste: Scores) -> Scores:
        """Return used × rank: what each used resource adds to the exact p of a student, who may be a new one."""
        vectors = self.columns[used]
        strengths = taste * len(used) / max(np.abs(taste).sum(), 1e-30)
        extra = self.confidence * np.abs(strengths)[:, None]
        if len(used) < len(self.base):
            # The same answer from a system of one row per use, which is the smaller.
            solved = self._solved[used]
            system = np.eye(len(used), dtype=np.float32) + solved @ (extra * vectors).T
            directions = np.linalg.inv(system) @ solved
        else:
            directions = np.linalg.solve(self.base + vectors.T @ (extra * vectors), vectors.T).T
        return np.asarray(np.sign(strengths)[:, None] * (1 + extra) * directions, np.float32)


def _improve(own: Scores, other: Scores, matrix: csr_array, confidence: float, ridge: Scores) -> None:
    """A few conjugate-gradient steps on every row's least-squares problem at once."""
    base = other.T @ other + ridge
    owners = np.repeat(np.arange(len(own)), np.diff(matrix.indptr))
    weighted = matrix.copy()

    def times_system(vectors: Scores) -> Scores:
        for start in range(0, matrix.nnz, _CELLS_AT_ONCE):
            cells = slice(start, start + _CELLS_AT_ONCE)
            weighted.data[cells] = np.vecdot(vectors[owners[cells]], other[matrix.indices[cells]])
        return vectors @ base + confidence * (weighted @ other)

    residual = (1 + confidence) * (matrix @ other) - times_system(own)
    direction = residual.copy()
    size = np.vecdot(residual, residual)
    for _ in range(GRADIENT_STEPS):
        image = times_system(direction)
        step = (size / np.maximum(np.vecdot(direction, image), 1e-20))[:, None]
        own += step * direction
        residual -= step * image
        before = size
        size = np.vecdot(residual, residual)
        direction = residual + (size / np.maximum(before, 1e-20))[:, None] * direction
