"""Each element as a direction among passage vectors, learnt from the library's passages."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from resourcekg.scoring.formula import Floats


def unit(vectors: Floats, axis: int) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=axis, keepdims=True), 1e-9)
    return scaled


@dataclass(frozen=True)
class Directions:
    vectors: Floats
    """Features × elements."""
    held_out: Floats
    """Each library passage's product with the vectors as they would be without that passage."""

    @classmethod
    def learn(cls, passages: Floats | csr_array, targets: Floats, shrinkage: float) -> Self:
        """Ridge regression: what sets an element's examples apart from all the other passages."""
        products = passages @ passages.T
        products = products.toarray() if isinstance(products, csr_array) else products
        inverse = np.linalg.inv(products + shrinkage * np.eye(len(targets)))
        centred = targets - targets.mean(axis=0)
        shares = inverse @ centred
        return cls(passages.T @ shares, centred - shares / np.diag(inverse)[:, None])

    @classmethod
    def given(cls, passages: Floats | csr_array, vectors: Floats) -> Self:
        return cls(vectors, passages @ vectors)

    def unit(self) -> Self:
        """With vectors of length 1, products with unit vectors are cosines."""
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
