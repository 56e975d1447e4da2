"""cf for clicks: a ridge regression of each resource's use on the use of all the others (EASE).

    B = I − P / diag(P),    P = (XᵀX + diag(λ))⁻¹,    λ(j) = a + b·students(j)

The penalty grows with a resource's audience, so one choice of a and b suits any size of class.
"""

import numpy as np
from scipy.sparse import csr_array, vstack

from resourcekg.recommend.matrices import Scores, blocks, divide_rows, largest_per_row

EXACT_RESOURCES = 5_000  # the inverse is dense, so it covers only this many of the most used resources
NEIGHBOURS = 800
PENALTY = 30  # a
PENALTY_PER_STUDENT = 6  # b
SHARPNESS = 30


def click_weights(baskets: csr_array) -> csr_array:
    """B, resources × resources. A pair with a little-used end takes its first-order value XᵀX / (n + λ)."""
    size = baskets.shape[1]
    students = baskets.sum(axis=0)
    penalty = PENALTY + PENALTY_PER_STUDENT * students
    head = np.sort(np.argsort(-students, kind="stable")[: min(EXACT_RESOURCES, np.count_nonzero(students))])
    exact = _regress(baskets[:, head], penalty[head])
    np.fill_diagonal(exact, 0)
    by_resource = divide_rows(baskets.T.tocsr(), students + penalty)
    is_head = np.zeros(size, bool)
    is_head[head] = True
    has_tail = students[~is_head].any()

    rows = [csr_array((0, size), dtype=np.float32)]
    for block in blocks(size, min(size, EXACT_RESOURCES)):
        shape = (block.stop - block.start, size)
        inside = slice(*np.searchsorted(head, [block.start, block.stop]))
        best = largest_per_row(csr_array(exact[inside]), NEIGHBOURS).tocoo()
        weights = csr_array((best.data, (head[inside][best.row] - block.start, head[best.col])), shape=shape)
        if has_tail:
            pairs = (by_resource[block] @ baskets).tocoo()
            source = block.start + pairs.row
            pairs.data *= (source != pairs.col) & ~(is_head[source] & is_head[pairs.col])
            weights = largest_per_row(weights + pairs.tocsr(), NEIGHBOURS)
        rows.append(weights)
    return vstack(rows, format="csr")


def sharpened(weights: csr_array) -> csr_array:
    """Return B + SHARPNESS·max(B, 0)². A penalty that quiets chance pairs also shrinks true ones, such as sequels."""
    raised = weights.copy()
    raised.data += SHARPNESS * np.maximum(raised.data, 0) ** 2
    return raised


def _regress(baskets: csr_array, penalty: Scores) -> Scores:
    from scipy.linalg import inv

    together = (baskets.T @ baskets).toarray()
    never_together = together == 0
    together[np.diag_indices_from(together)] += penalty
    weights: Scores = inv(together, overwrite_a=True)
    weights /= -weights.diagonal()
    # A positive weight is reported as "students used both", so it must rest on at least one who did.
    weights[never_together & (weights > 0)] = 0
    return weights
