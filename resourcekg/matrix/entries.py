"""The one set of entries that review, matrix, form, report and graph draw on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from resourcekg.cases.model import Case, Maker
from resourcekg.course.declarations import Declaration
from resourcekg.course.outline import Outline
from resourcekg.documents import describe_place
from resourcekg.language import Language, Phrase
from resourcekg.library import Library
from resourcekg.matrix.entry import Entry, Ground, Origin, Status, Verdict, Wording, entry_id
from resourcekg.matrix.evidence import Claim, Claims, Evidence
from resourcekg.text import fold
from resourcekg.text.likeness import letters
from resourcekg.text.quoting import excerpt

BATCH = 256
_DECLARED_LENGTH = 200
_MOST_DECLARED_ELEMENTS = 3
_LEAST_DECLARED_OVERLAP = 0.3
_COMMA = Phrase("、", ", ")
_CHECKED = Phrase("案例", "Case")
_UNCHECKED = {
    Maker.BOOK: Phrase("案例（待核实）", "Case (to be checked)"),
    Maker.CHAT: Phrase("对话模型起草的案例（待核实）", "Case drafted by a chat model (to be checked)"),
}
_CHANGED = Phrase(
    "您确认之后，这段原文有了改动，请重新审阅。",
    "The text has changed since you confirmed it. Review it again.",
)
_GONE = Phrase(
    "您确认过的原文已不在文件中，此条不再列入表格。",
    "The text that you confirmed is no longer in the file, so it is not printed.",
)


class EntryWriter:
    """Each source of entries is a method here."""

    def __init__(self, library: Library, language: Language) -> None:
        self._library = library
        self._language = language
        self._elements = {element.id: element for element in library.elements}
        self._claims = Claims(library)

    def of_resources(self, resources: Iterable[Evidence]) -> Iterator[Entry]:
        """Yield the entries that rest on these resources: quoted passages, then declarations."""
        resources = iter(resources)
        while batch := list(islice(resources, BATCH)):
            yield from self.of_claims([claim for evidence in batch for claim in self._claims.of(evidence)])
            for evidence in batch:
                yield from self._declared(evidence)

    def of_claims(self, claims: Sequence[Claim]) -> Iterator[Entry]:
        return map(self._quoted, claims, self._claims.matched(claims))

    def of_teacher(self, verdict: Verdict, course: str, outline: Outline) -> Entry:
        """Return an entry that has nothing but her own words behind it."""
        return self._completed(_in_chapter(verdict, course, outline), [verdict.element], verdict.wording)

    def of_case(self, verdict: Verdict, course: str, outline: Outline) -> Entry:
        """Return the entry for a case. One that is only offered has a verdict that is not stored."""
        case = Case.from_json(verdict.passage)
        is_unchecked = verdict.status != Status.CONFIRMED and case.maker != Maker.TEACHER
        where = _UNCHECKED[case.maker] if is_unchecked else _CHECKED
        entry = replace(
            _in_chapter(verdict, course, outline),
            passage="：".join(filter(None, [case.title, case.facts])),
            where=" · ".join(filter(None, [where.say(self._language), case.source])),
            case=case.id,
            source=case.source,
            point=verdict.quotation,
            goal=case.goal,
            assessment=case.assessment,
            question=case.question,
            story=case,
        )
        return self._completed(entry, [verdict.element], verdict.wording)

    def _quoted(self, claim: Claim, matched: tuple[str, ...]) -> Entry:
        evidence = claim.evidence
        verdict = claim.verdict
        quotation = claim.quoted(matched)
        ground = Ground(
            evidence.resource.id,
            evidence.resource.title,
            claim.position,
            claim.text,
            quotation,
            matched=matched,
        )
        if claim.position is None:
            assert verdict is not None
            return self._gone(evidence, verdict, ground)
        passage = evidence.passages[claim.position]
        entry = self._in_file(
            evidence,
            verdict.entry if verdict else evidence.id_at(claim.position, claim.element),
            evidence.stretch_at(claim.position).number,
            Origin.PASSAGE,
            replace(ground, place=describe_place(passage.place, passage.heading, self._language)),
        )
        has_lapsed = verdict is not None and verdict.status != claim.status
        entry = replace(
            entry,
            status=claim.status or Status.SUGGESTED,
            score=claim.score.score,
            confidence=claim.score.confidence,
            note=_CHANGED.say(self._language) if has_lapsed else "",
        )
        return self._completed(entry, [claim.element], verdict.wording if verdict else None)

    def _declared(self, evidence: Evidence) -> Iterator[Entry]:
        verdicts = {
            verdict.entry: verdict for verdict in evidence.verdicts if verdict.origin == Origin.TEACHER
        }
        seen: set[tuple[int | None, str]] = set()
        for declaration in evidence.declarations:
            position, number = _place_of(declaration, evidence)
            if (number, declaration.text) in seen:
                continue
            repeat = sum(text == declaration.text for _, text in seen)
            seen.add((number, declaration.text))
            id = entry_id(evidence.resource.id, Status.DECLARED, declaration.text, repeat)
            quotation = excerpt(declaration.text, (), _DECLARED_LENGTH)
            place = describe_place(declaration.place, "", self._language)
            ground = Ground(
                evidence.resource.id, evidence.resource.title, position, declaration.text, quotation, place
            )
            entry = self._in_file(evidence, id, number, Origin.TEACHER, ground)
            verdict = verdicts.pop(id, None) or Verdict(id, Status.DECLARED, Origin.TEACHER, "")
            elements = [verdict.element] if verdict.element else self.elements_in(declaration.text)
            yield self._completed(replace(entry, status=verdict.status), elements, verdict.wording)
        for verdict in verdicts.values():
            if verdict.status == Status.CONFIRMED:
                ground = Ground(
                    evidence.resource.id, evidence.resource.title, None, verdict.passage, verdict.quotation
                )
                yield self._gone(evidence, verdict, ground)

    def _gone(self, evidence: Evidence, verdict: Verdict, ground: Ground) -> Entry:
        numbers = evidence.outline.numbers_holding(evidence.resource.id)
        number = numbers[0] if len(numbers) == 1 else None
        entry = self._in_file(evidence, verdict.entry, number, verdict.origin, ground)
        elements = [verdict.element] if verdict.element else self.elements_in(verdict.passage)
        return self._completed(replace(entry, note=_GONE.say(self._language)), elements, verdict.wording)

    def _in_file(
        self, evidence: Evidence, id: str, number: int | None, origin: Origin, ground: Ground
    ) -> Entry:
        parts = dict.fromkeys([evidence.resource.title, *ground.place.split(" · ")])
        return Entry(
            entry=id,
            course=evidence.resource.course_name,
            number=number,
            chapter=evidence.outline.title(number),
            element="",
            status=Status.SUGGESTED,
            origin=origin,
            resource=evidence.resource.path,
            passage=ground.quotation,
            where=" · ".join(filter(None, parts)),
            ground=ground,
        )

    def _completed(self, entry: Entry, ids: Sequence[str], wording: Wording | None) -> Entry:
        """Return the entry with its elements named, and in the teacher's words where she has written any."""
        language = self._language
        wording = wording or Wording()
        elements = [self._elements[id] for id in ids if id in self._elements]
        groups = dict.fromkeys(self._library.group_in(element, language) for element in elements)
        return replace(
            entry,
            element=ids[0] if ids else "",
            elements=tuple(ids),
            name=_COMMA.say(language).join(element.name_in(language) for element in elements),
            group=_COMMA.say(language).join(groups),
            passage=wording.text or entry.passage,
            point=wording.point or entry.point,
            goal=wording.goal or entry.goal,
            method=wording.method,
            assessment=wording.assessment or entry.assessment,
            wording=wording,
        )

    def elements_in(self, declaration: str) -> list[str]:
        """Return the ids of the elements whose names or keywords the teacher's words hold, the clearest first."""
        text = fold(declaration)
        elements = self._library.elements
        is_named = [fold(element.name) in text for element in elements]
        fit = self._claims.matcher.overlap([text], np.zeros(1))[0] + is_named
        best = np.argsort(-fit, kind="stable")[:_MOST_DECLARED_ELEMENTS]
        return [elements[at].id for at in best if fit[at] >= _LEAST_DECLARED_OVERLAP]


def _in_chapter(verdict: Verdict, course: str, outline: Outline) -> Entry:
    """Return the bare entry of a verdict that rests on no file."""
    number = outline.number_of(verdict.chapter)
    return Entry(
        entry=verdict.entry,
        course=course,
        number=number,
        chapter=outline.title(number),
        element=verdict.element,
        status=verdict.status,
        origin=verdict.origin,
        resource="",
        passage="",
        where="",
    )


def _place_of(declaration: Declaration, evidence: Evidence) -> tuple[int, int | None]:
    """Return its passage, and the chapter that it is about: the one that it names, else the one that it stands in."""
    opening = letters(declaration.text)[:20]
    holding = (
        at
        for at, passage in enumerate(evidence.passages)
        if declaration.place in ("", passage.place) and opening in letters(passage.text)
    )
    position = next(holding, 0)
    if declaration.about and (named := evidence.outline.named_in(declaration.about)):
        return position, named[0]
    return position, evidence.stretch_at(position).number if evidence.passages else None
