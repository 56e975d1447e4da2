"""A course, or some of it, as a pack's manifest."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import astuple, replace
from pathlib import Path

from resourcekg.cases.model import Case, Maker
from resourcekg.course.model import Chapter, Section
from resourcekg.course.resources import Course, Resource
from resourcekg.graph.concepts.edits import Edit
from resourcekg.language import Phrase
from resourcekg.matrix.entry import Entry, Origin, Status, Verdict
from resourcekg.packs.archive import describe_file
from resourcekg.packs.manifest import (
    VERSION,
    Manifest,
    PackedCase,
    PackedChapter,
    PackedElement,
    PackedEntry,
    PackedResource,
    PackedSection,
    PackedText,
    text_digest,
)
from resourcekg.progress import Progress
from resourcekg.store.courses import Reading
from resourcekg.workspace.context import Context
from resourcekg.workspace.entries import Entries
from resourcekg.workspace.outgoing import Copy, Outgoing
from resourcekg.workspace.outline import Outlines

_PRIVATE = Phrase(
    "有一条引用了备注或隐藏内容，没有带上。", "An entry quotes a note or hidden text, so it stays behind."
)
_LAPSED = Phrase(
    "有一条的原文已有改动，尚待重新审阅，没有带上。",
    "An entry's text has changed and awaits review, so it stays.",
)
_NOT_READ = Phrase("没有作为课程材料读入。", "It was not read as material.")


class Export:
    """With neither chapters nor resources chosen, it takes the whole course."""

    def __init__(
        self,
        context: Context,
        course: Course,
        folder: Path,
        chapters: Collection[int],
        resources: Collection[str],
        *,
        notes: bool,
    ) -> None:
        self._context = context
        self._store = context.store
        self._course = course
        self._folder = folder
        self._notes = notes
        self.outgoing = Outgoing(context, course, folder, notes=notes)
        self._outline = self._store.outlines.of(course)
        self._is_whole = not chapters and not resources
        index = self._store.resources.index()
        self._picked = {index.get(name, course).id for name in resources}
        self._chosen = set(range(1, len(self._outline.chapters) + 1) if self._is_whole else chapters)
        sections = (each for at in self._chosen for each in self._outline.chapter(at, course.name).sections)
        wanted = self._picked | {section.resource for section in sections}
        self._resources: list[Resource] = [
            resource
            for resource in index.of_course(course)
            if (self._is_whole or resource.id in wanted) and not resource.is_stand_in and not resource.case
        ]
        numbers = self._chosen.union(*map(self._outline.numbers_holding, self._picked))
        self._numbers = {number: at for at, number in enumerate(sorted(numbers), 1)}
        self._copies: dict[int, Copy] = {}

    def manifest(self, parts: Collection[str], credit: str, terms: str, progress: Progress) -> Manifest:
        """Return it, having put its files into the folder."""
        for done, resource in enumerate(self._resources if "material" in parts else (), 1):
            if copy := self.outgoing.copy(resource):
                self._copies[resource.id] = copy
            progress("reading", done, len(self._resources))
        files = dict.fromkeys(path for copy in self._copies.values() for path in copy.files)
        for path, file in self._store.files.of(self._course).items():
            is_passed = file.reading in (Reading.UNREAD, Reading.PASSED_OVER) and path not in files
            if is_passed and self._is_whole and "material" in parts:
                self.outgoing.leave_out(path, _NOT_READ)
        has_outline = "outline" in parts
        if not has_outline:
            self._numbers = {}
        entries = list(self._entries()) if "entries" in parts else []
        earlier = (part for part in self._store.pack_parts.all() if part.course in (None, self._course.id))
        return Manifest(
            format="resourcekg-pack",
            version=VERSION,
            course=self._course.name,
            discipline=self._store.courses.discipline(self._course),
            credit=credit,
            terms=terms,
            earlier_credits=tuple(dict.fromkeys(part.credit_line for part in earlier)),
            has_notes=self._notes,
            files=tuple(describe_file(self._folder, path) for path in files),
            resources=tuple(self._packed_resources()),
            chapters=tuple(self._chapters()),
            entries=tuple(entries),
            cases=tuple(self._cases(entries)) if "cases" in parts else (),
            elements=tuple(self._elements()) if "elements" in parts else (),
            concepts=tuple(map(astuple, self._corrections())) if has_outline else (),
        )

    def _packed_resources(self) -> Iterator[PackedResource]:
        texts = self._store.contents.texts(self._course)
        for id, copy in self._copies.items():
            resource = copy.resource
            text = None
            # The receiver may have no OCR.
            if not copy.files or any(":ocr" in passage.place for passage in copy.passages):
                headings = texts[id].headings if id in texts else ()
                text = PackedText(
                    passages=tuple(
                        (each.text, each.place, each.heading if copy.holds(each.heading) else "")
                        for each in copy.passages
                    ),
                    headings=tuple(each for each in headings if copy.holds(each[1])),
                    declarations=tuple(map(astuple, copy.declarations)),
                )
            yield PackedResource(
                path=resource.path,
                title=resource.title,
                type=resource.type,
                url=resource.url,
                digest=text_digest(copy.passages),
                files=copy.files,
                text=text,
            )

    def _chapters(self) -> Iterator[PackedChapter]:
        shown = Outlines(self._context).points(self._course)
        for number in self._numbers:
            chapter = self._outline.chapters[number - 1]
            yield PackedChapter(
                title=chapter.title,
                sections=tuple(self._sections(number, chapter)),
                points=chapter.points,
                shown_points=shown[number - 1],
            )

    def _sections(self, number: int, chapter: Chapter) -> Iterator[PackedSection]:
        for section in chapter.sections:
            copy = self._copies.get(section.resource)
            if copy and (number in self._chosen or section.resource in self._picked):
                moved = copy.section(self._ended(section))
                yield PackedSection(
                    resource=copy.resource.path,
                    first=moved.first,
                    stop=moved.stop,
                    start=moved.start,
                    end=moved.end,
                )

    def _ended(self, section: Section) -> Section:
        """A stretch must not run on into a chapter that stays behind."""
        for number, chapter in enumerate(self._outline.chapters, 1):
            for other in chapter.sections if number not in self._numbers else ():
                if (other.resource, other.first) == (section.resource, section.stop):
                    return replace(section, end=other.start)
        return section

    def _entries(self) -> Iterator[PackedEntry]:
        verdicts = {verdict.entry: verdict for verdict in self._store.verdicts.all()}
        for entry in Entries(self._context).of_course(self._course, decided_only=True):
            verdict = verdicts.get(entry.entry)
            is_picked = entry.ground is not None and entry.ground.resource in self._picked
            is_wanted = self._is_whole or is_picked or entry.number in self._chosen
            if verdict and is_wanted and (packed := self._entry(entry, verdict)):
                yield packed
        for id, copy in self._copies.items():
            for _ in range(len(self._store.contents.declarations(id)) - len(copy.declarations)):
                self.outgoing.leave_out(copy.resource.path, _PRIVATE)

    def _entry(self, entry: Entry, verdict: Verdict) -> PackedEntry | None:
        fields = {
            "status": verdict.status.value,
            "origin": verdict.origin.value,
            "element": verdict.element,
            "wording": astuple(verdict.wording),
            "chapter": self._numbers.get(entry.number or 0),
        }
        ground = entry.ground
        if ground is None:
            case = PackedCase.of(Case.from_json(verdict.passage)) if verdict.origin == Origin.CASE else None
            return PackedEntry.model_validate({**fields, "case": case, "quotation": verdict.quotation})
        copy = self._copies.get(ground.resource)
        if ground.position is None or entry.status == Status.SUGGESTED:
            self.outgoing.leave_out(entry.resource, _LAPSED)
            return None
        if copy is None:
            return None
        if verdict.origin == Origin.TEACHER:
            if not any(each.text == ground.passage for each in copy.declarations):
                return None
        elif not all(copy.kept) and not (copy.kept[ground.position] and copy.holds(ground.quotation)):
            self.outgoing.leave_out(entry.resource, _PRIVATE)
            return None
        # The text is that of today: what she once saw may since have been hidden.
        place = {
            "resource": entry.resource,
            "mark": entry.entry.rpartition("-")[2],
            "position": copy.position(ground.position),
            "passage": ground.passage,
            "quotation": ground.quotation,
        }
        return PackedEntry.model_validate(fields | place)

    def _cases(self, entries: Sequence[PackedEntry]) -> Iterator[PackedCase]:
        """Those that it uses; with a whole course, all that are not for her other courses alone."""
        used = {entry.case.id for entry in entries if entry.case}
        others = {course.name for course in self._store.courses.all() if course != self._course}
        for case in self._store.cases.all():
            is_elsewhere = self._course.name not in case.courses and not others.isdisjoint(case.courses)
            if case.maker != Maker.HIDDEN and (case.id in used or (self._is_whole and not is_elsewhere)):
                yield PackedCase.of(case)

    def _elements(self) -> Iterator[PackedElement]:
        shipped = set(map(PackedElement.of, self._context.shipped_library.elements))
        return (each for each in map(PackedElement.of, self._context.library.elements) if each not in shipped)

    def _corrections(self) -> Iterator[Edit]:
        titles = {self._outline.title(number) for number in self._numbers}
        for edit in self._store.concept_edits.of(self._course).values():
            is_named = edit.other in titles or any(copy.holds(edit.name) for copy in self._copies.values())
            if self._is_whole or is_named:
                yield edit
