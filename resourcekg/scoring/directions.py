"""Each element as a direction among passage vectors, learnt from the library's passages."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cholesky, lapack
from scipy.sparse import csr_array

from resourcekg.scoring.formula import Floats

Remember = Callable[[str, Callable[[], Floats]], Floats]
"""Gives the flat array that a function computes, from an earlier run if one had the same key."""


def unit(vectors: Floats, axis: int) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=axis, keepdims=True), 1e-9)
    return scaled


def _inverse(products: Floats, shrinkage: float) -> Floats:
    products[np.diag_indices_from(products)] += shrinkage
    lower, _ = lapack.dpotri(cholesky(products.T, lower=True, overwrite_a=True), lower=True, overwrite_c=True)
    return lower + np.tril(lower, -1).T


def _key(passages: csr_array, targets: Floats, shrinkage: float) -> str:
    """Return a digest of a regression. Empty columns, which a new keyword or decision adds, do not count."""
    is_used = np.bincount(passages.indices) > 0
    columns = np.cumsum(is_used)[passages.indices]
    digest = hashlib.sha256(f"ridge {shrinkage} {targets.shape}".encode())
    for numbers in (passages.data, columns, passages.indptr, targets):
        digest.update(numbers.tobytes())
    return digest.hexdigest()[:32]


@dataclass(frozen=True)
class Directions:
    vectors: Floats
    """Features × elements."""
    held_out: Floats
    """Each library passage's product with the vectors as they would be without that passage."""

    @classmethod
    def learn(
        cls, passages: Floats | csr_array, targets: Floats, shrinkage: float, remember: Remember | None = None
    ) -> Self:
        """Return, by ridge regression, what sets an element's examples apart from all the other passages."""
        centred = targets - targets.mean(axis=0)
        if isinstance(passages, np.ndarray) and passages.shape[0] > passages.shape[1]:
            spread = passages @ _inverse(passages.T @ passages, shrinkage)
            vectors = spread.T @ centred
            leverage = (spread * passages).sum(axis=1)
            return cls(vectors, centred - (centred - passages @ vectors) / (1 - leverage)[:, None])

        def solve() -> Floats:
            products = passages @ passages.T
            inverse = _inverse(products.toarray() if isinstance(products, csr_array) else products, shrinkage)
            return np.c_[inverse @ centred, np.diag(inverse)].ravel()

        if remember is None or isinstance(passages, np.ndarray):
            solved = solve()
        else:
            key = _key(passages, centred, shrinkage)
            solved = remember(key, solve)
        shares, diagonal = np.split(solved.reshape(len(centred), -1), [-1], axis=1)
        return cls(passages.T @ shares, centred - shares / diagonal)

    @classmethod
    def given(cls, passages: Floats | csr_array, vectors: Floats) -> Self:
        return cls(vectors, passages @ vectors)

    def unit(self) -> Self:
        """Return them at length 1, so that products with unit vectors are cosines."""
        lengths = np.maximum(np.linalg.norm(self.vectors, axis=0), 1e-9)
        return type(self)(self.vectors / lengths, self.held_out / lengths)

    def plus(self, other: Self, weight: float = 1.0) -> Self:
        return type(self)(self.vectors + weight * other.vectors, self.held_out + weight * other.held_out)


@dataclass(frozen=True)
class Scale:
    """Cosines in standard deviations above those of the library's passages that lack the element."""

    mean: Floats
    deviation: Floats

    @classmethod
    def of(cls, cosines: Floats, lacking: NDArray[np.bool_]) -> Self:
        count = np.maximum(lacking.sum(axis=0), 1)
        mean = (cosines * lacking).sum(axis=0) / count
        variance = ((cosines - mean) ** 2 * lacking).sum(axis=0) / count
        # Pooling with the other elements steadies an element whose words the library seldom uses.
        return cls(mean, np.sqrt((variance + variance.mean()) / 2) + 1e-6)

    def __call__(self, cosines: Floats) -> Floats:
        return (cosines - self.mean) / self.deviation
