"""Passages to scores and confidences, and a resource's passages to its row for each element."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from resourcekg.library import Library
from resourcekg.scoring.directions import Remember
from resourcekg.scoring.examples import TrainingExamples
from resourcekg.scoring.formula import DECIMALS, MEASURES, ROW, SUGGESTED, Rows, Terms, Vectors, Weights
from resourcekg.scoring.judge.cautions import Cautions
from resourcekg.scoring.judge.fitted import Fitted, shipped
from resourcekg.scoring.judge.judging import PER_FLAW, UNFIT, Judge
from resourcekg.scoring.literal import LiteralMeasures
from resourcekg.scoring.terms import Embed, LexicalMeasures, Measures


class Scored(NamedTuple):
    rows: Rows
    """The most confident passage for each element; if none is suggested, the best by score."""
    classical: float
    """The share of the resource's text that is in classical Chinese."""
    candidates: Rows
    """Every passage and element that can be suggested, by passage and then by element."""


class Scorer:
    """Texts must be folded. Without `read_closely`, the judge goes by words alone."""

    def __init__(
        self,
        library: Library,
        embed: Embed,
        weights: Weights,
        *,
        literal: bool = False,
        read_closely: Embed | None = None,
        fitted: Fitted | None = None,
        remember: Remember | None = None,
    ) -> None:
        examples = TrainingExamples.of(library)
        self.weights = weights
        self._lexical = LexicalMeasures(library, examples, remember)
        self._measures = (
            LiteralMeasures(library, embed) if literal else Measures(library, examples, self._lexical, embed)
        )
        self._judge = Judge(library, self._lexical, fitted or shipped(), read_closely)
        self._cautions = Cautions(library)

    def terms(self, texts: Sequence[str], vectors: Vectors) -> Terms:
        return self._measures.terms(texts, self._lexical.of(texts), vectors)

    def judge(self, texts: Sequence[str], vectors: Vectors) -> Rows:
        """Return all that `best` needs to know of each passage."""
        words = self._lexical.of(texts)
        *terms, classical = self._measures.terms(texts, words, vectors)
        overlap, tfidf, bert = (np.round(term, DECIMALS) for term in terms)
        confidence = np.round(self._judge.confidence(texts, words), DECIMALS)
        mentions = self._cautions.mentions(texts)
        fields = [
            ("pairs", ROW, confidence.shape[1:]),
            ("mentions", mentions.dtype, mentions.shape[1:]),
            ("classical", "f8"),
            ("length", "i8"),
        ]
        judged = np.zeros(len(texts), fields)
        pairs = judged["pairs"]
        measures = (self.weights.score(overlap, tfidf, bert), overlap, tfidf, bert, confidence)
        for name, values in zip(MEASURES, measures, strict=True):
            pairs[name] = values
        pairs["element"] = np.arange(pairs.shape[1])
        pairs["classical"] = classical[:, None] > 0.5
        passages, elements = np.nonzero(pairs["confidence"] >= SUGGESTED)
        runs = self._judge.quotations([texts[at] for at in passages.tolist()], elements.tolist())
        pairs["quoted"][passages, elements] = runs[:, :2]
        pairs["confidence"][passages, elements] *= PER_FLAW ** runs[:, 2]
        judged["mentions"] = mentions
        judged["classical"] = classical
        judged["length"] = [len(text) for text in texts]
        return judged

    def best(self, judged: Rows, sizes: Sequence[int]) -> list[Scored]:
        """Return each resource's scores. `sizes` says how many of the passages, in turn, belong to each."""
        return [self._of_resource(own) for own in np.split(judged, np.cumsum(sizes[:-1], dtype=int))]

    def _of_resource(self, judged: Rows) -> Scored:
        pairs = judged["pairs"].copy()
        pairs["passage"] = np.arange(len(pairs))[:, None]
        pairs["confidence"][self._cautions.barred(judged["mentions"])] *= UNFIT
        confidence = pairs["confidence"]
        highest = confidence.max(axis=0)
        # Among passages that the judge dismisses, rounding would pick the row, and its score would vary by machine.
        chosen = np.where(highest < SUGGESTED, pairs["score"].argmax(axis=0), confidence.argmax(axis=0))
        rows = pairs[chosen, np.arange(pairs.shape[1])]
        rows["confidence"] = highest
        return Scored(
            rows,
            float(np.average(judged["classical"], weights=judged["length"])),
            pairs[confidence >= SUGGESTED],
        )
