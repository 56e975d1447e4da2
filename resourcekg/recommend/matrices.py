"""Row-wise matrix operations.

Scoring uses sparse products only. They treat each row alone, so a score never depends on the rest of its
batch, as it would in the last digit with a dense product.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, vstack

Scores = NDArray[np.float32]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

BLOCK_CELLS = 1_000_000  # dense cells held at once
EXACT_ROWS = 5_000
HOLDERS = 50


def blocks(rows: int, width: int) -> Iterator[slice]:
    step = max(1, BLOCK_CELLS // max(width, 1))
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))


def indicator(matrix: csr_array) -> csr_array:
    """Return 1 where a value is positive."""
    return csr_array(matrix > 0, dtype=np.float32)


def divide_rows(matrix: csr_array, divisors: Scores) -> csr_array:
    divided = csr_array(diags_array(1 / np.where(divisors > 0, divisors, 1)) @ matrix, dtype=np.float32)
    divided.sort_indices()
    return divided


def unit_rows(matrix: csr_array) -> csr_array:
    return divide_rows(matrix, np.sqrt(matrix.power(2).sum(axis=1)))


def weigh_by_rarity(matrix: csr_array) -> csr_array:
    """Multiply each column by its inverse document frequency."""
    rarity = np.log((1 + matrix.shape[0]) / (0.5 + indicator(matrix).sum(axis=0)))
    weighted = csr_array(matrix, dtype=np.float32, copy=True)
    weighted.data *= rarity[weighted.indices]
    return weighted


def largest_per_row(matrix: csr_array, keep: int) -> csr_array:
    """Return each row's `keep` values of greatest size."""
    kept = csr_array(matrix, dtype=np.float32, copy=True)
    for row in np.flatnonzero(np.diff(kept.indptr) > keep):
        values = kept.data[kept.indptr[row] : kept.indptr[row + 1]]
        values[np.argpartition(np.abs(values), -keep)[:-keep]] = 0
    kept.eliminate_zeros()
    return kept.sorted_indices()


def nearest(left: csr_array, right: csr_array, keep: int) -> csr_array:
    """Return the largest products of each left row with the other right rows, never all held at once.

    Past EXACT_ROWS, a column counts only for the rows that it weighs most in, which keeps the work linear.
    """
    size = left.shape[0]
    columns = right.T.tocsr()
    if size > EXACT_ROWS:
        columns = largest_per_row(columns, HOLDERS)
    found = [csr_array((0, size), dtype=np.float32)]
    for block in blocks(size, min(size, EXACT_ROWS)):
        products = left[block] @ columns
        rows = np.repeat(np.arange(block.start, block.stop), np.diff(products.indptr))
        products.data[products.indices == rows] = 0
        found.append(largest_per_row(products, keep))
    return vstack(found, format="csr")


def strongest(matrix: csr_array) -> Indices:
    """Return the column of each row's greatest stored value, or -1 for an empty row."""
    sizes = np.diff(matrix.indptr)
    columns = np.full(len(sizes), -1, np.intp)
    if matrix.nnz:
        starts = matrix.indptr[:-1][sizes > 0]
        peaks = np.repeat(np.maximum.reduceat(matrix.data, starts), sizes[sizes > 0])
        at_peak = np.where(matrix.data == peaks, matrix.indices, matrix.shape[1])
        columns[sizes > 0] = np.minimum.reduceat(at_peak, starts)
    return columns


def top(scores: Scores, allowed: Mask, k: int) -> tuple[Indices, Indices, Indices]:
    """Return row, column and place (from 0) of each row's best k allowed cells. Ties go to the earlier column."""
    ranked = np.where(allowed, scores, -np.inf)
    if k < ranked.shape[1]:
        allowed = allowed & (ranked >= np.partition(ranked, -k, axis=1)[:, [-k]])
    rows, columns = np.nonzero(allowed)
    order, places = rank_within(rows, ranked[rows, columns])
    is_listed = places < k
    best = order[is_listed]
    return rows[best], columns[best], places[is_listed]


def rank_within(groups: Indices, values: NDArray[np.floating]) -> tuple[Indices, Indices]:
    """Return the order by group and falling value, and each ordered entry's place in its group."""
    # One integer key sorts several times faster than two. A float's bits rise with it, but for the sign.
    bits = (-values + 0.0).astype(np.float32).view(np.int32)
    rising = np.where(bits < 0, bits ^ 0x7FFFFFFF, bits)
    order = np.argsort((groups.astype(np.int64) << 32) + rising, kind="stable")
    sizes = np.bincount(groups)
    return order, np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)


@dataclass(frozen=True, eq=False)
class Influence:
    """weights[j, r] is how much a taste for resource j speaks for resource r."""

    weights: csr_array

    @cached_property
    def by_target(self) -> csr_array:
        return self.weights.T.tocsr()

    def spread(self, taste: csr_array) -> Scores:
        scores: Scores = (taste @ self.weights).toarray()
        return scores

    def sources(self, taste: csr_array, rows: Indices, resources: Indices) -> Indices:
        """For each pair of student and resource, the used resource that added most to its score."""
        return heaviest(self.by_target, resources, taste.toarray(), rows)


def heaviest(weights: csr_array, resources: Indices, appeal: Scores, rows: Indices) -> Indices:
    """For each pair, return the k with the greatest weights[resource, k]·appeal[row, k]; -1 if none is positive."""
    found = np.full(len(rows), -1, np.intp)
    for cell, (row, resource) in enumerate(zip(rows, resources, strict=True)):
        own = slice(weights.indptr[resource], weights.indptr[resource + 1])
        columns = weights.indices[own]
        summands = weights.data[own] * appeal[row][columns]
        if len(summands) and summands[best := summands.argmax()] > 0:
            found[cell] = columns[best]
    return found
