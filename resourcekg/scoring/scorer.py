"""Passages to scores, and a resource's passages to its row for each element."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from resourcekg.library import Library
from resourcekg.scoring.formula import DECIMALS, ROW, Floats, Rows, Vectors, Weights
from resourcekg.scoring.lessons import Lessons
from resourcekg.scoring.overlap import KeywordMatcher
from resourcekg.scoring.suggesting import Bar, is_leading
from resourcekg.scoring.terms import BertTerm, Embed, TfidfTerm, to_unit_range


class Terms(NamedTuple):
    """Each is passages × elements, except `classical`, which has one value per passage."""

    overlap: Floats
    tfidf: Floats
    bert: Floats
    classical: Floats


class Scorer:
    """All that it knows comes from the library and the model. Texts must be folded."""

    def __init__(self, library: Library, embed: Embed, weights: Weights) -> None:
        lessons = Lessons.of(library)
        self.weights = weights
        self._matcher = KeywordMatcher(library)
        self._tfidf = TfidfTerm(library, lessons)
        classical = lessons.is_classical.astype(float)
        tfidf = self._tfidf.cosines.held_out(classical)
        self._bert = BertTerm(library, lessons, embed, tfidf)
        bert = self._bert.cosines.held_out(classical)
        scores = weights.score(
            self._matcher.overlap(lessons.texts, classical), to_unit_range(tfidf), to_unit_range(bert)
        )
        self._bar = Bar.above(
            scores[lessons.is_background].max(axis=1), lessons.is_classical[lessons.is_background]
        )

    def terms(self, texts: Sequence[str], vectors: Vectors) -> Terms:
        grams = self._tfidf.grams.vectors(texts)
        classical = self._tfidf.classical(grams)
        tfidf = self._tfidf.cosines.deviations(grams, classical)
        bert = self._bert.cosines.deviations(self._bert.centred(vectors), classical)
        return Terms(
            self._matcher.overlap(texts, classical), to_unit_range(tfidf), to_unit_range(bert), classical
        )

    def best_rows(self, texts: Sequence[str], vectors: Vectors, sizes: Sequence[int]) -> list[Rows]:
        """`sizes` says how many of the texts, in turn, belong to each resource."""
        *terms, classical = self.terms(texts, vectors)
        overlap, tfidf, bert = (np.round(term, DECIMALS) for term in terms)
        scores = self.weights.score(overlap, tfidf, bert)
        suggested = (scores >= self._bar(classical, np.repeat(sizes, sizes))[:, None]) & is_leading(scores)
        starts = np.cumsum([0, *sizes[:-1]])
        best = np.array(
            [scores[start : start + size].argmax(axis=0) for start, size in zip(starts, sizes, strict=True)]
        )
        cells = (starts[:, None] + best, np.arange(scores.shape[1]))
        rows = np.empty(best.shape, ROW)
        rows["score"], rows["overlap"], rows["tfidf"], rows["bert"] = (
            scores[cells],
            overlap[cells],
            tfidf[cells],
            bert[cells],
        )
        rows["passage"], rows["suggested"] = best, suggested[cells]
        return list(rows)
