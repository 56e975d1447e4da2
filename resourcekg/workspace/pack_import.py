"""Taking a pack's parts into a course. Whatever the teacher already has stays as it is."""

import secrets
import shutil
import time
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import count
from pathlib import Path

from resourcekg.cases.book import disciplines
from resourcekg.cases.model import Case, Maker
from resourcekg.course.model import Chapter, Section
from resourcekg.course.outline import Outline, brought_up_to_date
from resourcekg.course.recognition import Version
from resourcekg.course.resources import Course
from resourcekg.documents import NotMaterial, UnreadableFile, find_files
from resourcekg.documents.formats import DESCRIBED, suffix_of
from resourcekg.documents.homework import masked
from resourcekg.documents.ocr_cache import OcrCache
from resourcekg.documents.rosters import has_lost_rows
from resourcekg.graph import extract_facts
from resourcekg.graph.concepts.edits import Edit
from resourcekg.language import Phrase
from resourcekg.library import Element, editing
from resourcekg.matrix.anchors import Anchors
from resourcekg.matrix.cases import case_verdict
from resourcekg.matrix.entry import Origin, Status, Verdict, Wording, own_entry_id
from resourcekg.packs.archive import Pack
from resourcekg.packs.manifest import PackedElement, PackedEntry, PackedResource, as_name, digest, text_digest
from resourcekg.packs.summary import LeftOut
from resourcekg.progress import Progress
from resourcekg.store.packs import StoredPart
from resourcekg.workspace.context import Context
from resourcekg.workspace.files import Changes, Update, digest_of, load
from resourcekg.workspace.keywords import Keywords
from resourcekg.workspace.outgoing import read_file
from resourcekg.workspace.outline import Outlines
from resourcekg.workspace.uploads import Uploads

_HERS = Phrase("您已有自己的版本，保持不变。", "You have your own, which stays as it is.")
_NOT_MATERIAL = Phrase("含有学生信息，或不是教学材料。", "It is about students, or is no teaching material.")
_UNREAD = Phrase("文件无法读取。", "The file cannot be read.")
_NO_GROUND = Phrase("这门课里没有它所依据的原文或章节。", "The course lacks its text or its chapter.")
_NO_ELEMENT = Phrase("您的元素库里没有它的思政元素。", "Your library lacks its element.")
_NAMED_LENGTH = 40


