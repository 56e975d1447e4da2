"""The three terms of the formula, each from 0 to 1. TF-IDF and BERT are cosines to each element, on a fixed scale."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from resourcekg.library import Library
from resourcekg.scoring.corrections import Correction, decided_passages, misses
from resourcekg.scoring.directions import Directions, Remember, Scale, unit
from resourcekg.scoring.examples import TrainingExamples, keyword_lists, keyword_weights
from resourcekg.scoring.formula import Floats, Terms, Vectors, Weights
from resourcekg.scoring.overlap import KeywordMatcher
from resourcekg.scoring.slogans import Slogans
from resourcekg.text.tfidf import Grams

Embed = Callable[[Sequence[str]], Vectors]
TFIDF_SHRINKAGE = 3.0
BERT_SHRINKAGE = 10.0
MODERN_SINGLE = 0.35
BORROWED = 0.15
"""How much BERT learns from the TF-IDF term's view of every library passage, beside their own labels."""
HALF_WAY = 3.0
STEEPNESS = 1.5
REGISTER_STEEPNESS = 0.02
PARTICLE_PULL = 4.0
ACCEPTED_SCORE = 0.9
REJECTED_SCORE = 0.35
CORRECTION_SHRINKAGE = 5.0
DEVIATIONS_PER_POINT = 20.0
"""Around one half, a term must move by this many deviations to move the score by 1."""
_MODERN = re.compile("[的们这很她吗呢么]")
_MOSTLY_MODERN = re.compile("[了着个那就把在是]")


def to_unit_range(deviations: Floats) -> Floats:
    """Return the term. A cosine HALF_WAY deviations above chance gives one half."""
    term: Floats = expit((deviations - HALF_WAY) / STEEPNESS)
    return term


@dataclass(frozen=True)
class Cosines:
    """The classical and the modern register each have their direction and scale; a passage mixes the two."""

    classical: Directions
    modern: Directions
    classical_scale: Scale
    modern_scale: Scale

    @classmethod
    def of(cls, classical: Directions, modern: Directions, examples: TrainingExamples) -> Self:
        classical_scale = Scale.of(classical.held_out, examples.lacking(classical=True))
        modern_scale = Scale.of(modern.held_out, examples.lacking(classical=False))
        return cls(classical, modern, classical_scale, modern_scale)

    def deviations(self, passages: Floats | csr_array, classical: Floats) -> Floats:
        return self._mixed(passages @ self.classical.vectors, passages @ self.modern.vectors, classical)

    def held_out(self, classical: Floats) -> Floats:
        return self._mixed(self.classical.held_out, self.modern.held_out, classical)

    def _mixed(self, to_classical: Floats, to_modern: Floats, classical: Floats) -> Floats:
        share = classical[:, None]
        return share * self.classical_scale(to_classical) + (1 - share) * self.modern_scale(to_modern)


class TfidfTerm:
    def __init__(
        self, library: Library, examples: TrainingExamples, remember: Remember | None = None
    ) -> None:
        keywords = {classical: keyword_weights(library, classical=classical) for classical in (True, False)}
        self.grams = Grams.of(examples.texts, [*keywords[True][0], *decided_passages(library)])
        passages = self.grams.vectors(examples.texts)
        targets = np.c_[examples.carries, examples.is_classical]
        learnt = Directions.learn(passages, targets, TFIDF_SHRINKAGE, remember)
        from_examples = Directions(learnt.vectors[:, :-1], learnt.held_out[:, :-1]).unit()

        def in_register(classical: bool) -> Directions:
            words, weights = keywords[classical]
            # A classical word is often one character; in modern text 法 is as likely 算法 as 法治.
            worth = np.where(self.grams.is_single() & (not classical), MODERN_SINGLE, 1)
            listed = unit(worth[:, None] * (self.grams.vectors(words).T @ weights), axis=0)
            # What every element's keywords share, such as 精神, points to none of them.
            others = (listed.sum(axis=1, keepdims=True) - listed) / max(listed.shape[1], 8)
            return from_examples.plus(Directions.given(passages, listed - others)).unit()

        self.cosines = Cosines.of(in_register(True), in_register(False), examples)
        self._style = learnt.vectors[:, -1]
        styles = learnt.held_out[:, -1]
        self._between = np.mean(
            [styles[examples.lacking(classical=c).any(axis=1)].mean() for c in (True, False)]
        )

    def classical(self, texts: Sequence[str], passages: csr_array) -> Floats:
        """Return how far each passage is in classical Chinese, from 0 to 1."""
        # Plain modern storytelling shares many words with verse; its particles give it away.
        particles = [(len(_MODERN.findall(t)) + len(_MOSTLY_MODERN.findall(t)) / 4) / len(t) for t in texts]
        return expit(
            (passages @ self._style - self._between - PARTICLE_PULL * np.array(particles))
            / REGISTER_STEEPNESS
        )


