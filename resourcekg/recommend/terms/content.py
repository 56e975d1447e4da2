"""content(u,r): how like r is to what u has studied, and to what u says they care about."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, hstack

from resourcekg.language import Language, Phrase
from resourcekg.recommend.batch import Batch, Part
from resourcekg.recommend.matrices import (
    Indices,
    Influence,
    largest_per_row,
    nearest,
    unit_rows,
    weigh_by_rarity,
)
from resourcekg.recommend.query import PROFILE, Query
from resourcekg.recommend.training import Training

TERMS_PER_RESOURCE = 200
NEIGHBOURS = 100
ELEMENT_WEIGHT = 0.5  # the length of a resource's element vector, beside a text vector of length 1
PROFILE_WORTH = 5  # registration details count as much as this many studied resources
CONVINCING_FIT = 1  # a passing mention of an interest gives about a third of this

SIMILAR = Phrase("内容：与{source}相近", "Content: similar to {source}")
SIMILAR_IN = Phrase(
    "内容：与{source}相近，都涉及“{entity}”", "Content: similar to {source}; both concern “{entity}”"
)


@dataclass(frozen=True, eq=False)
class Content:
    """The cosine to a taste-weighted sum of vectors is, up to a factor, the weighted sum of cosines."""

    cosines: Influence

    @classmethod
    def fit(cls, training: Training) -> Self:
        elements = weigh_by_rarity(training.catalogue.element_links)
        vectors = unit_rows(
            hstack([text_vectors(training), ELEMENT_WEIGHT * unit_rows(elements)], format="csr")
        )
        return cls(Influence(nearest(vectors, vectors, NEIGHBOURS)))

    def parts(self, batch: Batch) -> list[Part]:
        history = self._history(batch)
        if not any(batch.profiles):
            return [history]
        profile = _profile(batch)
        worth = np.float32(PROFILE_WORTH) * (profile.scores * batch.scope * batch.unused).any(axis=1)
        studied = (batch.taste > 0).sum(axis=1, dtype=np.float32)
        share = (worth / np.maximum(worth + studied, 1))[:, None]
        return [history.times(1 - share), profile.times(share)]

    def _history(self, batch: Batch) -> Part:
        def reasons(rows: Indices, resources: Indices, language: Language) -> list[str]:
            sources = self.cosines.sources(batch.activity.taste, rows, resources)
            cells = zip(rows, sources, resources, strict=True)
            return [_similar(batch, row, source, resource, language) for row, source, resource in cells]

        return Part(batch.relative(self.cosines.spread(batch.activity.taste)), reasons)


def _similar(batch: Batch, row: int, source: int, resource: int, language: Language) -> str:
    mention = batch.mention(row, source, language)
    if not mention:
        return ""
    catalogue = batch.catalogue
    theirs = catalogue.elements_of(source)
    for element in catalogue.elements_of(resource):
        if element in theirs:
            return SIMILAR_IN.say(language, source=mention, entity=catalogue.entity_name(element, language))
    return SIMILAR.say(language, source=mention)


def text_vectors(training: Training) -> csr_array:
    return unit_rows(largest_per_row(training.catalogue.index.resources.T.tocsr(), TERMS_PER_RESOURCE))


def _profile(batch: Batch) -> Part:
    queries = {text: Query.of(text, batch.catalogue) for text in set(batch.profiles)}

    def reasons(rows: Indices, resources: Indices, language: Language) -> list[str]:
        return [
            queries[batch.profiles[row]].reason(PROFILE, resource, batch.catalogue, language)
            for row, resource in zip(rows, resources, strict=True)
        ]

    fits = np.stack([queries[text].scores for text in batch.profiles])
    # 计算机 is in every chapter of a computing course, and no ground to reorder them.
    in_scope = np.maximum(batch.scope.sum(axis=1, keepdims=True), 1)
    usual = (fits * batch.scope).sum(axis=1, keepdims=True) / in_scope
    return Part(batch.relative(np.maximum(fits - usual, 0), CONVINCING_FIT), reasons)
