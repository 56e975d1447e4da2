"""How well each passage fits a question's words, and whether the best one is an answer at all.

The weights are fitted to the tuning questions of benchmarks/asking.py: a softmax over each question's passages for
`scores`, and a logistic regression for `answers`.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from resourcekg.study.concordance import Concordance
from resourcekg.study.passage_index import PassageIndex
from resourcekg.study.wording import is_noun, only_asks, other_names, rarity, synonyms

_SYNONYM = 0.7
_SAME_CHARACTERS = 0.8
_SOME_LIKENESS = 0.5
_SINGLE_CHARACTER = 0.7
_COMMONEST_WORD = 0.3
_ABSENT_WORD = 0.5
_IDF_POWER = 0.7
_SATURATION = 1.2
_LENGTH_PULL = 0.5
_LEAST_ODDS = 4  # of there being an answer: a wrong quotation is worse than none
_LONG_QUESTION = 8  # words
_RUN = re.compile(r"\w+")


class Relevance:
    """The matrices have a row for each word and a column for each passage, with 1 for the word itself."""

    def __init__(self, question: str, words: Sequence[str], index: PassageIndex) -> None:
        self._question = question
        self._words = words
        self._index = index
        self._counts = np.array([_counts(word, index.texts) for word in words])
        self._in_text = np.minimum(self._counts, 1)
        self._in_heading = np.minimum([_counts(word, index.headings) for word in words], 1)
        self._in_title = np.minimum([_counts(word, index.titles) for word in words], 1)[:, index.source]
        self._held = np.maximum(self._in_text, np.maximum(self._in_heading, self._in_title))
        self.has_any_word = self._held.max(axis=0) >= _SOME_LIKENESS
        self._weights = self._word_weights()
        self.scores = (
            8.8 * self._bm25()
            + 5.7 * self._with_passage_before()
            + 4.4 * self._in_resource()
            + 1.4 * self._share_of(letter for word in words for letter in word)
            + 4.0 * self._share_of(_grams(question, 2))
            + 4.5 * self._share_of(_grams(question, 3))
            + 2.6 * self._heading_filled()
            + 1.9 * index.kinds_given(question)
            + 2.2 * index.prose
        )

    def answers(self, passage: int) -> bool:
        """A long question is seldom matched in full, while a name alone, or a missing one, answers nothing."""
        if (self._held[:, passage] >= _SYNONYM).all():
            return True
        nearby = self._held[:, max(passage - 1, 0) : passage + 2].max(axis=1)
        missing_noun = max(
            rarity(word) * (1 - held) if is_noun(word) else 0
            for word, held in zip(self._words, nearby, strict=True)
        )
        second_word = 1.0
        if len(self._words) > 1:
            second_word = np.sort(self._weights * self._held[:, passage])[-2] / np.sort(self._weights)[-2]
        log_odds = (
            0.52 * self.scores[passage]
            + 2.1 * np.log(min(len(self._words), _LONG_QUESTION))
            - 1.8 * missing_noun
            + 0.9 * second_word
            - 9.0
        )
        return bool(log_odds > np.log(_LEAST_ODDS))

    def _word_weights(self) -> np.ndarray:
        """Return weights that sum to 1. A word counts more the rarer it is, in the course and in the language."""
        holders = ((self._in_text >= _SYNONYM).sum(axis=1) + (self._in_text == 1).sum(axis=1)) / 2
        weights = _idf(holders, self._index.size)
        weights *= [_COMMONEST_WORD + (1 - _COMMONEST_WORD) * rarity(word) for word in self._words]
        weights *= [_SINGLE_CHARACTER if len(word) == 1 else 1 for word in self._words]
        weights = weights**_IDF_POWER * np.where(holders, 1, _ABSENT_WORD)
        return weights / weights.sum()

    def _bm25(self) -> np.ndarray:
        lengths = self._index.lengths
        damping = _SATURATION * (1 - _LENGTH_PULL + _LENGTH_PULL * lengths / lengths.mean())
        counts = self._counts + 2 * self._in_heading + self._in_title
        return self._weights @ (counts / (counts + damping))

    def _with_passage_before(self) -> np.ndarray:
        """A passage often goes on about what the one before it has named."""
        before = np.roll(self._held, 1, axis=1) * self._index.continues
        return self._weights @ np.maximum(self._held, before)

    def _in_resource(self) -> np.ndarray:
        opens = ~self._index.continues
        by_resource = np.maximum.reduceat(self._in_text, np.flatnonzero(opens), axis=1)
        return (self._weights @ by_resource)[np.cumsum(opens) - 1]

    def _share_of(self, strings: Iterable[str]) -> np.ndarray:
        """Return the share of the Chinese strings that each passage has, rare ones counting most."""
        held = np.zeros(self._index.size)
        whole = 0.0
        for string in dict.fromkeys(string for string in strings if not string.isascii()):
            holders = self._index.texts.holds(string)
            weight = _idf(int(np.count_nonzero(holders)), self._index.size)
            held[holders] += weight
            whole += weight
        return held / (whole or 1)

    def _heading_filled(self) -> np.ndarray:
        """Return how much of each passage's heading is the question's words."""
        matched = np.array([len(word) for word in self._words]) @ self._in_heading
        return np.minimum(matched / np.maximum(self._index.heading_lengths, 2), 1)


def _counts(word: str, texts: Concordance) -> np.ndarray:
    """Return how often each text has the word or another name for it; failing that, its likeness, under 1."""
    likeness = np.zeros(texts.size)
    if len(word) > 1 and not word.isascii():
        likeness = _SAME_CHARACTERS * _share_held(list(word), texts) ** 2
        if len(word) > 2:
            likeness = np.maximum(likeness, _share_held(list(map("".join, pairwise(word))), texts))
    for synonym in synonyms(word):
        holders = texts.holders(synonym)
        likeness[holders] = np.maximum(likeness[holders], _SYNONYM)
    holders = np.concatenate([texts.holders(name) for name in (word, *other_names(word))])
    return np.maximum(likeness, np.bincount(holders, minlength=texts.size))


def _share_held(parts: Sequence[str], texts: Concordance) -> np.ndarray:
    held = np.zeros(texts.size)
    for part in parts:
        held[texts.holders(part)] += 1
    return held / len(parts)


def _grams(question: str, length: int) -> list[str]:
    grams = (run[at : at + length] for run in _RUN.findall(question) for at in range(len(run) - length + 1))
    return [gram for gram in grams if not only_asks(gram)]


def _idf(holders: np.ndarray | int, size: int) -> np.ndarray:
    return np.log(1 + (size - holders + 0.5) / (holders + 0.5))
