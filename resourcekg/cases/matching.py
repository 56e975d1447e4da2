"""Which cases suit a topic. It would rather offer none than a stretch."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import rjieba
from ahocorasick_rs import AhoCorasick

from resourcekg.cases.book import GENERAL, disciplines, shipped_cases
from resourcekg.cases.model import Case, Maker
from resourcekg.text import clean, fold
from resourcekg.text.chapter_titles import without_label
from resourcekg.text.tfidf import Grams

FITS = 0.5
"""The fit from which a case is offered."""
_BY_LENGTH = (0.3, 0.6, 0.8, 1.0)
"""What a term of one, two, three or more characters tells, inside a longer phrase."""
_BY_RANK = (1.0, 0.9, 0.8, 0.75)
"""What a case's first, second, third or later point tells."""
_BELOW_THE_TITLE = 0.85
_IN_THE_COURSES_NAME = 0.65
_ALIKE = 0.12
"""The cosine from which a case with no term in common is weighed at all."""
_ALIKE_AS_A_TERM = 2.0
_FURTHER_TERMS = 0.25
_LIKENESS = 1.0
_SAME_COURSE = 1.0
_SAME_DISCIPLINE = 0.72
_UNKNOWN = 0.55
_SAME_FIELD = 0.5
_ELSEWHERE = 0.38
_AS_AN_OPENING = 0.8
_FEWEST_TELLING_TERMS = 4
_TOPICS_KEPT = 2000
_PARTS = re.compile(r"[；;，,、：:。\s（）()《》]+|及其|[与和及]")
_OPENING = re.compile("绪论|绪言|导论|导言|概论|引言|引论|总论|^.{0,2}概述")
_ABOUT_THE_SUBJECT = re.compile("(?:概论|导论|绪论|概述|发展史?|简史|的发展)$")


class Topic(NamedTuple):
    course: str
    discipline: str
    title: str
    points: tuple[str, ...] = ()
    """The most important first."""


class Fit(NamedTuple):
    case: Case
    fit: float
    point: str
    """The term through which it fits best."""


