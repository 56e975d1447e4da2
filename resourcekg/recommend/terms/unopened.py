"""cf for a resource that nobody has opened, by ridge regression from text and links to the cf of opened ones:

    unopened(u,r) = Σ W(r,o)·cf(u,o),    W = K(unopened, opened) · (K(opened, opened) + λ·I)⁻¹

K is the cosine of two resources' texts plus that of their links. Unlike a mean over neighbours, the regression
counts ten copies of one course about once, and gives little to a resource that is only faintly like any other.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from resourcekg.language import Language, Phrase
from resourcekg.recommend.batch import Batch, Part
from resourcekg.recommend.matrices import (
    EXACT_ROWS,
    Indices,
    Mask,
    Scores,
    blocks,
    divide_rows,
    indicator,
    largest_per_row,
    nearest,
    strongest,
    unit_rows,
)
from resourcekg.recommend.terms.content import text_vectors
from resourcekg.recommend.terms.graph import appeal_of, leading_neighbours
from resourcekg.recommend.training import Training

# These are fixed, since the log that tuning hides holds no use of unopened resources.
PENALTY = 2  # λ
WEIGHTS_KEPT = 500  # for each unopened resource
NEIGHBOURS = 100  # in a catalogue too large for the regression

LIKE = Phrase("内容：与{source}相近", "Content: similar to {source}")
LINKED = Phrase("内容：与{source}都关联“{entity}”", "Content: shares “{entity}” with {source}")


@dataclass(frozen=True, eq=False)
class Unopened:
    weights: csr_array  # W, resources × resources
    audiences: Scores  # at least 1

    @classmethod
    def fit(cls, training: Training, known: Mask | None = None) -> Self:
        """`known` are the resources that cf has learnt about, if not all that are opened."""
        students = training.baskets.sum(axis=0)
        audiences = np.maximum(students, 1)
        if known is None:
            known = students > 0
        size = len(known)
        if known.all() or not known.any():
            return cls(csr_array((size, size), dtype=np.float32), audiences)
        weigh = _regression if size <= EXACT_ROWS else _neighbours
        return cls(weigh(_features(training), known), audiences)

    @cached_property
    def _alike(self) -> csr_array:
        """Return the positive weights, which alone may give a reason."""
        return self.weights.maximum(0)

    def parts(self, batch: Batch, cf: Scores) -> list[Part]:
        if not self.weights.nnz:
            return []
        # One use says far less than cf does, so it counts as one among the resource's audience. A dislike stands.
        own = appeal_of(batch, cf)
        appeal = np.where(own < 0, own, cf + (own - cf) / self.audiences)

        def reasons(rows: Indices, resources: Indices, language: Language) -> list[str]:
            sources, mentions = leading_neighbours(self._alike, appeal, batch, rows, resources, language)
            catalogue = batch.catalogue
            shared = strongest(catalogue.links[sources].multiply(catalogue.links[resources]))
            return [
                LIKE.say(language, source=mention)
                if entity < 0
                else LINKED.say(language, source=mention, entity=catalogue.entity_name(entity, language))
                for mention, entity in zip(mentions, shared, strict=True)
            ]

        return [Part(np.ascontiguousarray((self.weights @ appeal.T).T), reasons)]


def _features(training: Training) -> csr_array:
    """Return text and links side by side. An entity that many resources share, such as a school, counts for more."""
    links = training.catalogue.links.copy()
    holders = indicator(links).sum(axis=0)
    links.data *= np.log1p(holders[links.indices])
    return hstack([text_vectors(training), unit_rows(links)], format="csr")


def _regression(features: csr_array, is_opened: Mask) -> csr_array:
    from scipy.linalg import cho_factor, cho_solve

    opened = np.flatnonzero(is_opened)
    unopened = np.flatnonzero(~is_opened)
    system = _likeness(features[opened], features[opened])
    system[np.diag_indices_from(system)] += PENALTY
    factor = cho_factor(system.T, overwrite_a=True)  # the transpose is in LAPACK's order, so is not copied
    likeness = _likeness(features[unopened], features[opened])
    weights = cho_solve(factor, likeness.T).T
    # A positive weight is reported as "similar to", so the two must have something in common.
    weights[(likeness == 0) & (weights > 0)] = 0
    kept = largest_per_row(csr_array(weights), WEIGHTS_KEPT).tocoo()
    size = len(is_opened)
    return csr_array((kept.data, (unopened[kept.row], opened[kept.col])), shape=(size, size))


def _likeness(left: csr_array, right: csr_array) -> Scores:
    """Return K as a dense array. It is built in blocks, since the whole is several times larger as a sparse one."""
    columns = right.T.tocsr()
    likeness = np.empty((left.shape[0], right.shape[0]), np.float32)
    for block in blocks(*likeness.shape):
        likeness[block] = (left[block] @ columns).toarray()
    return likeness


def _neighbours(features: csr_array, is_opened: Mask) -> csr_array:
    """Return weights that give half the mean over the most alike, in memory linear in the catalogue."""
    unopened = csr_array(diags_array(~is_opened, dtype=np.float32) @ features)
    opened = csr_array(diags_array(is_opened, dtype=np.float32) @ features)
    likeness = nearest(unopened, opened, NEIGHBOURS).power(2)
    return divide_rows(likeness, 2 * likeness.sum(axis=1))
