"""The three terms of the formula, each on its fixed scale from 0 to 1."""

from collections.abc import Sequence

from resourcekg.library import Library
from resourcekg.scoring.corrections import Correction, decided_passages
from resourcekg.scoring.formula import Floats, Terms, Vectors, Weights
from resourcekg.scoring.lessons import Lessons
from resourcekg.scoring.overlap import KeywordMatcher
from resourcekg.scoring.slogans import Slogans
from resourcekg.scoring.terms import BertTerm, Embed, TfidfTerm, to_unit_range


class Measures:
    def __init__(self, library: Library, lessons: Lessons, embed: Embed) -> None:
        self._matcher, self._slogans = KeywordMatcher(library), Slogans(library)
        self._tfidf = TfidfTerm(library, lessons)
        classical = lessons.is_classical.astype(float)
        tfidf = self._tfidf.cosines.held_out(classical)
        self._bert = BertTerm(library, lessons, embed, tfidf)
        self.of_lessons = self._scaled(
            lessons.texts, tfidf, self._bert.cosines.held_out(classical), classical
        )
        """The terms of the library's own passages, each as if the library lacked it."""
        self._corrections: tuple[Correction, Correction] | None = None
        if decided := decided_passages(library):
            vectors = embed(decided)
            scores = Weights().score(*self.terms(decided, vectors)[:3])
            self._corrections = (
                Correction.learn(library, self._tfidf.grams.vectors(decided), scores),
                Correction.learn(library, self._bert.centred(vectors), scores),
            )

    def terms(self, texts: Sequence[str], vectors: Vectors) -> Terms:
        grams = self._tfidf.grams.vectors(texts)
        classical = self._tfidf.classical(texts, grams)
        tfidf = self._tfidf.cosines.deviations(grams, classical)
        centred = self._bert.centred(vectors)
        bert = self._bert.cosines.deviations(centred, classical)
        if self._corrections:
            tfidf, bert = tfidf + self._corrections[0](grams), bert + self._corrections[1](centred)
        return self._scaled(texts, tfidf, bert, classical)

    def _scaled(self, texts: Sequence[str], tfidf: Floats, bert: Floats, classical: Floats) -> Terms:
        substance = self._slogans.substance(texts, classical)[:, None]
        overlap = self._matcher.overlap(texts, classical)
        return Terms(
            substance * overlap, substance * to_unit_range(tfidf), substance * to_unit_range(bert), classical
        )
