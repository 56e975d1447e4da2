"""`review`: the teacher's decisions. They override the score, and teach the scorer for its next run."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from resourcekg.cases.model import Case
from resourcekg.course.resources import Resource
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.matrix.cases import case_verdict
from resourcekg.matrix.entry import Entry, Origin, Status, Verdict, Wording, own_entry_id
from resourcekg.matrix.evidence import Evidence
from resourcekg.matrix.rows import in_table_order
from resourcekg.workspace.cases import Cases
from resourcekg.workspace.context import Context
from resourcekg.workspace.entries import Entries
from resourcekg.workspace.review_steps import ReviewStep, recording, take_back
from resourcekg.workspace.review_table import ReviewTable, claim_at, quotation_around

MAX_WORDING = 5000


@dataclass(frozen=True)
class Decision:
    course: str
    resource: str
    title: str
    element: str
    status: str
    passage: str
    entry: str = ""
    note: str = ""
    """Why a confirmed entry has come back to review."""

    @classmethod
    def on(cls, entry: Entry) -> "Decision":
        ground = entry.ground
        return cls(
            entry.course,
            entry.resource,
            ground.title if ground else entry.chapter,
            entry.element,
            entry.status.value,
            ground.passage if ground else entry.passage,
            entry.entry,
            entry.note,
        )


class Review:
    """A decision is on one `entry`, by its id. A resource and an element stand for all such entries."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def table(self, course: str | None = None) -> ReviewTable:
        """Return a course's rows as she reviews them, and what else they could hold."""
        return ReviewTable(self._context, self._store.courses.single(course))

    def step(self) -> AbstractContextManager[ReviewStep]:
        """The decisions of the block are saved together or not at all, and `take_back` undoes them."""
        return recording(self._store)

    def take_back(self, step: ReviewStep) -> None:
        """Brings back the earlier statuses and wording, unless those entries have been changed since."""
        take_back(self._store, step)

    def accept(self, resource: str = "", element: str = "", *, entry: str | None = None) -> Decision:
        return self._decide(resource, element, entry, Status.CONFIRMED)

    def reject(self, resource: str = "", element: str = "", *, entry: str | None = None) -> Decision:
        return self._decide(resource, element, entry, Status.REJECTED)

    def add(
        self,
        resource: str,
        element: str,
        quotation: str = "",
        *,
        at: int | None = None,
        course: str | None = None,
    ) -> Decision:
        """Confirms an element that was not suggested, at the passage that holds the quotation.

        `at` is the passage's position in the resource, from 0.
        """
        with self._store.transaction():
            within = self._store.courses.get(course) if course else None
            found = self._store.resources.index().get(resource, within)
            if at is None and not quotation.strip():
                return self._save_all(self._meant(found, element), Status.CONFIRMED)
            entries = Entries(self._context)
            evidence = entries.evidence(found)
            element = entries.library.element(element).id
            for position, passage in enumerate(evidence.passages):
                if at not in (None, position):
                    continue
                quoted = quotation_around(passage.text, quotation)
                if quoted or not quotation.strip():
                    entry = self._at(entries, evidence, element, position, quoted)
                    return self._save(entry, Status.CONFIRMED)
        raise ResourceKGError(
            resource,
            Phrase(f"没有哪一段含有“{quotation}”。", f"no passage holds “{quotation}”."),
            Phrase("请引用同一句话中的几个字。", "Quote a few words of one sentence."),
        )

    def write(self, chapter: int, element: str, text: str, *, course: str | None = None) -> Decision:
        """Adds an entry in the teacher's own words to the chapter with this number."""
        wording = _checked(Wording(text))
        with self._store.transaction():
            chosen = self._store.courses.single(course)
            place = self._store.outlines.of(chosen).chapter(chapter, chosen.name)
            id = self._context.library.element(element).id
            verdict = Verdict(
                own_entry_id(),
                Status.CONFIRMED,
                Origin.TEACHER,
                id,
                wording=wording,
                course=chosen.id,
                chapter=place.id,
            )
            # The same command again adds nothing.
            for earlier in self._store.verdicts.own(chosen):
                if replace(earlier, entry=verdict.entry) == verdict:
                    return Decision.on(self._entry(earlier.entry))
            self._store.verdicts.save(verdict)
            return Decision.on(self._entry(verdict.entry))

    def add_case(self, chapter: int, case: str, element: str = "", *, course: str | None = None) -> Decision:
        """Confirms a case, by its id or title, for the chapter with this number. It leaves any other chapter."""
        with self._store.transaction():
            chosen = self._store.courses.single(course)
            place = self._store.outlines.of(chosen).chapter(chapter, chosen.name)
            story = Cases(self._context).get(case)
            id = self._context.library.element(element or next(iter(story.elements), "")).id
            verdict = case_verdict(story, id, next(iter(story.points), ""), chosen.id, place.id)
            for earlier in self._store.verdicts.own(chosen):
                if earlier.origin == Origin.CASE and Case.from_json(earlier.passage).id == story.id:
                    self._store.verdicts.delete(earlier.entry)
                    verdict = replace(verdict, wording=earlier.wording)
            self._store.verdicts.save(replace(verdict, status=Status.CONFIRMED))
            return Decision.on(self._entry(verdict.entry))

    def swap(
        self,
        entry: str,
        *,
        spare: str = "",
        case: str = "",
        resource: str = "",
        quotation: str = "",
        at: int | None = None,
        element: str = "",
    ) -> Decision:
        """Rejects an entry, and confirms in its place a spare entry, a case, or a passage as `add` finds it."""
        if sum(map(bool, (spare, case, resource))) != 1:
            raise ResourceKGError(
                entry,
                Phrase("没有说明换成哪一条。", "it is not clear what takes its place."),
                Phrase(
                    "请在备选条目、案例和原文中指定一个。", "Give one of a spare entry, a case and a passage."
                ),
            )
        with self._store.transaction():
            # A suggestion is no longer made once its chapter has something better.
            old = self._entry(entry)
            if spare:
                new = self.accept(entry=spare)
            elif case:
                new = self.add_case(old.number or 0, case, element, course=old.course)
            else:
                new = self.add(resource, element or old.element, quotation, at=at, course=old.course)
            if new.entry != old.entry:
                self._save(old, Status.REJECTED)
            return new

    def edit(
        self,
        entry: str,
        *,
        text: str = "",
        element: str = "",
        point: str = "",
        goal: str = "",
        method: str = "",
        assessment: str = "",
    ) -> Decision:
        """Rewords an entry, which confirms it. What is left empty stays as it is."""
        wording = Wording(text, point, goal, method, assessment)
        if not element.strip() or wording != Wording():
            wording = _checked(wording)
        with self._store.transaction():
            id = self._context.library.element(element).id if element.strip() else ""
            return self._save(self._entry(entry), Status.CONFIRMED, wording, id)

    def undo(self, resource: str = "", element: str = "", *, entry: str | None = None) -> None:
        """Takes back a decision with its rewording. An entry of the teacher's own is deleted."""
        with self._store.transaction():
            if entry is None:
                found = self._store.resources.index().get(resource)
                entries = Entries(self._context)
                id = entries.library.element(element).id
                ids = {each.entry for each in entries.of_resources([found]) if each.element == id}
                ids |= {
                    verdict.entry for verdict in self._store.verdicts.of(found.id) if verdict.element == id
                }
            else:
                ids = {entry.strip()}
            if not sum(self._store.verdicts.delete(each) for each in ids):
                raise ResourceKGError(
                    entry or f"{resource}, {element}",
                    Phrase("这一条还没有审阅过。", "there is no decision on it."),
                    Phrase("已审阅的条目见 `resourcekg review list`。", "`review list` shows them."),
                    on_page=Phrase("请刷新页面。", "Reload the page."),
                )

    def decisions(self, *, course: str | None = None) -> list[Decision]:
        """Return the decisions on what is there now."""
        index = self._store.resources.index()
        present = (
            entry for entry in self._decided(course) if entry.ground is None or entry.ground.resource in index
        )
        return [Decision.on(entry) for entry in present]

    def lapsed(self, *, course: str | None = None) -> list[Entry]:
        """Return the confirmed entries that have come back to review, since their text has changed or gone."""
        return [entry for entry in self._decided(course) if entry.note]

    def waiting(self, *, course: str | None = None) -> list[Entry]:
        """Return every suggestion, printed or spare, and what has come back to review."""
        entries = Entries(self._context)
        everything = (
            entry
            for each in self._store.courses.groups(course)
            for entry in in_table_order(entries.of_course(each))
        )
        return [entry for entry in everything if entry.status == Status.SUGGESTED]

    def _decided(self, course: str | None) -> list[Entry]:
        with self._store.transaction(writing=False):
            ids = {verdict.entry for verdict in self._store.verdicts.all()}
            entries = Entries(self._context)
            found = (
                entry
                for each in self._store.courses.groups(course)
                for entry in entries.of_course(each, decided_only=True)
            )
            return [entry for entry in found if entry.entry in ids]

    def _decide(self, resource: str, element: str, entry: str | None, status: Status) -> Decision:
        with self._store.transaction():
            if entry is not None:
                return self._save(self._entry(entry), status)
            meant = self._meant(self._store.resources.index().get(resource), element)
            return self._save_all(meant, status)

    def _save_all(self, entries: list[Entry], status: Status) -> Decision:
        """Return the decision on the first."""
        decisions = [self._save(each, status) for each in entries]
        return decisions[0]

    def _meant(self, resource: Resource, name: str) -> list[Entry]:
        """Return a resource's entries for an element, the best first; failing any, one at its best passage."""
        entries = Entries(self._context)
        element = entries.library.element(name).id
        found = []
        for entry in entries.of_resources([resource]):
            if entry.element == element and entry.is_gone:
                self._store.verdicts.delete(entry.entry)
            elif entry.element == element:
                found.append(entry)
        if any(entry.origin == Origin.PASSAGE for entry in found):
            return sorted(found, key=lambda entry: -entry.confidence)
        evidence = entries.evidence(resource)
        best = evidence.scores and evidence.scores.best(element)
        if found:
            return found
        if not best:
            raise ResourceKGError(
                resource.path,
                Phrase(f"它还没有“{name}”的得分。", f"it has no score for {element} yet."),
                Phrase("请先运行 `resourcekg score`。", "Run `resourcekg score` first."),
                on_page=Phrase("请先重新评分。", "Score the course again first."),
            )
        return [self._at(entries, evidence, element, best.position)]

    def _at(
        self, entries: Entries, evidence: Evidence, element: str, position: int, quotation: str = ""
    ) -> Entry:
        claim = claim_at(evidence, element, position, quotation)
        entry = next(entries.writer.of_claims([claim]))
        # A decided entry keeps the id that it got before its passage was edited.
        for earlier in entries.of_resources([evidence.resource]):
            is_here = earlier.ground is not None and earlier.ground.position == position
            if is_here and (earlier.origin, earlier.element) == (Origin.PASSAGE, element):
                return replace(entry, entry=earlier.entry)
        return entry

    def _entry(self, id: str) -> Entry:
        return Entries(self._context).get(id)

    def _as_offered(self, entry: Entry) -> Verdict | None:
        if entry.story is None or entry.number is None:
            return None
        course = self._store.courses.get(entry.course)
        chapter = self._store.outlines.of(course).chapter(entry.number, course.name)
        return case_verdict(entry.story, entry.element, entry.point, course.id, chapter.id)

    def _save(
        self, entry: Entry, status: Status, wording: Wording | None = None, element: str = ""
    ) -> Decision:
        verdicts = self._store.verdicts
        if entry.is_gone and status == Status.REJECTED:
            verdicts.delete(entry.entry)
            return Decision.on(replace(entry, status=status))
        if entry.is_gone:
            raise ResourceKGError(
                entry.entry,
                Phrase(
                    "它的原文已不在文件中，无法再确认。",
                    "its text is no longer in the file, so it cannot be confirmed.",
                ),
                Phrase("请否决它，或另写一条。", "Reject it, or write an entry of your own."),
            )
        earlier = verdicts.find(entry.entry)
        verdict = entry.decided(status, earlier or self._as_offered(entry))
        course = self._store.courses.find(entry.course)
        if course and earlier is None and status == Status.CONFIRMED and element in ("", entry.element):
            # She confirms the chat model's wording that she saw, so it must outlast `assist --clear`.
            verdict = replace(verdict, wording=Entries(self._context).advice(course).wording(entry))
        verdict = replace(
            verdict, wording=verdict.wording.updated(wording or Wording()), element=element or verdict.element
        )
        verdicts.save(verdict)
        return Decision.on(
            replace(
                entry,
                status=status,
                element=element or entry.element,
                passage=verdict.wording.text or entry.passage,
                note="",
            )
        )


def _checked(wording: Wording) -> Wording:
    texts = [text.strip() for text in vars(wording).values()]
    if not any(texts):
        raise ResourceKGError(
            "",
            Phrase("没有填写任何内容。", "No text was given."),
            Phrase("请写下这一条的内容。", "Write what the entry is to say."),
        )
    if max(map(len, texts)) > MAX_WORDING:
        raise ResourceKGError(
            "",
            Phrase(f"内容超过 {MAX_WORDING} 字。", f"The text is over {MAX_WORDING} characters."),
            Phrase("请精简后再试。", "Shorten it."),
        )
    return Wording(*texts)
