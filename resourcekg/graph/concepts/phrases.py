"""The phrases of a course that might name a concept, with where they stand and how the text marks them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

import rjieba
from ahocorasick_rs import AhoCorasick

from resourcekg.graph.concepts.glossary import load_glossary
from resourcekg.graph.concepts.model import Material
from resourcekg.text import CHAPTER_LABEL, HAN

LONGEST = 14
_MOST_WORDS = 5
_WORDS_KEPT = 50_000
_TERM = rf"[{HAN}A-Za-z](?:[{HAN}A-Za-z0-9·]|(?<![{HAN}])-){{0,{LONGEST - 1}}}"
NUMBERING = (
    rf"(?:{CHAPTER_LABEL}|chapter ?\d+|[(（]?[\d一二三四五六七八九十]{{1,3}}[)）、.．]|\d+(?:\.\d+)*|[①-⑳]"
    rf"|[^{HAN}A-Za-z0-9\n“《「]){{0,6}}"
)
_CLAUSE = rf"(?:^{NUMBERING}|[，。；：,;:])"
_ASIDE = r" ?(?:[(（][^()（）\n]{1,60}[)）])? ?"
MEANS = "是指|指的是|就是|是一[种个类门]|定义为|指(?![出导令标示针数挥定向])|即(?![使便可])"
_MARKS = {
    "defined": rf"(?:{_CLAUSE}|所谓)“?({_TERM}?)”?{_ASIDE}[，,]?(?:{MEANS})",
    "explained": rf"{_CLAUSE}({_TERM}?){_ASIDE}是",
    "named": rf"(?:称之?[为作做]|叫[做作]?|[又也亦简统俗]称|所谓的?)[：:]? ?[“「]?({_TERM})[”」]?(?=[，。；,.;(（\s”」]|$)",
    "labelled": rf"^{NUMBERING}({_TERM}){_ASIDE}(?:[：:]|——)",
    "line": rf"^{NUMBERING}({_TERM}) ?(?:[(（][^()（）\n]{{1,60}}[)）]?)?$",
    "quoted": rf"[“「]({_TERM})[”」]",
    "glossed": rf"(?:{_CLAUSE}|、)([{HAN}][{HAN}·]{{1,{LONGEST - 1}}}) ?[(（] ?[A-Za-z]{{2}}",
    "dated": rf"(?:{_CLAUSE}|、)([{HAN}][{HAN}·]{{1,9}}) ?[(（][^()（）\n]{{0,30}}\d{{3,4}}年? ?[-—–~～－]",
    "listed": rf"、({_TERM})(?=[、。；])",
}
_WHOLE_TERM = re.compile(_TERM)
_HEADING = re.compile(rf"^{NUMBERING}|[(（].*", re.IGNORECASE)
_HEADING_PARTS = re.compile(f"[、，,：: —]+|(?<=[{HAN}])-|及其|[与和及的]")
# Particles, pronouns, conjunctions, prepositions and punctuation.
_NEVER_INSIDE = re.compile("u.*|r.*|[cpxyeo]|d[fg]")
_NEVER_LAST = re.compile("[df]|m|mq")
_LIGHT_WORDS = re.compile("[是有为在等也都就又说要可能会即指称]|可以|称为|进行|包括|具有|一个|一种")


@dataclass
class Phrase:
    text: str
    """As it is most often spelt."""
    marks: Counter[str] = field(default_factory=Counter)
    places: list[tuple[int, int]] = field(default_factory=list)
    """Each is a piece and a position in it."""
    cut_across: int = 0
    """How many of those begin or end inside a word."""
    longer: int = 0
    """How often the commonest phrase that holds it stands."""


def heading_name(heading: str) -> str:
    return _HEADING.sub("", heading).strip()


def find_phrases(material: Material) -> dict[str, Phrase]:
    """Return, by lower-case text, each that is marked somehow, is repeated or is in the glossary."""
    marks: dict[str, Counter[str]] = defaultdict(Counter)
    for mark, text in _marked(material):
        marks[text.lower()][mark] += 1
    runs: Counter[str] = Counter()
    breaks = []
    for piece in material.pieces:
        words = rjieba.tag(piece.text)
        runs.update(_runs(words))
        breaks.append(_breaks(words))
    keys = {
        *(key for key, found in marks.items() if len(key) > 1 or found["quoted"] > 1),
        *(key for key, count in runs.items() if count > 1),
        *(term for piece in material.pieces for term in load_glossary().found_in(piece.text)),
        *(known.name.lower() for known in material.known),
    }
    phrases = {key: Phrase(key, marks[key]) for key in sorted(keys)}
    _locate(phrases, material, breaks)
    _note_longer(phrases)
    return {key: phrase for key, phrase in phrases.items() if phrase.places}


def stands_alone(text: str, start: int, stop: int) -> bool:
    """Return whether neither end lies inside a Latin word."""
    for at in (start, stop):
        if 0 < at < len(text):
            end = text[at - 1 : at + 1]
            if end.isascii() and end.isalpha():
                return False
    return True


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    """Compiling them takes a tenth of a second, which a command that drafts no concepts is spared."""
    return {mark: re.compile(pattern, re.MULTILINE | re.IGNORECASE) for mark, pattern in _MARKS.items()}


def _marked(material: Material) -> Iterator[tuple[str, str]]:
    for piece in material.pieces:
        for mark, pattern in _patterns().items():
            yield from ((mark, text) for text in pattern.findall(piece.text))
    headings = [("heading" if level else "title", text) for _, level, text in material.headings]
    for mark, heading in [*headings, *(("chapter", title) for title in material.chapters)]:
        name = heading_name(heading)
        if _WHOLE_TERM.fullmatch(name):
            yield mark, name
        for part in _HEADING_PARTS.split(name):
            if part != name and _WHOLE_TERM.fullmatch(part):
                yield f"in {mark}", part


class _Role(NamedTuple):
    """Where in a phrase a word may stand."""

    may_open: bool
    may_follow: bool
    may_close: bool


@lru_cache(_WORDS_KEPT)
def _role(word: str, tag: str) -> _Role:
    is_joint = word in "·-"
    is_light = _LIGHT_WORDS.fullmatch(word)
    may_open = not is_light and not _NEVER_INSIDE.fullmatch(tag)
    return _Role(may_open, may_open or is_joint, not is_joint and not _NEVER_LAST.fullmatch(tag))


def _runs(words: list[tuple[str, str]]) -> list[str]:
    """Return every run of words that may be a phrase, in lower case."""
    roles = [(word, _role(word, tag)) for word, tag in words]
    runs = []
    for first, (_, opening) in enumerate(roles):
        if not opening.may_open:
            continue
        text = ""
        for word, role in roles[first : first + _MOST_WORDS]:
            text += word
            if len(text) > LONGEST or not role.may_follow:
                break
            if role.may_close and len(text) > 1 and _WHOLE_TERM.fullmatch(text):
                runs.append(text.lower())
    return runs


def _breaks(words: list[tuple[str, str]]) -> set[int]:
    reached = 0
    return {0, *(reached := reached + len(word) for word, _ in words)}


def _locate(phrases: dict[str, Phrase], material: Material, breaks: list[set[int]]) -> None:
    listed = list(phrases.values())
    automaton = AhoCorasick(list(phrases))
    spellings: dict[int, list[str]] = defaultdict(list)
    for number, (piece, own) in enumerate(zip(material.pieces, breaks, strict=True)):
        text = piece.text
        for found, start, stop in automaton.find_matches_as_indexes(text.lower(), overlapping=True):
            is_aligned = start in own and stop in own
            if (is_aligned or stop - start > 1) and stands_alone(text, start, stop):
                listed[found].places.append((number, start))
                listed[found].cut_across += not is_aligned
                spellings[found].append(text[start:stop])
    for found, spelt in spellings.items():
        listed[found].text = max(dict.fromkeys(spelt), key=spelt.count)


def _note_longer(phrases: dict[str, Phrase]) -> None:
    for key, phrase in phrases.items():
        for start in range(len(key)):
            for stop in range(start + 1, len(key) + (start > 0)):
                if inner := phrases.get(key[start:stop]):
                    inner.longer = max(inner.longer, len(phrase.places))
