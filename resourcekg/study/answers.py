"""The passages that answer a question. Nothing is generated."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from resourcekg.study.naming import (
    Chapter,
    Named,
    lacks_named_title,
    named_author,
    named_chapter,
    named_people,
    named_work,
)
from resourcekg.study.passage_index import PassageIndex
from resourcekg.study.relevance import Relevance
from resourcekg.study.wording import (
    ASKS_BYLINE,
    ASKS_FACT,
    ASKS_WORDING,
    matching_form,
    other_names,
    subject_words,
    synonyms,
    without_appreciation,
)
from resourcekg.text import fold

_MOST_WORDS = 32
_BYLINE = 0.4
_RUNNER_UP = 0.6  # the least share of the best score
_APPRECIATION = 12  # about the score of a passage that has half of the question


class Match(NamedTuple):
    passage: int
    score: float
    words: tuple[str, ...]
    """As the passage spells them."""


def best_passages(question: str, index: PassageIndex, chapters: Sequence[Chapter], k: int) -> list[Match]:
    """Return up to k passages, the best first; none if the best is no answer."""
    question = matching_form(question)
    if not index.size or lacks_named_title(question, index):
        return []
    scope = np.ones(index.size, bool)
    if chapter := named_chapter(question, chapters, index.size):
        scope, question = chapter
    work = named_work(question, index)
    if work and (work.passages & scope).any():
        scope = scope & work.passages
        if index.is_appreciation[scope].any():
            return _on_work(work.rest, index, scope, k)
    else:
        author = named_author(question, index)
        if author and _is_on_own_works(author, index, scope):
            return _on_work(author.rest, index, scope & author.passages, k)
        scope = scope & named_people(question, index)
    words = _words(question, index)
    if not words:
        # 第三章讲了什么 is answered by how the chapter begins.
        return _matches(index.prose + index.is_appreciation, scope, words, index, k) if chapter else []
    relevance = Relevance(question, words, index)
    scores = relevance.scores
    if not ASKS_BYLINE.search(question):
        # A title and byline name the subject, but say nothing about it.
        scores = scores * np.where(index.is_byline, _BYLINE, 1)
    matches = _matches(scores, scope & relevance.has_any_word, words, index, k)
    return matches if matches and relevance.answers(matches[0].passage) else []


def _on_work(question: str, index: PassageIndex, scope: np.ndarray, k: int) -> list[Match]:
    """A work's appreciation answers a question in any words, unless the question is on a fact or on the text."""
    question = without_appreciation(question)
    words = _words(question, index)
    scores = 1 + index.prose
    if words:
        scores = Relevance(question, words, index).scores
    if ASKS_BYLINE.search(question):
        scores = scores + _APPRECIATION * index.is_byline
    elif ASKS_FACT.search(question) and not _has_fact(question, index, scope & ~index.is_byline):
        return []
    elif ASKS_WORDING.search(question):
        scores = scores + _APPRECIATION * ~(index.is_appreciation | index.is_byline)
    else:
        scores = scores + _APPRECIATION * index.is_appreciation
    return _matches(scores, scope, words, index, k)


def _is_on_own_works(author: Named, index: PassageIndex, scope: np.ndarray) -> bool:
    """Whether the author's works are appreciated, and touch on whatever else the question says."""
    works = scope & author.passages
    if not index.is_appreciation[works].any():
        return False
    words = [word for word in _words(without_appreciation(author.rest), index) if len(word) > 1]
    return not words or _touches(words, index, works)


def _has_fact(question: str, index: PassageIndex, passages: np.ndarray) -> bool:
    words = [word for word in _words(ASKS_FACT.sub(" ", question), index) if len(word) > 1]
    return _touches(words, index, passages) or bool(index.kinds_given(question)[passages].any())


def _touches(words: Sequence[str], index: PassageIndex, passages: np.ndarray) -> bool:
    return bool(words) and bool(Relevance("", words, index).has_any_word[passages].any())


def _words(question: str, index: PassageIndex) -> list[str]:
    return subject_words(question, index.has)[:_MOST_WORDS]


def _matches(
    scores: np.ndarray, scope: np.ndarray, words: Sequence[str], index: PassageIndex, k: int
) -> list[Match]:
    candidates = np.flatnonzero(scope)
    best = candidates[np.argsort(-scores[candidates], kind="stable")[:k]].tolist()
    return [
        Match(at, float(scores[at]), _spelt(words, index.passages[at].text))
        for at in best
        if scores[at] >= _RUNNER_UP * scores[best[0]]
    ]


def _spelt(words: Sequence[str], text: str) -> tuple[str, ...]:
    """Return the words, their other names and their synonyms that the text has. Lone characters would only litter it."""
    folded = fold(text)
    wanted = [each for word in words for each in (word, *sorted(other_names(word) | synonyms(word)))]
    starts = {word: folded.find(word) for word in wanted if len(word) > 1 or [word] == words}
    return tuple(text[start : start + len(word)] for word, start in starts.items() if start >= 0)