class Import:
    """`unpack` does the slow work and changes nothing. `apply` is one transaction."""

    def __init__(
        self, context: Context, pack: Pack, folder: Path, chapters: Collection[int], parts: Collection[str]
    ) -> None:
        self._context = context
        self._store = context.store
        self._pack = pack
        self._manifest = manifest = pack.manifest
        self._folder = folder
        self._parts = parts
        self._is_whole = not chapters
        titles = Outline([Chapter(chapter.title) for chapter in manifest.chapters])
        for number in chapters:
            titles.chapter(number, manifest.course)
        self._chapters = {
            number: chapter
            for number, chapter in enumerate(manifest.chapters, 1)
            if self._is_whole or number in chapters
        }
        placed = {section.resource for chapter in self._chapters.values() for section in chapter.sections}
        self._resources = [each for each in manifest.resources if self._is_whole or each.path in placed]
        self._entries = [each for each in manifest.entries if self._is_whole or each.chapter in chapters]
        self._refused: set[str] = set()
        self._ids: dict[str, int] = {}
        """The course's resource for each of the pack's."""
        self._new: set[int] = set()
        self._homes: dict[int, int] = {}
        """The id of the course's chapter for each number in the pack."""
        self._element_ids: dict[str, str] = {}
        self._earlier: dict[tuple[str, str], StoredPart] = {}
        self._time = time.time()
        self.added: Counter[str] = Counter()
        self.left_out: list[LeftOut] = []

    def unpack(self, progress: Progress) -> None:
        wanted = {path for each in self._resources for path in each.files if "material" in self._parts}
        for packed in self._manifest.files:
            if packed.path in wanted:
                self._pack.unpack(packed, self._folder)
        files = find_files(self._folder).files if wanted else []
        for done, file in enumerate(files, 1):
            names = [file.path, *(each.path for each in file.sidecars)]
            contents = load(file)
            try:
                document, _ = read_file(self._store, names, contents, digest_of(contents))
                is_refused = has_lost_rows(document.warning)
            except UnreadableFile as error:
                is_refused = isinstance(error, NotMaterial)
            if is_refused:
                OcrCache(self._store.folder).forget(digest_of(contents))
                self._refused.add(file.path)
                self._leave_out(masked(file.path), _NOT_MATERIAL)
            progress("reading", done, len(files))

    def apply(self, name: str | None, progress: Progress) -> Course:
        """Return the course that has the parts now."""
        store = self._store
        try:
            with store.transaction():
                is_first = not store.courses.all()
                self._course = self._target(name)
                own = (part for part in store.pack_parts.all() if part.course == self._course.id)
                self._earlier = {(part.part, part.key): part for part in own}
                elements = self._elements(is_first=is_first)
                self._recognise_material()
                if "material" in self._parts:
                    self._add_material(progress)
                self._add_outline()
                if "outline" in self._parts:
                    self._add_corrections()
                    self._keep_points()
                if "cases" in self._parts:
                    self._add_cases()
                if "entries" in self._parts:
                    self._add_entries()
                for credit in self._manifest.earlier_credits if self.added else ():
                    if ("credit", credit) not in self._earlier:
                        self._note("credit", credit, credit)
                # The library is files, which no rollback takes back. So it comes last.
                if elements:
                    Keywords(self._context).put(elements)
        finally:
            Uploads(store).sweep_packs()
        return self._course

    def _target(self, name: str | None) -> Course:
        """Return the named course; else the one that this pack once became, or a new one."""
        courses = self._store.courses
        key = digest(self._manifest.model_dump_json())
        made = {part.course for part in self._store.pack_parts.all() if part.key == key}
        found = courses.find(name) if name else next((c for c in courses.all() if c.id in made), None)
        if found:
            return found
        title = self._manifest.course
        names = (title if number == 1 else f"{title} ({number})" for number in count(1))
        self._course = courses.add(name or next(each for each in names if not courses.find(each)))
        self._note("course", key, title)
        return self._course

    def _recognise_material(self) -> None:
        index = self._store.resources.index()
        held: dict[str, list[int]] = {}
        for resource in index.of_course(self._course):
            if not resource.is_stand_in:
                held.setdefault(text_digest(self._store.contents.passages(resource.id)), []).append(
                    resource.id
                )
        for packed in self._resources:
            earlier = self._earlier.get(("material", _key(packed)))
            alike = held.get(packed.digest, [])
            namesakes = [id for id in alike if index[id].path == packed.path]
            # Two videos may well have one name, and so one text.
            is_told_by_text = suffix_of(packed.path) not in DESCRIBED and packed.digest != text_digest(())
            if earlier and earlier.resource and earlier.resource in index:
                self._ids[packed.path] = earlier.resource
            elif namesakes or (alike and is_told_by_text):
                self._ids[packed.path] = (namesakes or alike)[0]

    def _add_material(self, progress: Progress) -> None:
        store = self._store
        fresh = [each for each in self._resources if each.path not in self._ids.keys() | self._refused]
        files = {path for each in fresh for path in each.files} - self._refused
        prefix = self._free_prefix([*files, *(each.path for each in fresh)])
        if files:
            place = Uploads(store).folders(self._course.name).packs / secrets.token_hex(4)
            for path in files:
                (place / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.move(self._folder / path, place / path)
            root = store.courses.add_root(self._course, place, prefix)
            Update(store, root, place, find_files(place), Changes()).run(progress)
            store.courses.end_reading(root)
        read = {each.path: each.id for each in store.resources.index().of_course(self._course) if each.file}
        for packed in fresh:
            id = read.get(prefix + packed.path) or self._add_text(prefix + packed.path, packed)
            if id is None:
                self._leave_out(packed.path, _UNREAD)
                continue
            self._ids[packed.path] = id
            self._new.add(id)
            self._note("material", _key(packed), prefix + packed.path, resource=id)
        store.resources.retitle(self._course, {prefix + each.path: each.title for each in fresh})

    def _free_prefix(self, paths: Collection[str]) -> str:
        """Return "", or a folder for them if the course has another file at any of these paths."""
        resources = self._store.resources.index().of_course(self._course)
        taken = {*self._store.files.of(self._course), *(each.path for each in resources)}
        name = as_name(self._manifest.course)
        choices = ({0: "", 1: f"{name}/"}.get(number, f"{name} ({number})/") for number in count())
        return next(each for each in choices if not any(each + path in taken for path in paths))

    def _add_text(self, path: str, packed: PackedResource) -> int | None:
        if packed.text is None:
            return None
        document = packed.document(packed.text)
        id = self._store.pack_parts.add_text_resource(
            self._course, path, packed.type, packed.url, is_material=bool(document.passages)
        )
        facts = extract_facts(document)
        self._store.contents.save(id, document, Version.of(document), facts, packed.text.declared())
        return id

    def _add_outline(self) -> None:
        """A chapter joins hers of the same title or material, or else follows her last."""
        outlines = self._store.outlines
        is_wanted = "outline" in self._parts
        if self._new and not is_wanted:
            outlines.refresh(self._course)
        outline = outlines.of(self._course)
        texts = self._store.contents.texts(self._course)
        chapters = list(outline.chapters)
        numbers = {}
        for number, packed in self._chapters.items():
            sections = tuple(
                Section(self._ids[each.resource], each.first, each.stop, each.start, each.end)
                for each in packed.sections
                if self._ids.get(each.resource) in texts
            )
            home = self._home(outline, number, sections)
            if is_wanted:
                if home is None:
                    chapters.append(Chapter(packed.title, (), packed.points))
                    home = len(chapters)
                fresh = tuple(section for section in sections if section.resource in self._new)
                chapters[home - 1] = replace(chapters[home - 1], sections=chapters[home - 1].sections + fresh)
            if home:
                numbers[number] = home
        if is_wanted and (self._new or chapters != outline.chapters):
            outlines.edit(self._course, brought_up_to_date(chapters, [], [], texts))
        stored = outlines.of(self._course).chapters
        for number, home in numbers.items():
            self._homes[number] = stored[home - 1].id
            if home > len(outline.chapters):
                self._note(
                    "outline", self._chapter_key(number), stored[home - 1].title, chapter=stored[home - 1].id
                )

    def _home(self, outline: Outline, number: int, sections: Iterable[Section]) -> int | None:
        earlier = self._earlier.get(("outline", self._chapter_key(number)))
        if earlier and (home := outline.number_of(earlier.chapter)):
            return home
        title = self._chapters[number].title
        starts = {(section.resource, section.start) for section in sections}
        numbered = list(enumerate(outline.chapters, 1))
        holding = [at for at, each in numbered if starts & {(s.resource, s.start) for s in each.sections}]
        titled = [at for at, each in numbered if each.title == title]
        return next(iter([at for at in titled if at in holding] or titled or holding), None)

    def _chapter_key(self, number: int) -> str:
        return digest(f"{self._manifest.course}\0{number}\0{self._chapters[number].title}")

    def _keep_points(self) -> None:
        """A new chapter's knowledge points are the sender's, also where its material here suggests others."""
        if not self.added["outline"]:
            return
        parts = self._store.pack_parts.all()
        new = {part.chapter for part in parts if part.time == self._time}
        sent = {id: self._chapters[number].shown_points for number, id in self._homes.items() if id in new}
        chapters = self._store.outlines.of(self._course).chapters
        kept = [
            chapter if sent.get(chapter.id, points) == points else replace(chapter, points=sent[chapter.id])
            for chapter, points in zip(chapters, Outlines(self._context).points(self._course), strict=True)
        ]
        if kept != chapters:
            self._store.outlines.edit(self._course, kept)

    def _add_corrections(self) -> None:
        store = self._store
        discipline = self._manifest.discipline
        is_the_packs = any(part == "course" for part, _ in self._earlier)
        if discipline in disciplines() and is_the_packs and not store.courses.discipline(self._course):
            store.courses.set_discipline(self._course, discipline)
        hers = list(store.concept_edits.of(self._course).values())
        texts = store.contents.texts(self._course)
        named = {name for edit in hers for name in (edit.name, edit.other)}
        words = "\n".join(
            passage.text for id in self._ids.values() if id in texts for passage in texts[id].passages
        )
        for edit in (Edit(*fields) for fields in self._manifest.concepts):
            key = digest(repr(edit))
            if edit in hers or ("concepts", key) in self._earlier:
                continue
            if edit.name in named:
                self._leave_out(edit.name, _HERS)
            elif self._is_whole or edit.name in words:
                store.concept_edits.add(self._course, [edit])
                self._note("concepts", key, edit.name)

    def _elements(self, *, is_first: bool) -> list[Element]:
        """Return those to put into the library. One that her other courses use only gains words and examples."""
        library = list(self._context.library.elements)
        shipped = {each.id: PackedElement.of(each) for each in self._context.shipped_library.elements}
        self._element_ids = {each.id: each.id for each in library}
        changed = []
        for packed in self._manifest.elements:
            new = packed.element()
            hers = editing.find(library, new.id if new.id in shipped else "") or editing.find(
                library, new.name
            )
            self._element_ids.pop(new.id, None)
            if hers:
                self._element_ids[new.id] = hers.id
            if "elements" not in self._parts:
                continue
            if hers is None:
                ids = (new.id if number == 1 else f"{new.id}-{number}" for number in count(1))
                new = replace(new, id=next(id for id in ids if not editing.find(library, id)))
                self._element_ids[packed.id] = new.id
                library.append(new)
            else:
                [gains] = editing.only_new_words([replace(new, name=hers.name)], [hers])
                wider = editing.extended(
                    hers, Element("", "", keywords=gains.keywords, examples=gains.examples)
                )
                if PackedElement.of(hers) != shipped.get(hers.id):
                    if wider != hers:
                        self._leave_out(hers.name, _HERS)
                    continue
                new = replace(new, id=hers.id) if is_first else wider
                if new == hers:
                    continue
            changed.append(new)
            self._note("elements", new.id, new.name)
        return changed

    def _case(self, case: Case) -> Case:
        return replace(
            case,
            elements=tuple(self._element_ids.get(id, id) for id in case.elements),
            discipline=case.discipline if case.discipline in disciplines() else "",
        )

    def _add_cases(self) -> None:
        hers = {case.id: case for case in self._store.cases.all()}
        used = {entry.case.id for entry in self._entries if entry.case}
        fresh = []
        for packed in self._manifest.cases:
            case = replace(self._case(packed.case()), maker=Maker.TEACHER)
            if hers.get(case.id) == case or not (self._is_whole or case.id in used):
                continue
            if case.id in hers:
                self._leave_out(case.title, _HERS)
            else:
                fresh.append(case)
                self._note("cases", case.id, case.title)
        self._store.cases.save(fresh)

    def _add_entries(self) -> None:
        store = self._store
        hers = [each for each in store.verdicts.all() if each.course == self._course.id or each.resource]
        decided = {_subject(each): each for each in hers}
        anchors: dict[int, Anchors] = {}
        for packed in self._entries:
            key = digest(packed.model_dump_json(exclude={"position"}))
            text = packed.case.title if packed.case else packed.wording[0] or packed.quotation
            name = " ".join(text.split())[:_NAMED_LENGTH]
            if ("entries", key) in self._earlier:
                continue
            if packed.element and packed.element not in self._element_ids:
                self._leave_out(name, _NO_ELEMENT)
            elif (verdict := self._verdict(packed, anchors)) is None:
                self._leave_out(name, _NO_GROUND)
            elif own := store.verdicts.find(verdict.entry) or decided.get(_subject(verdict)):
                if (own.status, own.wording) != (verdict.status, verdict.wording):
                    self._leave_out(name, _HERS)
            else:
                store.verdicts.save(verdict)
                self._note("entries", key, name, resource=verdict.resource, chapter=verdict.chapter)

    def _verdict(self, packed: PackedEntry, anchors: dict[int, Anchors]) -> Verdict | None:
        """Return the decision as it stands in this course; None if its text or its chapter is not here."""
        element = self._element_ids.get(packed.element, "")
        verdict = Verdict(
            own_entry_id(),
            Status(packed.status),
            Origin(packed.origin),
            element,
            wording=Wording(*packed.wording),
        )
        if not packed.resource:
            chapter = self._homes.get(packed.chapter or 0)
            if packed.chapter and chapter is None:
                return None
            verdict = replace(verdict, course=self._course.id, chapter=chapter)
            if packed.case is None:
                return verdict
            offer = case_verdict(
                self._case(packed.case.case()), element, packed.quotation, self._course.id, 0
            )
            return replace(verdict, entry=offer.entry, passage=offer.passage, quotation=offer.quotation)
        resource = self._ids.get(packed.resource)
        if resource is None:
            return None
        contents = self._store.contents
        position = packed.position
        if verdict.origin == Origin.PASSAGE:
            if resource not in anchors:
                anchors[resource] = Anchors([passage.text for passage in contents.passages(resource)])
            anchor = anchors[resource].find(packed.quotation, position, packed.passage)
            if anchor is None:
                return None
            position = anchor.position
        elif all(each.text != packed.passage for each in contents.declarations(resource)):
            return None
        return replace(
            verdict,
            entry=f"e{resource}-{packed.mark}",
            resource=resource,
            position=position,
            passage=packed.passage,
            quotation=packed.quotation,
        )

    def _note(
        self, part: str, key: str, name: str, *, resource: int | None = None, chapter: int | None = None
    ) -> None:
        manifest = self._manifest
        course = None if part in ("cases", "elements") else self._course.id
        source = (manifest.course, manifest.credit, manifest.terms, self._pack.path.name, self._time)
        self._store.pack_parts.add([StoredPart(course, part, key, name, resource, chapter, *source)])
        self.added[part] += 1

    def _leave_out(self, name: str, reason: Phrase) -> None:
        self.left_out.append(LeftOut(name, reason.say(self._context.language)))


def _key(resource: PackedResource) -> str:
    return digest(f"{resource.path}\0{resource.digest}")


def _subject(verdict: Verdict) -> tuple[object, ...]:
    """Return what two decisions have in common if they are on the same thing."""
    if verdict.origin == Origin.PASSAGE:
        return verdict.resource, verdict.position, verdict.element
    if verdict.origin == Origin.TEACHER and not verdict.resource:
        return verdict.chapter, verdict.element, verdict.wording.text
    return (verdict.entry,)
