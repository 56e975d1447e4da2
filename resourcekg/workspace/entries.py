"""Entries and findings, drawn from what is stored."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial

from resourcekg.cases.book import GENERAL, disciplines
from resourcekg.cases.matching import Topic, matcher_with
from resourcekg.chat.advice import Advice
from resourcekg.course.outline import Outline
from resourcekg.course.resources import Course, Resource
from resourcekg.errors import ResourceKGError
from resourcekg.graph import Era, era_of
from resourcekg.graph.concepts.model import ConceptMap, Material
from resourcekg.language import Phrase
from resourcekg.matrix.cases import case_verdict, chief_points, place_cases, served_chapters
from resourcekg.matrix.design import Designer
from resourcekg.matrix.entries import BATCH, EntryWriter
from resourcekg.matrix.entry import Entry, Origin, Verdict, resource_in
from resourcekg.matrix.evidence import Evidence
from resourcekg.matrix.findings import Finding, Findings
from resourcekg.store.memo import COURSES_KEPT, RESOURCES_KEPT, Memo
from resourcekg.workspace.concepts import concept_map, text_basis
from resourcekg.workspace.context import Context
from resourcekg.workspace.discipline import discipline_of

_DESIGNS_KEPT = 10_000

# The table is drawn again after every decision, which changes the entries of one resource at most.
_WRITERS: Memo[EntryWriter] = Memo(2)
_OUTLINES: Memo[Outline] = Memo(COURSES_KEPT)
_DISCIPLINES: Memo[str] = Memo(COURSES_KEPT)
_DESIGNERS: Memo[Callable[[Entry], Entry]] = Memo(COURSES_KEPT)
_WRITTEN: Memo[list[Entry]] = Memo(RESOURCES_KEPT)


class Entries:
    """It remembers outlines and verdicts, so make one for each request."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store
        self.library = context.library
        self.concepts = cache(partial(concept_map, context.store))
        self._discipline = cache(self._find_discipline)
        self._outline = cache(self._read_outline)

    @cached_property
    def writer(self) -> EntryWriter:
        language = self._context.language
        return _WRITERS.get(language, (self.library,), lambda: EntryWriter(self.library, language))

    def outline(self, course: Course | None) -> Outline:
        return self._outline(course)

    def of_course(self, course: Course | None, *, decided_only: bool = False) -> list[Entry]:
        """Return all of a course's entries, whatever their status; for None, those of resources of no course.

        `decided_only` passes over the resources that have no verdict.
        """
        with self._store.transaction(writing=False):
            removed = [
                each
                for each in self._store.resources.removed()
                if each.course == course and each.id in self._verdicts
            ]
            present = [
                each
                for each in self._store.resources.index().of_course(course)
                if each.id in self._verdicts or not decided_only
            ]
            resources = present + removed
            entries = [
                entry
                for start in range(0, len(resources), BATCH)
                for entry in self._written(course, resources[start : start + BATCH])
            ]
            if course:
                entries += [self.of_verdict(verdict, course) for verdict in self._store.verdicts.own(course)]
            if course and not decided_only:
                entries = self._with_offers(course, entries)
            # A designer drafts the course's concepts, which takes time.
            return list(map(self._designer(course), entries)) if entries else []

    def get(self, id: str, *, designed: bool = False) -> Entry:
        """Return the entry with this id. Its written design takes longer."""
        id = id.strip()
        store = self._store
        verdict = store.verdicts.find(id)
        found: list[Entry] = []
        if verdict and verdict.course:
            course = next(course for course in store.courses.all() if course.id == verdict.course)
            found = [self.of_verdict(verdict, course)]
        elif resource := store.resources.by_id(verdict.resource if verdict else resource_in(id)):
            found = self.of_resources([resource])
        else:
            offering = (course for course in store.courses.all() if id.startswith(f"c{course.id}-"))
            found = [entry for course in offering for entry in self.of_course(course)]
        entry = next((each for each in found if each.entry == id), None)
        if entry and designed:
            entry = next(
                each for each in self.of_course(store.courses.find(entry.course)) if each.entry == id
            )
        if entry:
            return entry
        raise ResourceKGError(
            id,
            Phrase(
                "没有这一条，它的原文或评分可能已经变了。",
                "no such entry; its text or its score may have changed.",
            ),
            Phrase("现有条目见 `resourcekg entries --all`。", "`resourcekg entries --all` lists them."),
            on_page=Phrase("请刷新页面。", "Reload the page."),
        )

    def advice(self, course: Course) -> Advice:
        return Advice(self._store.chat_answers.by_subject(course), self._context.language)

    def _written(self, course: Course | None, batch: Sequence[Resource]) -> list[Entry]:
        """Return what `of_resources` does, having read only those that have changed."""
        fingerprints = self._store.contents.fingerprints(course)
        bases = {
            each.id: (
                each,
                self.writer,
                self.outline(course),
                fingerprints.get(each.id),
                self._verdicts.get(each.id),
                self._departed.get(each.id),
            )
            for each in batch
        }
        kept = {id: own for id, basis in bases.items() if (own := _WRITTEN.find(id, basis)) is not None}
        fresh: dict[int, list[Entry]] = {id: [] for id in bases if id not in kept}
        for entry in self.of_resources(each for each in batch if each.id in fresh):
            assert entry.ground is not None
            fresh[entry.ground.resource].append(entry)
        for id, own in fresh.items():
            kept[id] = _WRITTEN.keep(id, bases[id], own)
        entries = (entry for id in bases for entry in kept[id])
        return sorted(entries, key=lambda entry: entry.origin != Origin.PASSAGE)

    def _read_outline(self, course: Course | None) -> Outline:
        """Return the very same object for as long as it reads the same."""
        with self._store.transaction(writing=False):
            outline = self._store.outlines.of(course)
            index = self._store.resources.index()
        titles = {id: index[id].title for id in outline.teaching_order() if id in index}
        return _OUTLINES.get(course, (outline.chapters, titles), lambda: outline)

    def _find_discipline(self, course: Course) -> str:
        store = self._store
        with store.transaction(writing=False):
            basis = (store.courses.discipline(course), store.cases.all(), text_basis(store, course))
            return _DISCIPLINES.get(course, basis, lambda: discipline_of(store, course))

    def _with_offers(self, course: Course, entries: list[Entry]) -> list[Entry]:
        """Return them under a chat model's stored answers, with the book's cases and then the model's drafts."""
        advice = self.advice(course)
        entries = list(map(advice.applied, entries))
        offers = self._offered_cases(course, entries)
        entries += [advice.applied(self.of_verdict(offer, course)) for offer in offers]
        elements = {each.id for each in self.library.elements}
        drafts = advice.drafts(course.id, self.outline(course).chapters, entries, elements)
        return entries + [self.of_verdict(draft, course) for draft in drafts]

    def of_verdict(self, verdict: Verdict, course: Course) -> Entry:
        """Return an entry that rests on no file: a case, or her own words."""
        write = self.writer.of_case if verdict.origin == Origin.CASE else self.writer.of_teacher
        return write(verdict, course.name, self.outline(course))

    def _offered_cases(self, course: Course, entries: list[Entry]) -> Iterator[Verdict]:
        matcher = matcher_with(self._store.cases.all())
        discipline = self._discipline(course)
        concepts = self.concepts(course).concepts
        chapters = self.outline(course).chapters
        served = served_chapters(entries)
        offers = {}
        for number, chapter in enumerate(chapters, 1):
            if number not in served:
                points = (*chapter.points, *chief_points(concepts, number))
                offers[number] = matcher.suggest(Topic(course.name, discipline, chapter.title, points))
        for number, fit, element in place_cases(offers, entries, {each.id for each in self.library.elements}):
            yield case_verdict(fit.case, element, fit.point, course.id, chapters[number - 1].id)

    def _designer(self, course: Course | None) -> Callable[[Entry], Entry]:
        basis = (
            self.concepts(course) if course else ConceptMap(Material(())),
            disciplines()[self._discipline(course) if course else GENERAL],
            self.library,
            self._context.shipped_library,
            self._context.language,
        )
        return _DESIGNERS.get(course, basis, lambda: lru_cache(_DESIGNS_KEPT)(Designer(*basis).designed))

    def of_resources(self, resources: Iterable[Resource]) -> list[Entry]:
        return list(self.writer.of_resources(map(self.evidence, resources)))

    def findings(
        self, resources: Iterable[Resource], *, all_elements: bool, element: str | None
    ) -> Iterator[list[Finding]]:
        def era(resource: int, classical_share: float) -> Era:
            return era_of(self._store.contents.facts(resource), classical_share)

        findings = Findings(self.library, self._context.language, era)
        return findings.of_each(map(self.evidence, resources), all_elements=all_elements, element=element)

    def evidence(self, resource: Resource) -> Evidence:
        contents = self._store.contents
        with self._store.transaction(writing=False):
            return Evidence(
                resource,
                self.outline(resource.course),
                contents.passages(resource.id),
                contents.declarations(resource.id),
                contents.scores(resource.id),
                self._verdicts.get(resource.id, ()),
                self._departed.get(resource.id, ()),
            )

    @cached_property
    def _verdicts(self) -> dict[int, list[Verdict]]:
        return self._store.verdicts.by_resource()

    @cached_property
    def _departed(self) -> dict[int | None, set[str]]:
        """The ids that were made for a resource and now stand in another."""
        departed = defaultdict(set)
        for resource, verdicts in self._verdicts.items():
            for verdict in verdicts:
                origin = resource_in(verdict.entry)
                if origin != resource:
                    departed[origin].add(verdict.entry)
        return departed
