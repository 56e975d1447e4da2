"""Knowledge matching: how strongly two resources, or two knowledge points, belong together.

    M(i,j) = α·sim(i,j) + (1 − α)·asso(i,j),    α = 2·sigmoid(n/τ) − 1

`sim` is the cosine of the two items' columns in the student–item matrix and n the number of students they
share. `asso` is their Apriori association over all baskets: each student is a basket, and so is each concept.
`resource_links` and `rule_baskets` give the graph as such matrices.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, triu, vstack
from scipy.special import expit

from resourcekg.graph.model import Edge, Graph, Node, node_id

Floats = NDArray[np.float64]

TAU = 5.0  # five shared students give similarity about half of the say
BLOCK_CELLS = 2_000_000  # pairs held in memory at once
HUB_ITEMS = 2_000  # a concept on more items than this says nothing about any one pair

CONCEPT_LABELS = frozenset(
    {"Element", "KnowledgePoint", "Work", "Author", "Person", "Event", "Chapter", "Entity"}
)


def association(together: Floats, first: Floats, second: Floats, baskets: int) -> Floats:
    """Return the mean of the two confidences where lift is over 1, from counts of baskets."""
    lift_over_one = together * baskets > first * second
    return np.where(lift_over_one, (together / first + together / second) / 2, 0.0)


def matching(similarity: Floats, associated: Floats, shared_students: Floats) -> Floats:
    alpha: Floats = 2 * expit(shared_students / TAU) - 1
    return alpha * similarity + (1 - alpha) * associated


def knowledge_matching(baskets: csr_matrix, concepts: csr_matrix, *, neighbours: int = 20) -> csr_matrix:
    """Return M from students × items and concepts × items. A pair stays if it is among either item's best."""
    items = baskets.shape[1]
    opened = _held(baskets)
    tagged = _held(concepts)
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
        i = np.repeat(np.arange(start, stop), np.diff(shared.indptr))
        j = shared.indices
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
    """Return runs of items that have about BLOCK_CELLS pairs between them."""
    block = np.cumsum(pairs_per_item) // BLOCK_CELLS
    starts = np.flatnonzero(np.diff(block, prepend=-1)).tolist()
    return list(zip(starts, [*starts[1:], len(block)], strict=False))


def _best_of_rows(block: csr_matrix, first_item: int, neighbours: int) -> csr_matrix:
    """Return each row's best cells. Ties go to the nearest items, lest one be the neighbour of all its equals."""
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


class Links(NamedTuple):
    """`matrix` is resources × entities; `direct` holds imported relations between two resources' rows."""

    matrix: csr_matrix
    entities: list[Node]
    direct: list[tuple[int, str, int]]
    carries_element: NDArray[np.bool_]


def resource_links(graph: Graph, resource_ids: Sequence[str]) -> Links:
    """Return each resource's elements, knowledge points, works, authors, chapter and imported entities."""
    rows = _positions(node_id("Resource", resource) for resource in resource_ids)
    weights: dict[tuple[str, str], float] = {}
    direct = []
    carries_element = np.zeros(len(resource_ids), bool)
    for edge in graph.edges:
        if edge.relation == "CARRIES" and edge.head in rows:
            carries_element[rows[edge.head]] = True
        if edge.relation == "RELATES_TO" and edge.head in rows and edge.tail in rows:
            direct.append((rows[edge.head], str(edge.properties.get("name", "")), rows[edge.tail]))
        for resource, entity in ((edge.head, edge.tail), (edge.tail, edge.head)):
            if resource in rows and graph.nodes[entity].label in CONCEPT_LABELS:
                # The teacher's word outweighs the score.
                weight = 1.0 if edge.properties.get("status") == "confirmed" else edge.weight
                weights[resource, entity] = max(weight, weights.get((resource, entity), 0.0))
    columns = _positions(sorted({entity for _, entity in weights}))
    cells = [(rows[resource], columns[entity], weight) for (resource, entity), weight in weights.items()]
    matrix = _matrix(cells, (len(resource_ids), len(columns)))
    return Links(matrix, [graph.nodes[entity] for entity in columns], direct, carries_element)


def rule_baskets(graph: Graph, over: Literal["students", "concepts"]) -> tuple[csr_matrix, list[str]]:
    """Return baskets and item names for `association_rules`: students' resource ids, or resources' concepts."""
    resources = _labelled(graph, "Resource")
    keys = [graph.nodes[resource].key for resource in resources]
    if over == "students":
        return _adjacency(graph, "USED", _labelled(graph, "Student"), resources), keys
    links = resource_links(graph, keys)
    return links.matrix, [entity.name for entity in links.entities]


def matching_edges(graph: Graph, passages: Sequence[Collection[str]] = ()) -> list[Edge]:
    """Return one MATCHES edge for each matched pair of resources and of knowledge points.

    `passages` are sets of nodes that stand close together in a text. They are baskets beside whole resources.
    """
    resources = _labelled(graph, "Resource")
    points = _labelled(graph, "KnowledgePoint")
    used, keys = rule_baskets(graph, "students")
    concepts = resource_links(graph, keys).matrix.T.tocsr()
    covers = _adjacency(graph, "COVERS", resources, points)
    columns = _positions(points)
    cells = [
        (row, columns[node], 1.0) for row, nodes in enumerate(passages) for node in nodes if node in columns
    ]
    together = vstack([covers, _matrix(cells, (len(passages), len(points)))], format="csr")
    return [
        *_matches(resources, knowledge_matching(used, concepts)),
        *_matches(points, knowledge_matching(used @ covers, together)),
    ]


def _matches(nodes: list[str], matrix: csr_matrix) -> Iterator[Edge]:
    pairs = triu(matrix, format="coo")
    for i, j, weight in zip(pairs.row.tolist(), pairs.col.tolist(), pairs.data.tolist(), strict=True):
        yield Edge(nodes[i], "MATCHES", nodes[j], round(weight, 6), "matching")


def _labelled(graph: Graph, label: str) -> list[str]:
    return sorted(node.id for node in graph.nodes.values() if node.label == label)


def _positions(ids: Iterable[str]) -> dict[str, int]:
    return {identifier: position for position, identifier in enumerate(ids)}


def _adjacency(graph: Graph, relation: str, heads: list[str], tails: list[str]) -> csr_matrix:
    rows = _positions(heads)
    columns = _positions(tails)
    cells = [
        (rows[edge.head], columns[edge.tail], edge.weight)
        for edge in graph.edges
        if edge.relation == relation
    ]
    return _matrix(cells, (len(rows), len(columns)))


def _matrix(cells: list[tuple[int, int, float]], shape: tuple[int, int]) -> csr_matrix:
    rows, columns, weights = np.array(cells, dtype=np.float64).reshape(-1, 3).T
    return csr_matrix((weights, (rows.astype(int), columns.astype(int))), shape=shape)
