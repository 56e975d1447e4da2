"""Passages to scores, and a resource's passages to its row for each element."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from resourcekg.library import Library
from resourcekg.scoring.formula import DECIMALS, ROW, Rows, Terms, Vectors, Weights
from resourcekg.scoring.lessons import Lessons
from resourcekg.scoring.measures import Measures
from resourcekg.scoring.suggesting import Bar, evidence, is_leading
from resourcekg.scoring.terms import Embed


class Scored(NamedTuple):
    rows: Rows
    classical: float
    """The share of the resource's text that is in classical Chinese."""


class Scorer:
    """All that it knows comes from the library and the model. Texts must be folded."""

    def __init__(self, library: Library, embed: Embed, weights: Weights, *, literal: bool = False) -> None:
        lessons = Lessons.of(library)
        self.weights = weights
        if literal:
            from resourcekg.scoring.literal import LiteralMeasures
        self._measures = (LiteralMeasures if literal else Measures)(library, lessons, embed)
        *terms, classical = self._measures.of_lessons
        neutral = lessons.is_background
        best = evidence(weights.score(*terms), terms[0], lessons.texts).max(axis=1)
        self._bar = Bar.above(best[neutral], classical[neutral] > 0.5)

    def terms(self, texts: Sequence[str], vectors: Vectors) -> Terms:
        return self._measures.terms(texts, vectors)

    def score(self, texts: Sequence[str], vectors: Vectors, sizes: Sequence[int]) -> list[Scored]:
        """`sizes` says how many of the texts, in turn, belong to each resource."""
        *terms, classical = self.terms(texts, vectors)
        overlap, tfidf, bert = (np.round(term, DECIMALS) for term in terms)
        scores = self.weights.score(overlap, tfidf, bert)
        bars = self._bar(classical, np.repeat(sizes, sizes))[:, None]
        suggested = (evidence(scores, overlap, texts) >= bars) & is_leading(scores)

        # A passage that earns the suggestion beats one that only scores higher.
        merit = scores + suggested * (1 + scores.max())
        starts = np.cumsum([0, *sizes[:-1]])
        best = np.array(
            [merit[start : start + size].argmax(axis=0) for start, size in zip(starts, sizes, strict=True)]
        )
        cells = (starts[:, None] + best, np.arange(scores.shape[1]))
        rows = np.empty(best.shape, ROW)
        for name, values in zip(ROW.names or (), (scores, overlap, tfidf, bert, suggested), strict=False):
            rows[name] = values[cells]
        rows["passage"], rows["classical"] = best, classical[cells[0]] > 0.5
        lengths = np.array([len(text) for text in texts])
        shares = np.add.reduceat(lengths * classical, starts) / np.add.reduceat(lengths, starts)
        return list(map(Scored, rows, shares.tolist()))
