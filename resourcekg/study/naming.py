"""The chapter, work or person that a question names, and the passages to which that narrows the search."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import rjieba

from resourcekg.graph.gazetteer import load_gazetteer
from resourcekg.study.passage_index import PassageIndex
from resourcekg.study.wording import matching_form, other_names
from resourcekg.text import HAN, fold, natural_key

_NUMBER = "[0-9零〇一二两三四五六七八九十百]{1,4}"
_LABEL = re.compile(rf"第 ?({_NUMBER}) ?(?:章|讲|课|周(?!期)|单元)|chap(?:ter)?\.? ?([0-9]{{1,4}})")
_THAT_CHAPTER = re.compile("[”》」]?[这那]?一?(?:章|单元)|[”》」]?[这那]一[讲课]")
_INSIDE = re.compile(r"^\W*(\w{4,}?)[”》」]?[里中]")
_BRACKETED = re.compile("《([^《》]+)》")
_RUN = re.compile(f"[{HAN}]+")
_SHORTEST_LINE = 4
_SHORTEST_PART = 3
_LONGEST_ALIAS = 8


class Chapter(NamedTuple):
    number: int
    """Its position in its course, from 1."""
    title: str
    passages: Sequence[range]


class Named(NamedTuple):
    passages: np.ndarray
    """Whether each is in what was named."""
    rest: str
    """The question without the name."""


def may_name_chapter(question: str) -> bool:
    question = matching_form(question)
    return any(pattern.search(question) for pattern in (_LABEL, _THAT_CHAPTER, _INSIDE))


def named_chapter(question: str, chapters: Sequence[Chapter], size: int) -> Named | None:
    """Return the chapters named as 第三章, 宋代那一章 or 宋代文学里. A title's number counts before its position."""
    titles = [fold(chapter.title) for chapter in chapters]
    names = [_LABEL.sub("", title).strip(" ：:.、") for title in titles]
    chosen = []
    if label := _LABEL.search(question):
        numbers = [_number(found) if (found := _LABEL.search(title)) else None for title in titles]
        if not any(numbers):
            numbers = [chapter.number for chapter in chapters]
        chosen = [at for at, number in enumerate(numbers) if number == _number(label)]
        question = question.replace(label[0], " ")
    elif pointer := _THAT_CHAPTER.search(question):
        before = question[: pointer.start()]
        said = [_opening_said(name, before) for name in names]
        longest = max(said, default=0)
        chosen = [at for at, length in enumerate(said) if length == longest > 0]
        question = f"{before[: len(before) - longest]} {question[pointer.end() :]}"
    elif inside := _INSIDE.match(question):
        chosen = [at for at, name in enumerate(names) if name == inside[1]]
        question = question[inside.end() :]
    if not chosen:
        return None
    passages = np.zeros(size, bool)
    for at in chosen:
        for stretch in chapters[at].passages:
            passages[stretch.start : stretch.stop] = True
    return Named(passages, question)


def named_work(question: str, index: PassageIndex) -> Named | None:
    """Return the works named by title, by part of a title or by one of their lines, if they are resources."""
    if not index.works:
        return None
    names = list(_titles_in(question, index))
    if not names:
        return _quoted_work(question, index)
    # 《渔家傲·秋思》 is the one work that has both names, but 《无衣》和《离骚》 are two.
    holders = [set(sources) for _, sources in names]
    sources = set.intersection(*holders) or set.union(*holders)
    for name, _ in names:
        question = question.replace(name, " ")
    return Named(np.isin(index.source, list(sources)), question)


def named_author(question: str, index: PassageIndex) -> Named | None:
    """Return the resources whose title or byline has a named person."""
    passages = np.zeros(index.size, bool)
    for person in _people(question):
        question = question.replace(person, " ")
        for name in (person, *other_names(person)):
            passages |= index.titles.holds(name)[index.source]
    return Named(passages, question) if passages.any() else None


def named_people(question: str, index: PassageIndex) -> np.ndarray:
    """Return the passages of the resources that mention a named person; all of them if nobody is named."""
    people = set(_people(question)) - load_gazetteer().ambiguous_authors
    if not people:
        return np.ones(index.size, bool)
    mentions = np.any([index.mentions(person) for person in people], axis=0)
    return np.isin(index.source, index.source[mentions])


def lacks_named_title(question: str, index: PassageIndex) -> bool:
    """Whether the course has none of the titles in 《》, nor the greater part of one."""
    titles = _BRACKETED.findall(question)
    for title in titles:
        pairs = [index.has(first + second) for first, second in pairwise(title)]
        if index.mentions(title).any() or 2 * sum(pairs) > len(pairs):
            return False
    return bool(titles)


def _people(question: str) -> list[str]:
    gazetteer = load_gazetteer()
    return [name for name in gazetteer.names.findall(question) if name in gazetteer.authors]


def _opening_said(name: str, before: str) -> int:
    """Return the length of the longest opening of a chapter's name with which the words end, or 0."""
    lengths = range(len(name), min(len(name), 2) - 1, -1)
    return next((length for length in lengths if before.endswith(name[:length])), 0)


def _number(label: re.Match[str]) -> int:
    (_, number), *_ = natural_key(label[1] or label[2])[0]
    return number


def _titles_in(question: str, index: PassageIndex) -> Iterator[tuple[str, list[int]]]:
    """Yield each name with its sources, longest first. A short one must be whole words: 大学生 names no 大学."""
    edges = {0, *accumulate(map(len, rjieba.cut(question)))}
    bracketed = _BRACKETED.findall(question)
    start = 0
    while start < len(question):
        stop = start + 1
        while stop < len(question) and index.titles.holders(question[start : stop + 1]).size:
            stop += 1
        # Another name of a work is in no title.
        for end in range(min(len(question), max(stop, start + _LONGEST_ALIAS)), start + 1, -1):
            name = question[start:end]
            sources = index.works.get(name, [])
            if not sources and end == stop and (name in bracketed or len(name) >= _SHORTEST_PART):
                sources = _having_part(name, index, anywhere=name in bracketed)
            if sources and (len(name) >= _SHORTEST_PART or {start, end} <= edges):
                yield name, sources
                start = end - 1
                break
        start += 1


def _having_part(part: str, index: PassageIndex, *, anywhere: bool) -> list[int]:
    """Return the works whose names begin or end so, as 送杜少府之任蜀州 does with 送杜少府."""
    if not anywhere and (part[0] in "的与" or part[-1] in "的与"):
        return []
    return [
        source
        for name, sources in index.works.items()
        if name.startswith(part) or name.endswith(part) or (anywhere and part in name)
        for source in sources
    ]


def _quoted_work(question: str, index: PassageIndex) -> Named | None:
    """Return the one work whose own text has a clause that the question quotes. The clause stays in the question."""
    for run in _RUN.findall(question):
        for start in range(len(run) - _SHORTEST_LINE + 1):
            line = run[start : start + _SHORTEST_LINE + 1]
            holders = index.texts.holders(line)
            sources = set(index.source[holders].tolist())
            if len(sources) == 1 and not index.is_appreciation[holders].all():
                passages = index.source == sources.pop()
                if index.is_byline[passages].any():
                    return Named(passages, question)
    return None
