"""What a student asks for in words: a query, or the interests given at registration.

Only a whole word counts, so that a reason can name what really is in both.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from resourcekg.errors import ResourceKGError
from resourcekg.language import Language, Phrase
from resourcekg.recommend.catalogue import Catalogue
from resourcekg.recommend.matrices import Indices, Scores
from resourcekg.recommend.text import TextIndex
from resourcekg.recommend.words import mentions, words_of
from resourcekg.text import clean, fold

MAX_LENGTH = 200  # the rest of a longer text is not read
TITLE_WEIGHT = 1.5
ENTITY_WEIGHT = 0.7
PART_WEIGHT = 0.7  # of all the words of a phrase, beside 1 for the phrase itself
USUAL_LENGTH = 2_000  # characters; in a text of this length, two mentions give half the full fit
OFTEN = 3
REMEMBERED_CELLS = 2_000_000  # words × resources
_SEPARATOR = re.compile(r"[,，、;；。|/\n《》“”\"?？!！]+|(?<![ -~])\s+|\s+(?![ -~])")

SEARCH = Phrase("搜索：{how}", "Search: {how}")
PROFILE = Phrase("专业或兴趣：{how}", "Your major or interests: {how}")
IN_TITLE = Phrase("标题中有“{word}”", "its title has “{word}”")
IN_TEXT = Phrase("文中提到“{word}”", "it mentions “{word}”")
OFTEN_IN_TEXT = Phrase("文中多次提到“{word}”", "it often mentions “{word}”")
BY_ENTITY = Phrase("涉及“{entity}”", "it is linked to “{entity}”")
BY_KEYWORD = Phrase("涉及“{entity}”（含“{word}”）", "it is linked to “{entity}” (which covers “{word}”)")


class NoMatchError(ResourceKGError):
    def __init__(self, query: str) -> None:
        super().__init__(
            "",
            Phrase(f"没有找到与“{query}”相关的资源。", f"No resource matches {query!r}."),
            Phrase("请换个说法，或不填搜索词。", "Try other words, or leave the query out."),
        )


class _Found(NamedTuple):
    """One word, by resource."""

    fit: Scores
    in_title: Scores
    times: Indices
    entity: Indices  # that has the word and is linked most strongly; -1 if there is none


@dataclass(frozen=True, eq=False)
class Query:
    scores: Scores  # by resource, summed over the phrases
    words: list[str]  # as the student spelt them
    found: list[_Found]
    best_word: Indices  # by resource

    @classmethod
    def of(cls, text: str, catalogue: Catalogue) -> Self:
        size = len(catalogue.resources)
        weights = _weighted_words(text, catalogue)
        if not weights:
            return cls(np.zeros(size, np.float32), [], [], np.zeros(size, np.intp))
        found = [_find(fold(word), catalogue) for word in weights]
        fits = np.stack([each.fit * weight for each, weight in zip(found, weights.values(), strict=True)])
        return cls(fits.sum(axis=0), list(weights), found, fits.argmax(axis=0))

    def reason(self, wording: Phrase, resource: int, catalogue: Catalogue, language: Language) -> str:
        word = self.words[self.best_word[resource]]
        found = self.found[self.best_word[resource]]
        if found.in_title[resource]:
            how = IN_TITLE.say(language, word=word)
        elif found.times[resource] >= OFTEN:
            how = OFTEN_IN_TEXT.say(language, word=word)
        elif found.entity[resource] >= 0:
            entity = found.entity[resource]
            link = BY_ENTITY if fold(word) in catalogue.index.entity_names[entity] else BY_KEYWORD
            how = link.say(language, entity=catalogue.entity_name(entity, language), word=word)
        else:
            how = IN_TEXT.say(language, word=word)
        return wording.say(language, how=how)

    def passage(self, resource: int, catalogue: Catalogue) -> int | None:
        """Return the passage that has most of the best word, or else that of the element which matched."""
        word = fold(self.words[self.best_word[resource]])
        found = self.found[self.best_word[resource]]
        if found.times[resource]:
            return catalogue.places.richest(resource, catalogue.index.texts[resource], word)
        entity = found.entity[resource]
        return None if entity < 0 else catalogue.places.entry(resource, catalogue.entity_keys[entity])


def _weighted_words(text: str, catalogue: Catalogue) -> dict[str, float]:
    """Return each phrase with the weight 1, and its words, which share PART_WEIGHT by their rarity."""
    weights = {}
    for piece in _SEPARATOR.split(text[:MAX_LENGTH]):
        phrase = clean(piece).strip()
        folded = fold(phrase)
        if not any(map(str.isalnum, folded)):
            continue
        weights[phrase] = 1.0
        words = words_of(folded)
        if len(words) > 1:
            # 什么是银行家算法 asks for 银行家算法.
            weights[phrase[folded.index(words[0]) : folded.rindex(words[-1]) + len(words[-1])]] = 1.0
        holders = np.array([np.count_nonzero(_find(word, catalogue).fit) for word in words])
        rarity = np.log((1 + len(catalogue.resources)) / (0.5 + holders))
        for word, share in zip(words, (rarity / rarity.sum()).tolist(), strict=True):
            start = folded.index(word)
            weights.setdefault(phrase[start : start + len(word)], PART_WEIGHT * share)
    return weights


@lru_cache(maxsize=1)
def _remembered(_: TextIndex) -> dict[str, _Found]:
    """A class shares a few majors and interests, so each is looked for once in a fitted model."""
    return {}


def _find(word: str, catalogue: Catalogue) -> _Found:
    remembered = _remembered(catalogue.index)
    found = remembered.get(word)
    if found is None:
        if len(remembered) * len(catalogue.resources) > REMEMBERED_CELLS:
            remembered.clear()
        found = remembered[word] = _search(word, catalogue)
    return found


def _search(word: str, catalogue: Catalogue) -> _Found:
    index = catalogue.index
    size = len(catalogue.resources)
    in_title = np.zeros(size, np.float32)
    times = np.zeros(size, np.intp)
    lengths = np.zeros(size)
    for resource, (title, text) in enumerate(zip(index.titles, index.texts, strict=True)):
        if word in title:
            in_title[resource] = mentions(word, title) > 0
        if word in text:
            times[resource] = mentions(word, text)
            lengths[resource] = len(text)
    by_text = times / (times + 1 + np.sqrt(lengths / USUAL_LENGTH))
    by_entity, entity = _through_entities(word, catalogue)
    fit = TITLE_WEIGHT * in_title + by_text + ENTITY_WEIGHT * by_entity
    return _Found(fit.astype(np.float32), in_title, times, entity)


def _through_entities(word: str, catalogue: Catalogue) -> tuple[Scores, Indices]:
    """Return each resource's strongest link, from 0 to 1, to an entity that the word names, and that entity."""
    size = len(catalogue.resources)
    index = catalogue.index
    named = [
        entity
        for entity, (name, keywords) in enumerate(zip(index.entity_names, index.keywords, strict=True))
        if word in keywords or (word in name and mentions(word, name))
    ]
    if not named:
        return np.zeros(size, np.float32), np.full(size, -1, np.intp)
    links = catalogue.links[:, named].tocsc()
    peaks = np.maximum(links.max(axis=0).toarray(), 1e-30)
    links.data /= np.repeat(peaks, np.diff(links.indptr))
    fit = links.max(axis=1).toarray()
    return fit, np.where(fit > 0, np.array(named)[links.argmax(axis=1)], -1)
