"""Applies the library's cautions to a resource's passages."""

from collections.abc import Sequence

import numpy as np
from ahocorasick_rs import AhoCorasick
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from resourcekg.library import Library
from resourcekg.text import clean, fold

NEARBY = 3
"""How many passages on either side can show whom a passage means by 他."""
_MENTIONS_OF_A_SUBJECT = 3

Counts = NDArray[np.int32]


class Cautions:
    def __init__(self, library: Library) -> None:
        cautions = library.cautions
        lists = [[{fold(clean(word)) for word in words} for words in (c.words, c.unless)] for c in cautions]
        words = sorted({word for pair in lists for listed in pair for word in listed if word})
        self._automaton = AhoCorasick(words)
        is_listed = [[[word in listed for listed in pair] for pair in lists] for word in words]
        self._lists = np.array(is_listed, np.int32).reshape(len(words), len(cautions), 2)
        covers = [[element.id in caution.elements for element in library.elements] for caution in cautions]
        self._covers = np.array(covers, bool).reshape(len(cautions), len(library.elements))

    def mentions(self, texts: Sequence[str]) -> Counts:
        """Return passages × cautions × 2: how often each has a caution's `words`, and its `unless`."""
        counts = np.zeros((len(texts), *self._lists.shape[1:]), np.int32)
        for row, text in enumerate(texts):
            for word, _, _ in self._automaton.find_matches_as_indexes(text, overlapping=True):
                counts[row] += self._lists[word]
        return counts

    def barred(self, mentions: Counts) -> NDArray[np.bool_]:
        """Return passages × elements, for one resource. A caution also holds near where it is the subject."""
        padded = np.pad(mentions, [(NEARBY, NEARBY), (0, 0), (0, 0)])
        around = sliding_window_view(padded, 2 * NEARBY + 1, axis=0).sum(axis=-1)
        is_named = (mentions[..., 0] > 0) & (mentions[..., 1] == 0)
        is_subject = (around[..., 0] >= _MENTIONS_OF_A_SUBJECT) & (around[..., 1] == 0)
        return (is_named | is_subject) @ self._covers
