"""cf for clicks: a ridge regression of each resource's use on the use of all the others (EASE).

    B = I − P / diag(P),    P = (XᵀX + diag(λ))⁻¹,    λ(j) = 30 + 6·students(j)

The penalty grows with a resource's audience, which spares tuning it to the size of the class.
"""

import numpy as np
from scipy.sparse import csr_array, vstack

from resourcekg.recommend.matrices import Scores, blocks, divide_rows, largest_per_row

BASE_PENALTY = 30
PENALTY_PER_STUDENT = 6
EXACT_RESOURCES = 5_000  # the inverse is dense, so it covers only this many of the most used resources
NEIGHBOURS = 300


def click_weights(baskets: csr_array) -> csr_array:
    """B, resources × resources. A pair with a little-used end takes its first-order value XᵀX / (n + λ)."""
    size = baskets.shape[1]
    students = baskets.sum(axis=0)
    penalty = BASE_PENALTY + PENALTY_PER_STUDENT * students
    head = np.sort(np.argsort(-students, kind="stable")[: min(EXACT_RESOURCES, np.count_nonzero(students))])
    exact = _regress(baskets[:, head], penalty[head])
    by_resource = divide_rows(baskets.T.tocsr(), students + penalty)
    is_tail = np.ones(size, bool)
    is_tail[head] = False
    has_tail = students[is_tail].any()

    rows = [csr_array((0, size), dtype=np.float32)]
    for block in blocks(size, size):
        height = block.stop - block.start
        weights = (by_resource[block] @ baskets).toarray() if has_tail else np.zeros((height, size), "f4")
        inside = slice(*np.searchsorted(head, [block.start, block.stop]))
        weights[np.ix_(head[inside] - block.start, head)] = exact[inside]
        np.fill_diagonal(weights[:, block], 0)
        rows.append(largest_per_row(csr_array(weights), NEIGHBOURS))
    return vstack(rows, format="csr")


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
