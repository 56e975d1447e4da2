"""The elements' keywords in a passage, and the overlap term that they earn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import rjieba
from ahocorasick_rs import AhoCorasick
from scipy.sparse import csr_array

from resourcekg.documents import clean, fold
from resourcekg.library import Library
from resourcekg.scoring.formula import Floats

USUAL_LENGTH = 60
HALF_WAY = 5.0
"""The keyword evidence that gives an overlap of one half in a passage of the usual length."""


class Hit(NamedTuple):
    keyword: int
    start: int
    end: int


class KeywordMatcher:
    """A keyword is one element's use of a word; two elements may share the word."""

    def __init__(self, library: Library) -> None:
        self._ids = [element.id for element in library.elements]
        self._keywords_of: dict[str, list[int]] = defaultdict(list)
        self._excluded_for: dict[str, list[int]] = defaultdict(list)
        owners: list[int] = []
        evidence, is_faint = [], []
        for owner, element in enumerate(library.elements):
            for word, keyword in {fold(clean(keyword.word)): keyword for keyword in element.keywords}.items():
                self._keywords_of[word].append(len(owners))
                owners.append(owner)
                evidence.append(keyword.weight**1.5)
                is_faint.append(keyword.classical and (len(word) == 1 or keyword.weight <= 1))
            for phrase in element.exclude:
                self._excluded_for[fold(clean(phrase))].append(owner)
        self._owners, self._is_faint = owners, np.array(is_faint, bool)
        self._evidence = csr_array(
            (evidence, (range(len(owners)), owners)), shape=(len(owners), len(self._ids))
        )
        self._words = sorted(filter(None, {*self._keywords_of, *self._excluded_for}))
        self._automaton = AhoCorasick(self._words)

    def overlap(self, texts: Sequence[str], classical: Floats) -> Floats:
        """Passages × elements: evidence / (evidence + HALF_WAY), each keyword counting once.

        A faint cue, such as the image 雁, counts only as far as the passage is classical.
        """
        pairs = [
            (row, keyword)
            for row, text in enumerate(texts)
            for keyword in {hit.keyword for hit in self._hits(text, classical[row] > 0.5)}
        ]
        rows, keywords = np.array(pairs, np.intp).reshape(-1, 2).T
        counts = np.where(self._is_faint[keywords], classical[rows], 1.0)
        found = csr_array((counts, (rows, keywords)), shape=(len(texts), len(self._owners)))
        lengths = np.array([len(text) for text in texts])[:, None]
        evidence = (found @ self._evidence).toarray() * np.sqrt(2 * USUAL_LENGTH / (USUAL_LENGTH + lengths))
        term: Floats = evidence / (evidence + HALF_WAY)
        return term

    def spans(self, text: str, element: str, *, is_classical: bool) -> list[tuple[int, int]]:
        """Where one element's keywords stand in a folded text. Single characters only if there is nothing else."""
        hits = [
            hit for hit in self._hits(text, is_classical) if self._ids[self._owners[hit.keyword]] == element
        ]
        return sorted((h.start, h.end) for h in [h for h in hits if h.end - h.start > 1] or hits)

    def _hits(self, text: str, is_classical: bool) -> Iterator[Hit]:
        """Keywords that stand neither in an excluded phrase nor inside a longer keyword of their element."""
        found = self._automaton.find_matches_as_indexes(text, overlapping=True)
        matches = [(self._words[at], start, end) for at, start, end in found]
        if matches and not is_classical:
            breaks = set(accumulate(map(len, rjieba.cut(text, False)), initial=0))
            matches = [m for m in matches if m[0] in self._excluded_for or not _straddles(*m[1:], breaks)]
        taken: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for word, start, end in sorted(matches, key=lambda match: -len(match[0])):
            for owner in self._excluded_for.get(word, ()):
                taken[owner].append((start, end))
            for keyword in self._keywords_of.get(word, ()):
                spans = taken[self._owners[keyword]]
                if not any(left <= start and end <= right for left, right in spans):
                    spans.append((start, end))
                    yield Hit(keyword, start, end)


def _straddles(start: int, end: int, breaks: set[int]) -> bool:
    """As 报国 does in 申报|国家. Words are cut too unreliably in classical text to ask this there."""
    return not (start in breaks and end in breaks) and any(at in breaks for at in range(start + 1, end))
