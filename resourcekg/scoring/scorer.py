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

_TERMS = ("score", "overlap", "tfidf", "bert")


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

    def judge(self, texts: Sequence[str], vectors: Vectors) -> Rows:
        """All that `best` needs to know of each passage."""
        *terms, classical = self.terms(texts, vectors)
        overlap, tfidf, bert = (np.round(term, DECIMALS) for term in terms)
        scores = self.weights.score(overlap, tfidf, bert)
        by_element = [(name, "f4", scores.shape[1:]) for name in (*_TERMS, "evidence")]
        judged = np.empty(len(texts), [*by_element, ("classical", "f8"), ("length", "i8")])
        for name, values in zip(_TERMS, (scores, overlap, tfidf, bert), strict=True):
            judged[name] = values
        judged["evidence"] = np.where(is_leading(scores), evidence(scores, overlap, texts), -np.inf)
        judged["classical"], judged["length"] = classical, [len(text) for text in texts]
        return judged

    def best(self, judged: Rows, sizes: Sequence[int]) -> list[Scored]:
        """`sizes` says how many of the passages, in turn, belong to each resource."""
        scores, classical, lengths = judged["score"], judged["classical"], judged["length"]
        suggested = judged["evidence"] >= self._bar(classical, np.repeat(sizes, sizes))[:, None]
        # A passage that earns the suggestion beats one that only scores higher.
        merit = scores + suggested * (1 + float(scores.max()))
        starts = np.cumsum([0, *sizes[:-1]])
        best = np.array(
            [merit[start : start + size].argmax(axis=0) for start, size in zip(starts, sizes, strict=True)]
        )
        cells = (starts[:, None] + best, np.arange(scores.shape[1]))
        rows = np.empty(best.shape, ROW)
        for name in _TERMS:
            rows[name] = judged[name][cells]
        rows["suggested"], rows["passage"], rows["classical"] = (
            suggested[cells],
            best,
            classical[cells[0]] > 0.5,
        )
        shares = np.add.reduceat(lengths * classical, starts) / np.add.reduceat(lengths, starts)
        return list(map(Scored, rows, shares.tolist()))
