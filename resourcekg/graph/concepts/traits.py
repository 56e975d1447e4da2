"""What tells a concept from any other phrase: how the course uses it, beside general Chinese."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import rjieba

from resourcekg.graph.concepts.glossary import load_glossary
from resourcekg.graph.concepts.model import Material
from resourcekg.graph.concepts.phrases import Phrase
from resourcekg.graph.gazetteer import load_gazetteer

Traits = dict[str, float]

EVENT = re.compile(
    "..(?:战争|战役|之战|海战|会战|大捷|起义|事变|政变|之变|之乱|事件|惨案|变法|维新|革新|改新|新政|条约|和约|会议)$"
    "|(?<!机械|分子|圆周|直线|曲线|布朗|体育|有氧|无氧|地壳|板块|简谐|相对)(?<=..)(?:运动|革命)$"
)
_TOLD_OF_A_PERSON = re.compile(
    "[说曰云著]|认为|提出|主张|指出|发现|发明|创立|建立|先生|教授|和尚|大师"
    "|的?《|的(?:思想|理论|哲学|作品|诗)|[，,][字号]| ?[(（]\\D{0,25}\\d{3}"
)
_STANDING = re.compile("(?:[学画作治论]家|学者|诗人|词人|[高名]僧|僧人|弟子|将军|人物|代表)[：:]?$")
_SAMPLED_PLACES = 60
_WORDS_IN_DICTIONARY = 60e6
_CHARACTERS_A_WORD = 1.6


@cache
def _general_counts() -> dict[str, str]:
    """Return how often each word stands in general Chinese, by jieba's dictionary."""
    spec = find_spec("jieba")
    assert spec and spec.origin
    fields = Path(spec.origin).with_name("dict.txt").read_text("utf-8").split()
    return dict(zip(fields[::3], fields[1::3], strict=True))


def general_count(word: str) -> int:
    return int(_general_counts().get(word, 0))


def is_tagged_as_a_name(word: str) -> bool:
    return [tag[:2] for _, tag in rjieba.tag(word, False)] == ["nr"]


class Describer:
    def __init__(self, material: Material, phrases: Mapping[str, Phrase]) -> None:
        self._texts = [piece.text for piece in material.pieces]
        self._part_of = [piece.chapter or piece.resource for piece in material.pieces]
        self._phrases = phrases
        self._size = sum(map(len, self._texts))
        self._known = {known.name.lower(): known.kind for known in material.known}
        self._fits = load_glossary().fits(phrases)
        self._parts = Counter(self._part_of)
        self._family = Counter(
            part for key, phrase in phrases.items() if phrase.marks for part in _ends(key) if part in phrases
        )

    def traits(self, key: str) -> Traits:
        phrase = self._phrases[key]
        known = {f"known {self._known[key]}": 1.0} if key in self._known else {}
        return {
            **self._use(key, phrase),
            **self._neighbours(phrase),
            **self._likeness(key),
            **_form(key),
            **known,
        }

    def _likeness(self, key: str) -> Traits:
        """Return how like the terms of textbooks it is."""
        glossary = load_glossary()
        pairs = [glossary.pairs[key[at : at + 2]] for at in range(len(key) - 1)] or [0]
        inner = [term for term in glossary.found_in(key) if term != key]
        fit = self._fits.get(key, 0)
        return {
            "in the glossary": key in self._fits,
            "fit of its subject": fit,
            "fit of its subject, if long": fit * (len(key) > 2),
            "fit of a term at its end": max(
                (self._fits.get(t, 0) for t in inner if key.endswith(t)), default=0
            ),
            "fit of a term at its start": max(
                (self._fits.get(t, 0) for t in inner if key.startswith(t)), default=0
            ),
            **{
                f"terms with its last {size}": math.log1p(glossary.endings[key[-size:]]) / 2
                for size in (1, 2, 3)
            },
            **{
                f"terms with its first {size}": math.log1p(glossary.openings[key[:size]]) / 2
                for size in (1, 2)
            },
            "pairs in no term": pairs.count(0) / len(pairs),
            "names an event": bool(EVENT.search(key)),
        }

    def _use(self, key: str, phrase: Phrase) -> Traits:
        count = len(phrase.places)
        general = general_count(key)
        expected = (general + 1) / _WORDS_IN_DICTIONARY * self._size / _CHARACTERS_A_WORD
        parts = Counter([self._part_of[at] for at, _ in phrase.places])
        return {
            "constant": 1,
            "count": math.log(count),
            "count on its own": math.log1p(max(count - phrase.longer, 0)),
            f"count {min(int(math.log2(count)), 6)}": 1,
            "pieces": math.log(len({at for at, _ in phrase.places})),
            "size of the course": math.log(self._size / 40_000),
            f"general {int(math.log(general + 1, 4))}": 1,
            "above general": min(math.log(count / expected), 8) / 2,
            "in one chapter": max(parts.values()) / count,
            "share of the chapters": len(parts) / len(self._parts),
            "inside a longer one": min(phrase.longer / count, 1),
            "always inside a longer one": phrase.longer >= count,
            "cut across words": phrase.cut_across / count,
            "heads other phrases": math.log1p(self._family[key]),
            "kinds of mark": len(phrase.marks) / 2,
            **{f"marked {mark}": 1 for mark in phrase.marks},
            **{f"times {mark}": math.log(times) for mark, times in phrase.marks.items()},
        }

    def _neighbours(self, phrase: Phrase) -> Traits:
        sampled = phrase.places[:: len(phrase.places) // _SAMPLED_PLACES + 1]
        places = [(self._texts[at], start) for at, start in sampled]
        length = len(phrase.text)
        as_of_a_person = sum(
            1
            for text, start in places
            if _TOLD_OF_A_PERSON.match(text, start + length) or _STANDING.search(text, start - 3, start)
        )
        traits: Traits = {"spoken of as a person": math.log1p(as_of_a_person)}
        for side, offset in (("before", -1), ("after", length)):
            beside = Counter([text[start + offset : start + offset + 1] for text, start in places])
            letters = [times for character, times in beside.items() if character.isalnum()]
            traits[f"bound {side}"] = sum(letters) / len(places)
            traits[f"one letter {side}"] = max(letters, default=0) / (len(places) + 1)
            traits |= {f"{side} {c}": times / (len(places) + 1) for c, times in beside.items()}
        return traits


def _form(key: str) -> Traits:
    words, tags = zip(*rjieba.tag(key), strict=True)
    surname = key[0] in load_gazetteer().surnames and 2 <= len(key) <= 3
    names = [
        f"length {min(len(key), 9)}",
        f"words {min(len(words), 5)}",
        f"tags {' '.join(tags[-3:])}",
        f"first tag {tags[0]}",
        f"last tag {tags[-1]}",
        f"first letter {key[0]}",
        f"last letter {key[-1]}",
        f"{'last word' if words[1:] else 'word'} {words[-1]}",
        *([f"first word {words[0]}"] if words[1:] else []),
        *(f"has tag {tag}" for tag in tags),
        *(["latin"] if key.isascii() else []),
        *(["short latin"] if key.isascii() and len(key) < 3 else []),
        *(["has a dot"] if "·" in key else []),
        *([f"surname, {tags[0]}"] if surname else []),
    ]
    return dict.fromkeys(names, 1)


def _ends(key: str) -> set[str]:
    return {part for at in range(1, len(key)) for part in (key[:at], key[at:]) if len(part) > 1}
