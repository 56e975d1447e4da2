"""The three terms of the formula, each on its fixed scale from 0 to 1."""

from collections.abc import Sequence

from resourcekg.library import Library
from resourcekg.scoring.formula import Floats, Terms, Vectors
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

    def terms(self, texts: Sequence[str], vectors: Vectors) -> Terms:
        grams = self._tfidf.grams.vectors(texts)
        classical = self._tfidf.classical(texts, grams)
        tfidf = self._tfidf.cosines.deviations(grams, classical)
        bert = self._bert.cosines.deviations(self._bert.centred(vectors), classical)
        return self._scaled(texts, tfidf, bert, classical)

    def _scaled(self, texts: Sequence[str], tfidf: Floats, bert: Floats, classical: Floats) -> Terms:
        substance = self._slogans.substance(texts, classical)[:, None]
        overlap = self._matcher.overlap(texts, classical)
        return Terms(
            substance * overlap, substance * to_unit_range(tfidf), substance * to_unit_range(bert), classical
        )
