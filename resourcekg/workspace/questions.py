"""`ask`: the passages that answer a question."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

from resourcekg.course.model import Section
from resourcekg.course.resources import Resource
from resourcekg.documents import describe_place
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.study.answers import best_passages
from resourcekg.study.naming import Chapter, may_name_chapter
from resourcekg.study.passage_index import PassageIndex, Source
from resourcekg.workspace.context import Context
from resourcekg.workspace.handouts import Handouts
from resourcekg.workspace.visible import visible_resources

_KEPT = 32  # students who take the same courses share one index
_BY_STAMP: dict[tuple[bytes, bool, tuple[int, ...]], PassageIndex] = {}
_BUILDING = threading.Lock()


@dataclass(frozen=True)
class Answer:
    rank: int
    course: str
    resource: str
    title: str
    passage: str
    where: str
    score: float
    matched: tuple[str, ...]
    at: int
    """Its position, from 0, among the resource's passages that the asker may see."""


class Questions:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def ask(
        self, question: str, k: int, known_as: str | None, course: str | None, *, shared_only: bool
    ) -> list[Answer]:
        if not question.strip() or k < 1:
            raise ResourceKGError(
                "",
                Phrase("问题是空的，或没有要求任何答案。", "The question is empty, or no answer is wanted."),
                Phrase("请输入几个字。", "Type a few words."),
            )
        student = None if known_as is None else self._store.students.get(known_as)
        with self._store.transaction(writing=False):
            visible = visible_resources(self._store, student, course, shared_only=shared_only)
            names = list(visible)
            resources = list(visible.values())
            index = self._index(resources, shared_only=shared_only)
            chapters = self._chapters(resources, index) if may_name_chapter(question) else []
        answers = []
        for rank, match in enumerate(best_passages(question, index, chapters, k), 1):
            source = index.source[match.passage]
            passage = index.passages[match.passage]
            answer = Answer(
                rank=rank,
                course=resources[source].course_name,
                resource=names[source],
                title=resources[source].title,
                passage=passage.text,
                where=describe_place(passage.place, passage.heading, self._context.language),
                score=match.score,
                matched=match.words,
                at=match.passage - index.of_source(source).start,
            )
            answers.append(answer)
        return answers

    def _index(self, resources: Sequence[Resource], *, shared_only: bool) -> PassageIndex:
        """Return the resources' index. A new stamp has their text fetched again, but only new text is indexed."""
        key = (self._store.resources.stamp(), shared_only, tuple(resource.id for resource in resources))
        if index := _BY_STAMP.get(key):
            return index
        # A class asks at once, and one of them builds the index for all.
        with _BUILDING:
            if key not in _BY_STAMP:
                sources = self._sources(resources, shared_only=shared_only)
                same = next((kept for kept in _BY_STAMP.values() if kept.sources == sources), None)
                _BY_STAMP[key] = same or PassageIndex(sources)
                # An edit's index takes its forerunner's place.
                for old in [old for old in _BY_STAMP if old != key and old[1:] == key[1:]]:
                    del _BY_STAMP[old]
                if len(_BY_STAMP) > _KEPT:
                    del _BY_STAMP[next(iter(_BY_STAMP))]
            return _BY_STAMP[key]

    def _sources(self, resources: Sequence[Resource], *, shared_only: bool) -> tuple[Source, ...]:
        handouts = Handouts(self._store)
        sources = []
        for resource in resources:
            own = handouts.passages(resource) if shared_only else self._store.contents.passages(resource.id)
            sources.append(Source(resource.title, tuple(own)))
        return tuple(sources)

    def _chapters(self, resources: Sequence[Resource], index: PassageIndex) -> list[Chapter]:
        """Return the chapters of the resources' courses, as the outlines are now."""
        in_index = {resource.id: index.of_source(source) for source, resource in enumerate(resources)}
        chapters = []
        for course in dict.fromkeys(resource.course for resource in resources):
            for number, chapter in enumerate(self._store.outlines.of(course).chapters, 1):
                stretches = [
                    self._stretch(section, in_index[section.resource])
                    for section in chapter.sections
                    if section.resource in in_index
                ]
                chapters.append(Chapter(number, chapter.title, stretches))
        return chapters

    def _stretch(self, section: Section, indexed: range) -> range:
        """Return the part of an indexed resource that is the section. An outline counts private passages too."""
        if section.is_whole:
            return indexed
        stored = self._store.contents.passages(section.resource)
        if len(stored) == len(indexed):
            return indexed[section.first : section.stop]
        is_shown = [not passage.is_private for passage in stored]
        return indexed[sum(is_shown[: section.first]) : sum(is_shown[: section.stop])]