class BertTerm:
    def __init__(
        self, library: Library, examples: TrainingExamples, embed: Embed, tfidf_view: Floats
    ) -> None:
        lists, listed_for = keyword_lists(library)
        vectors = embed([*examples.texts, *lists]).astype(np.float64)
        passages, words = np.split(vectors, [len(examples.texts)])
        # Raw vectors all point much the same way, and lists of words all differ from prose in one way.
        self._centre = passages.mean(axis=0)
        words -= words.mean(axis=0) if len(words) > 8 else self._centre
        targets = np.vstack([examples.carries + BORROWED * tfidf_view, listed_for])
        learnt = Directions.learn(
            np.vstack([self.centred(passages), unit(words, axis=1)]), targets, BERT_SHRINKAGE
        )
        directions = Directions(learnt.vectors, learnt.held_out[: len(passages)]).unit()

        self.cosines = Cosines.of(directions, directions, examples)

    def centred(self, vectors: Floats) -> Floats:
        return unit(vectors - self._centre, axis=1)


class Lexical(NamedTuple):
    """What their words alone say of some passages, before any decision of the teacher's."""

    grams: csr_array
    classical: Floats
    substance: Floats
    """Passages × 1: what is left of a term where slogans crowd a passage."""
    overlap: Floats
    deviations: Floats
    """Of the TF-IDF cosine."""


class LexicalMeasures:
    def __init__(
        self, library: Library, examples: TrainingExamples, remember: Remember | None = None
    ) -> None:
        self._matcher = KeywordMatcher(library)
        self._slogans = Slogans(library)
        self.tfidf = TfidfTerm(library, examples, remember)

    def of(self, texts: Sequence[str]) -> Lexical:
        grams = self.tfidf.grams.vectors(texts)
        classical = self.tfidf.classical(texts, grams)
        return Lexical(
            grams,
            classical,
            self._slogans.substance(texts, classical)[:, None],
            self._matcher.overlap(texts, classical),
            self.tfidf.cosines.deviations(grams, classical),
        )


class Measures:
    def __init__(
        self, library: Library, examples: TrainingExamples, lexical: LexicalMeasures, embed: Embed
    ) -> None:
        tfidf_view = lexical.tfidf.cosines.held_out(examples.is_classical.astype(float))
        self._bert = BertTerm(library, examples, embed, tfidf_view)
        self._corrections: tuple[Correction, Correction] | None = None
        if decided := decided_passages(library):
            words = lexical.of(decided)
            vectors = embed(decided)
            before = self.terms(decided, words, vectors)
            scores = Weights().score(before.overlap, before.tfidf, before.bert)
            errors = DEVIATIONS_PER_POINT * misses(library, scores, ACCEPTED_SCORE, REJECTED_SCORE)
            self._corrections = (
                Correction.learn(library, words.grams, errors, CORRECTION_SHRINKAGE),
                Correction.learn(library, self._bert.centred(vectors), errors, CORRECTION_SHRINKAGE),
            )

    def terms(self, texts: Sequence[str], words: Lexical, vectors: Vectors) -> Terms:
        tfidf = words.deviations
        centred = self._bert.centred(vectors)
        bert = self._bert.cosines.deviations(centred, words.classical)
        if self._corrections:
            correct_tfidf, correct_bert = self._corrections
            tfidf = tfidf + correct_tfidf(words.grams)
            bert = bert + correct_bert(centred)
        return Terms(
            words.substance * words.overlap,
            words.substance * to_unit_range(tfidf),
            words.substance * to_unit_range(bert),
            words.classical,
        )