class Matcher:
    def __init__(self, cases: Sequence[Case]) -> None:
        self.cases = cases
        self._uses: dict[str, dict[int, float]] = defaultdict(dict)
        self._spellings: dict[str, str] = {}
        for at, case in enumerate(cases):
            for rank, point in enumerate(case.points or [case.title]):
                if term := _plain(point):
                    self._uses[term].setdefault(at, _BY_RANK[min(rank, len(_BY_RANK) - 1)])
                    self._spellings.setdefault(term, point)
        self._automaton = AhoCorasick(list(self._uses))
        self._courses = [list(map(_plain, case.courses)) for case in cases]
        self._openings = [
            at for at, case in enumerate(cases) if any(map(_ABOUT_THE_SUBJECT.search, case.points))
        ]
        texts = [
            fold(" ".join([*case.points, *case.points, case.title, case.tie, case.facts])) for case in cases
        ]
        self._grams = Grams.of(texts)
        self._vectors = self._grams.vectors(texts)
        self._fits = lru_cache(_TOPICS_KEPT)(self._find_fits)

    def suggest(self, topic: Topic) -> list[Fit]:
        """Return the cases that fit: the teacher's own, and then the best first."""
        return list(self._fits(topic))

    def _find_fits(self, topic: Topic) -> list[Fit]:
        title = without_label(fold(clean(topic.title)))
        title, *rest = re.split("[：:]", title, maxsplit=1)
        lines = [(title, 1.0), *((line, _BELOW_THE_TITLE) for line in rest)]
        lines += [(point, _BELOW_THE_TITLE / (1 + rank / 20)) for rank, point in enumerate(topic.points)]
        course = _plain(topic.course)
        is_opening = _OPENING.search(title.removeprefix(course))
        shared: dict[int, dict[str, float]] = defaultdict(dict)
        for line, weight in lines:
            for term, worth in self._terms(line):
                # Any chapter may name its own course.
                worth *= _IN_THE_COURSES_NAME if term in course and not is_opening else 1
                for at, closeness in self._uses[term].items():
                    shared[at][term] = max(shared[at].get(term, 0), weight * worth * closeness)
        if is_opening:
            for at in self._openings:
                if self._is_of(at, course):
                    shared[at][_plain(self.cases[at].points[0])] = _AS_AN_OPENING
        wanted = self._grams.vectors([fold(" ".join([title, *(line for line, _ in lines)]))])
        likeness = np.ravel((self._vectors @ wanted.T).toarray())
        for at in np.flatnonzero(likeness >= _ALIKE).tolist():
            first = _plain(next(iter(self.cases[at].points), self.cases[at].title))
            shared[at] = shared[at] or {first: _ALIKE_AS_A_TERM * likeness[at]}
        fits = []
        for at, terms in shared.items():
            best, *others = sorted(terms, key=lambda term: -terms[term])
            further = sum(terms[term] for term in [term for term in others if term not in best][:3])
            strength = terms[best] + _FURTHER_TERMS * further + _LIKENESS * likeness[at]
            fit = float(strength * self._nearness(at, course, topic.discipline))
            fits.append(Fit(self.cases[at], fit, self._spellings.get(best, best)))
        fitting = (each for each in fits if each.fit >= FITS)
        return sorted(fitting, key=lambda each: (each.case.maker != Maker.TEACHER, -each.fit))

    def discipline_of(self, course: str, text: str = "") -> str:
        """Return the id that the course's name tells, or else the terms of its text."""
        name = _plain(course)
        listed = Counter(
            case.discipline for case, own in zip(self.cases, self._courses, strict=True) if own[:1] == [name]
        )
        if known := [id for id, _ in listed.most_common() if id]:
            return known[0]
        # A Chinese name ends in what the course is: 农业经济学 is economics.
        cued = [
            (name.rindex(cue) + len(cue), len(cue), each.id)
            for each in disciplines().values()
            for cue in each.cues
            if cue in name
        ]
        if cued:
            return max(cued)[2]
        votes = Counter(
            id
            for term in sorted(set(self._automaton.find_matches_as_strings(fold(text), overlapping=True)))
            for id in {self.cases[at].discipline for at in self._uses[term]}
            if id and len(term) > 2
        )
        return next((id for id, count in votes.most_common(1) if count >= _FEWEST_TELLING_TERMS), GENERAL)

    def _terms(self, line: str) -> Iterator[tuple[str, float]]:
        """Yield the cases' terms in the line. One that is a whole phrase of it tells most."""
        line = fold(clean(line))
        for part in {_plain(line), *map(_plain, _PARTS.split(line))}:
            breaks = set(np.cumsum([0, *map(len, rjieba.cut(part))]).tolist())
            for _, start, stop in self._automaton.find_matches_as_indexes(part, overlapping=True):
                length = stop - start
                if length == len(part) > 1:
                    yield part, 1.0 if length > 2 else 0.85
                elif {start, stop} <= breaks or (length > 3 and not part[start:stop].isascii()):
                    yield part[start:stop], _BY_LENGTH[min(length, 4) - 1] * (length / len(part)) ** 0.2

    def _is_of(self, at: int, course: str) -> bool:
        return len(course) > 1 and any(
            own in course or course in own or own[:4] == course[:4] for own in self._courses[at]
        )

    def _nearness(self, at: int, course: str, discipline: str) -> float:
        case = self.cases[at]
        if self._is_of(at, course) or not (case.discipline or case.courses):
            return _SAME_COURSE
        if case.discipline in ("", discipline):
            return _SAME_DISCIPLINE
        if discipline == GENERAL:
            return _UNKNOWN
        is_akin = disciplines()[case.discipline].field == disciplines()[discipline].field
        return _SAME_FIELD if is_akin else _ELSEWHERE


@lru_cache(maxsize=2)
def matcher_with(own: tuple[Case, ...]) -> Matcher:
    """Return one over the teacher's cases and the shipped ones. Hers replaces one with its id."""
    replaced = {case.id for case in own}
    return Matcher([*own, *(case for case in shipped_cases() if case.id not in replaced)])


def _plain(text: str) -> str:
    return re.sub(r"[的\s《》“”]", "", fold(text))
