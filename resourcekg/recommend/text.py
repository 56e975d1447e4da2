"""The catalogue's texts as TF-IDF vectors, and as plain text to search."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from resourcekg.recommend.dataset import Dataset
from resourcekg.recommend.matrices import unit_rows, weigh_by_rarity
from resourcekg.text import clean, fold
from resourcekg.text.tfidf import FIRST_WORD, GramCounts, count_grams, damped

_HAN = "\u3400-\u9fff\U00020000-\U0003ffff"
_WORD = re.compile(rf"[^\W_{_HAN}]+")


@dataclass(frozen=True, eq=False)
class TextIndex:
    """All its text is folded."""

    resources: csr_array  # terms × resources, TF-IDF with columns of unit length
    titles: list[str]
    texts: list[str]
    entity_names: list[str]  # a line for each language
    keywords: list[list[str]]  # by entity

    @classmethod
    def of(cls, dataset: Dataset) -> Self:
        pairs = zip(dataset.titles, dataset.texts, strict=True)
        counted = _count_terms([fold(clean(f"{title}\n{title}\n{text}")) for title, text in pairs])
        frequencies = damped(counted.matrix(len(dataset.texts), np.unique(counted.codes)), np.float32)
        return cls(
            unit_rows(weigh_by_rarity(frequencies)).T.tocsr(),
            [fold(clean(title)) for title in dataset.titles],
            [fold(text) for text in dataset.texts],
            [fold(f"{clean(entity.name)}\n{clean(entity.name_en)}") for entity in dataset.entities],
            [fold(dataset.entity_texts.get(at, "")).split() for at in range(len(dataset.entities))],
        )


def _count_terms(folded: list[str]) -> GramCounts:
    counted = count_grams(folded, _WORD)
    # Ties among a resource's strongest terms follow the order of the columns, in which words come first.
    is_word = counted.codes >= FIRST_WORD
    return counted._replace(codes=np.where(is_word, FIRST_WORD - 1 - counted.codes, counted.codes))
