"""A course's table as the teacher reviews it, and the passages and cases that she could put in it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING

from resourcekg.cases.matching import Topic, matcher_with
from resourcekg.cases.model import Case
from resourcekg.course.resources import Course
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.matrix.anchors import spelling_in
from resourcekg.matrix.cases import chief_points
from resourcekg.matrix.entry import Entry, Status
from resourcekg.matrix.evidence import QUOTED_LENGTH, Claim, Evidence, Score
from resourcekg.matrix.rows import FURTHER_MATERIAL, Choice, by_chapter, in_order
from resourcekg.text.likeness import letters
from resourcekg.text.quoting import excerpt
from resourcekg.workspace.context import Context
from resourcekg.workspace.discipline import discipline_of
from resourcekg.workspace.entries import Entries
from resourcekg.workspace.outline import Outlines

if TYPE_CHECKING:
    from resourcekg.workspace.display import Display

MOST_FOUND = 20
_MOST_UNASKED = 5


@dataclass(frozen=True)
class ReviewRow:
    number: int | None
    """None for further material."""
    chapter: str
    printed: tuple[Entry, ...]
    lapsed: tuple[Entry, ...]
    """Those that were confirmed, whose text has changed or gone, and that are not printed."""
    spare: tuple[Entry, ...]
    rejected: tuple[Entry, ...]

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.printed + self.lapsed + self.spare + self.rejected


class ReviewTable:
    """It shows the decisions made before it, so make a new one after each."""

    def __init__(self, context: Context, course: Course) -> None:
        self._context = context
        self._store = context.store
        self._course = course
        self._entries = Entries(context)

    def rows(self) -> list[ReviewRow]:
        """Return a row for each chapter, and one for further material if that has any entry."""
        with self._store.transaction(writing=False):
            grouped = by_chapter(self._entries.of_course(self._course))
            decided = {verdict.entry for verdict in self._store.verdicts.all()}
            chapters = self._entries.outline(self._course).chapters
        titles: dict[int | None, str] = {number: each.title for number, each in enumerate(chapters, 1)}
        if grouped[None]:
            titles[None] = FURTHER_MATERIAL.say(self._context.language)
        return [_row(number, title, grouped[number], decided) for number, title in titles.items()]

    def points(self) -> dict[int, tuple[str, ...]]:
        """Return each chapter's knowledge points, by its number."""
        return dict(enumerate(Outlines(self._context).points(self._course), 1))

    def entry(self, id: str) -> Entry:
        for entry in self._entries.of_course(self._course):
            if entry.entry == id:
                return entry
        raise ResourceKGError(
            "",
            Phrase("没有这一条，它的原文或评分可能已经变了。", "No such entry; its text may have changed."),
            Phrase("现有条目见 `resourcekg entries --all`。", "`resourcekg entries --all` lists them."),
            on_page=Phrase("请刷新页面。", "Reload the page."),
        )

    def passages(self, chapter: int | None, element: str, words: str = "") -> list[Entry]:
        """Return the entries that the chapter's passages with these words would make; without words, its best."""
        element = self._entries.library.element(element).id
        if letters(words):
            claims = list(islice(self._holding(chapter, element, words), MOST_FOUND))
        else:
            claims = sorted(self._scored(chapter, element), key=lambda claim: -claim.score.confidence)
            claims = claims[:_MOST_UNASKED]
        return list(self._entries.writer.of_claims(claims))

    def cases(self, chapter: int, words: str = "") -> list[Case]:
        """Return the cases that hold or suit the words; without words, those that suit the chapter."""
        course = self._course
        place = self._entries.outline(course).chapter(chapter, course.name)
        matcher = matcher_with(self._store.cases.all())
        discipline = discipline_of(self._store, course)
        wanted = letters(words)
        if not wanted:
            points = (*place.points, *chief_points(self._entries.concepts(course).concepts, chapter))
            fits = matcher.suggest(Topic(course.name, discipline, place.title, points))
            return [fit.case for fit in fits[:_MOST_UNASKED]]
        named = [case for case in matcher.cases if wanted in letters(case.title)]
        suiting = [fit.case for fit in matcher.suggest(Topic(course.name, discipline, words))]
        holding = [case for case in matcher.cases if words.strip() in " ".join([case.facts, *case.points])]
        return list(dict.fromkeys(named + suiting + holding))[:MOST_FOUND]

    def source(self, resource: str, at: int) -> "Display":
        """Return a resource with an entry's passage marked. One that students never see is quoted above it."""
        from resourcekg.workspace.display import Displays
        from resourcekg.workspace.handouts import Handouts

        found = self._store.resources.index().get(resource, self._course)
        stored = self._store.contents.passages(found.id)
        displays = Displays(self._store, self._context.language)
        if not 0 <= at < len(stored):
            return displays.show(resource, course=self._course.name)
        passage = stored[at]
        shown = Handouts(self._store).passages(found)
        places = [position for position, each in enumerate(shown) if each == passage]
        repeat = stored[:at].count(passage)
        if repeat < len(places):
            return displays.show(resource, at=places[repeat], course=self._course.name)
        return replace(displays.show(resource, course=self._course.name), quote=passage.text)

    def _holding(self, chapter: int | None, element: str, words: str) -> Iterator[Claim]:
        for evidence, positions in self._stretches(chapter):
            for position in positions:
                if quotation := quotation_around(evidence.passages[position].text, words):
                    yield claim_at(evidence, element, position, quotation)

    def _scored(self, chapter: int | None, element: str) -> Iterator[Claim]:
        for evidence, positions in self._stretches(chapter):
            scores = evidence.scores
            best = scores.best(element) if scores else None
            if scores is None or best is None:
                continue
            rows = scores.candidates[scores.candidates["element"] == scores.elements.index(element)]
            for position in sorted({best.position, *rows["passage"].tolist()}):
                if position in positions:
                    yield claim_at(evidence, element, position)

    def _stretches(self, chapter: int | None) -> Iterator[tuple[Evidence, range]]:
        outline = self._entries.outline(self._course)
        if chapter is not None:
            outline.chapter(chapter, self._course.name)
        for resource in self._store.resources.index().of_course(self._course):
            if resource.case or (chapter is not None and chapter not in outline.numbers_holding(resource.id)):
                continue
            evidence = self._entries.evidence(resource)
            for stretch in evidence.stretches:
                if stretch.number == chapter:
                    yield evidence, range(stretch.first, stretch.stop)


def claim_at(evidence: Evidence, element: str, position: int, quotation: str = "") -> Claim:
    score = evidence.scores and evidence.scores.at(position, element)
    return Claim(evidence, element, None, position, score or Score(), quotation=quotation)


def quotation_around(passage: str, words: str) -> str:
    """Return the part of a passage to quote for the words, or nothing if it does not hold them."""
    spelt = spelling_in(passage, words)
    return excerpt(passage, [spelt], max(QUOTED_LENGTH, len(spelt))) if spelt else ""


def _row(number: int | None, chapter: str, entries: list[Entry], decided: set[str]) -> ReviewRow:
    printed = Choice().among(entries)
    ids = {entry.entry for entry in printed}
    lapsed = []
    spare = []
    rejected = []
    for entry in in_order(entries):
        if entry.entry in ids:
            continue
        if entry.status == Status.REJECTED:
            rejected.append(entry)
        elif entry.entry in decided:
            lapsed.append(entry)
        else:
            spare.append(entry)
    return ReviewRow(number, chapter, printed, tuple(lapsed), tuple(spare), tuple(rejected))
