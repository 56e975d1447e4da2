"""Passages, prepared once for any number of questions. Nothing in it changes afterwards, so threads share it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from resourcekg.documents import Passage
from resourcekg.graph.gazetteer import load_gazetteer
from resourcekg.study.concordance import Concordance
from resourcekg.study.wording import KINDS, load_word_lists, other_names
from resourcekg.text import fold

_BYLINE = re.compile(r"^作者[：:].*", re.M)
_APPRECIATION = re.compile("讲解|赏析|鉴赏|解读|评析|简析|主旨|主题|导读")
_BETWEEN_NAMES = re.compile(r"[（(].*?[）)]|[·•・《》：:]|^\d+[ .、]*")
_PAUSE = re.compile("[，。：；]|[,.:;] ")


class Source(NamedTuple):
    title: str
    passages: tuple[Passage, ...]


class PassageIndex:
    """Passages are numbered through all the sources. Each array has a value for each passage, unless it says not."""

    def __init__(self, sources: Sequence[Source]) -> None:
        load_word_lists()
        self.sources = sources
        self.passages = [passage for source in sources for passage in source.passages]
        self.size = len(self.passages)
        sizes = np.array([len(source.passages) for source in sources], int)
        self.source = np.repeat(np.arange(len(sources)), sizes)
        self._ends = [0, *np.cumsum(sizes).tolist()]
        self.continues = np.diff(self.source, prepend=-1) == 0

        texts = [fold(passage.text) for passage in self.passages]
        self.texts = Concordance(texts)

        headings = [fold(passage.heading) for passage in self.passages]
        self.headings = Concordance(headings)
        # A work's author is the subject of all its passages, though only the byline names her.
        self.titles = Concordance([fold(f"{source.title}\n{_byline(source)}") for source in sources])
        self.works = _works(sources)

        self.lengths = np.array([len(text) for text in texts])
        self.heading_lengths = np.array([len(heading) for heading in headings])
        self._kinds = np.array([[bool(kind.given.search(text)) for text in texts] for kind in KINDS], bool)
        self.prose = np.minimum([len(_PAUSE.findall(text)) for text in texts], 3) / 3
        self.is_appreciation = np.array([bool(_APPRECIATION.search(heading)) for heading in headings], bool)
        self.is_byline = np.array([bool(_BYLINE.search(text)) and "。" not in text for text in texts], bool)

    def of_source(self, source: int) -> range:
        return range(self._ends[source], self._ends[source + 1])

    def has(self, word: str) -> bool:
        return bool(self.texts.holders(word).size)

    def kinds_given(self, question: str) -> np.ndarray:
        """Return how many of the kinds of answer that the question wants each passage has."""
        return self._kinds[[bool(kind.asked.search(question)) for kind in KINDS]].sum(axis=0)

    def mentions(self, name: str) -> np.ndarray:
        """Return whether each passage, its heading or its title has the name or another name of the same."""
        held = np.zeros(self.size, bool)
        for spelling in (name, *other_names(name)):
            held |= self.texts.holds(spelling) | self.headings.holds(spelling)
            held |= self.titles.holds(spelling)[self.source]
        return held


def _byline(source: Source) -> str:
    found = _BYLINE.search(source.passages[0].text) if source.passages else None
    return found[0] if found else ""


def _works(sources: Sequence[Source]) -> dict[str, list[int]]:
    """Return the sources that present one work, by its names: 诗经·秦风·无衣（节选） has three."""
    known = load_gazetteer().works
    works = defaultdict(list)
    for number, source in enumerate(sources):
        parts = [part.strip() for part in _BETWEEN_NAMES.split(fold(source.title))]
        if _byline(source) or any(part in known for part in parts):
            for name in {name for part in parts if len(part) > 1 for name in (part, *other_names(part))}:
                works[name].append(number)
    return dict(works)
