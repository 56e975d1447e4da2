"""Knowledge matching: how strongly two resources, or two knowledge points, belong together.

    M(i,j) = α·sim(i,j) + (1 − α)·asso(i,j),    α = 2·sigmoid(n/τ) − 1

`sim` is the cosine of the two items' columns in the student–item matrix and n the number of students they
share. `asso` is their Apriori association over all baskets: each student is a basket, and so is each concept.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, vstack
from scipy.special import expit

Floats = NDArray[np.float64]

TAU = 5.0  # five shared students give similarity about half of the say
BLOCK_CELLS = 2_000_000  # pairs held in memory at once
HUB_ITEMS = 2_000  # a concept on more items than this says nothing about any one pair


def association(together: Floats, first: Floats, second: Floats, baskets: int) -> Floats:
    """The mean of the two confidences where lift is over 1, from counts of baskets."""
    lift_over_one = together * baskets > first * second
    return np.where(lift_over_one, (together / first + together / second) / 2, 0.0)


def matching(similarity: Floats, associated: Floats, shared_students: Floats) -> Floats:
    alpha: Floats = 2 * expit(shared_students / TAU) - 1
    return alpha * similarity + (1 - alpha) * associated


def pair_associations(baskets: csr_matrix, min_support: float) -> csr_matrix:
    """`asso` of each pair of items that lies in at least the share `min_support` of the baskets."""
    held = _held(baskets)
    counts = _column_sums(held)
    pairs = (held.T @ held).tocoo()
    frequent = (pairs.row != pairs.col) & (pairs.data / held.shape[0] >= min_support)
    i, j = pairs.row[frequent], pairs.col[frequent]
    values = association(pairs.data[frequent], counts[i], counts[j], held.shape[0])
    associations = csr_matrix((values, (i, j)), shape=pairs.shape)
    associations.eliminate_zeros()
    return associations


def knowledge_matching(baskets: csr_matrix, concepts: csr_matrix, *, neighbours: int = 20) -> csr_matrix:
    """M from students × items and concepts × items. A pair stays if it is among either item's best."""
    items = baskets.shape[1]
    opened, tagged = _held(baskets), _held(concepts)
    everything = vstack([opened, tagged], format="csr")
    basket_count = int(np.count_nonzero(everything.getnnz(axis=1)))
    counts = _column_sums(everything)
    specific = tagged[tagged.getnnz(axis=1) <= HUB_ITEMS]
    weights = csr_matrix(baskets, dtype=np.float64).maximum(0)
    lengths = np.sqrt(_column_sums(weights.power(2)))
    unit = weights.multiply(1 / np.where(lengths > 0, lengths, 1)).tocsr()
    # Shared students are the real part and shared concepts the imaginary part: one product counts both.
    left = vstack([opened, specific * 1j]).T.tocsr()
    right = vstack([opened, specific], format="csr", dtype=np.complex128)
    unit_by_item = unit.T.tocsr()

    best = [csr_matrix((0, items))]
    for start, stop in _blocks(np.minimum(abs(left) @ right.getnnz(axis=1), items)):
        shared = left[start:stop] @ right
        shared.sort_indices()
        cosines = unit_by_item[start:stop] @ unit
        cosines.sort_indices()
        i, j = np.repeat(np.arange(start, stop), np.diff(shared.indptr)), shared.indices
        students = shared.data.real
        similarity = np.zeros(shared.nnz)
        similarity[students > 0] = cosines.data
        associated = association(students + shared.data.imag, counts[i], counts[j], basket_count)
        values = np.where(i == j, 0.0, matching(similarity, associated, students))
        best.append(_best_of_rows(csr_matrix((values, j, shared.indptr), shared.shape), start, neighbours))
    kept = vstack(best, format="csr")
    return kept.maximum(kept.T).tocsr()


def _held(baskets: csr_matrix) -> csr_matrix:
    return csr_matrix(baskets > 0, dtype=np.float64)


def _column_sums(matrix: csr_matrix) -> Floats:
    return np.asarray(matrix.sum(axis=0), dtype=np.float64).ravel()


def _blocks(pairs_per_item: Floats) -> list[tuple[int, int]]:
    """Runs of items that have about BLOCK_CELLS pairs between them."""
    block = np.cumsum(pairs_per_item) // BLOCK_CELLS
    starts = np.flatnonzero(np.diff(block, prepend=-1)).tolist()
    return list(zip(starts, [*starts[1:], len(block)], strict=False))


def _best_of_rows(block: csr_matrix, first_item: int, neighbours: int) -> csr_matrix:
    """Ties go to the nearest items, so that no one item becomes the neighbour of all its equals."""
    for row in np.flatnonzero(np.diff(block.indptr) > neighbours):
        cells = slice(block.indptr[row], block.indptr[row + 1])
        values = block.data[cells]
        cut = np.partition(values, -neighbours)[-neighbours]
        tied = np.flatnonzero(values == cut)
        distance = np.abs(block.indices[cells][tied] - (first_item + row))
        places_left = neighbours - np.count_nonzero(values > cut)
        values[values < cut] = 0
        values[tied[np.argsort(distance, kind="stable")[places_left:]]] = 0
    block.eliminate_zeros()
    return block.copy()  # lets go of the block's full-size arrays
