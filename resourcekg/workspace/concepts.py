"""`concepts`: what the graph holds of a course's concepts, and the teacher's corrections."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace

from resourcekg.course.resources import Course
from resourcekg.documents import describe_place
from resourcekg.errors import ResourceKGError
from resourcekg.graph.concepts.drafting import VERSION, draft_concepts
from resourcekg.graph.concepts.edits import Action, Edit
from resourcekg.graph.concepts.known import known_in
from resourcekg.graph.concepts.model import Concept, ConceptMap, Material, Piece
from resourcekg.language import Phrase
from resourcekg.saving import write_private
from resourcekg.store import Store
from resourcekg.store.memo import COURSES_KEPT, Memo
from resourcekg.text import clean, fold, simplified
from resourcekg.workspace.context import Context
from resourcekg.workspace.derived import Derived

MAX_NAME = 60
MAX_DEFINITION = 1000

_MATERIALS: Memo[Material] = Memo(COURSES_KEPT)
_VERSIONS: Memo[str] = Memo(COURSES_KEPT)
_MAPS: Memo[ConceptMap] = Memo(COURSES_KEPT)


@dataclass(frozen=True)
class ConceptRow:
    course: str
    name: str
    kind: str
    """Its label in the graph."""
    importance: float
    chapter: str
    aliases: tuple[str, ...]
    definition: str
    where: str
    prerequisites: tuple[str, ...]


@dataclass(frozen=True)
class ConceptChange:
    number: int
    """By which it can be undone."""
    course: str
    action: str
    name: str
    other: str


class Concepts:
    """A correction goes by any of a concept's names. Without `course`, the workspace must have only one."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def rows(self, *, course: str | None = None) -> list[ConceptRow]:
        """Return each course's concepts, the most important first."""
        with self._store.transaction(writing=False):
            return [row for each in self._store.courses.chosen(course) for row in self._rows(each)]

    def rename(self, name: str, to: str, *, course: str | None = None) -> None:
        """The old name stays as an alias. If a concept has the new name, the two are merged."""
        chosen = self._store.courses.single(course)
        self._save(chosen, Edit(Action.RENAME, self._get(chosen, name).name, _checked(to, MAX_NAME)))

    def merge(self, name: str, into: str, *, course: str | None = None) -> None:
        self.rename(name, self._get(self._store.courses.single(course), into).name, course=course)

    def delete(self, name: str, *, course: str | None = None) -> None:
        chosen = self._store.courses.single(course)
        self._save(chosen, Edit(Action.DELETE, self._get(chosen, name).name))

    def add(
        self, name: str, *, chapter: int | None = None, definition: str = "", course: str | None = None
    ) -> None:
        """Of a concept that exists, it sets the chapter or the definition."""
        chosen = self._store.courses.single(course)
        name = _checked(name, MAX_NAME)
        title = "" if chapter is None else self._store.outlines.of(chosen).chapter(chapter, chosen.name).title
        defined = [Edit(Action.DEFINE, name, _checked(definition, MAX_DEFINITION))] if definition else []
        self._save(chosen, Edit(Action.ADD, name, title), *defined)

    def require(self, name: str, prerequisite: str, *, holds: bool = True, course: str | None = None) -> None:
        """Confirms or adds a prerequisite; without `holds`, rejects it."""
        chosen = self._store.courses.single(course)
        later, earlier = (self._get(chosen, each).name for each in (name, prerequisite))
        if later == earlier:
            raise ResourceKGError(
                later,
                Phrase("知识点不能以自己为前置。", "it cannot be its own prerequisite."),
                Phrase("请填写另一个知识点。", "Name another concept."),
            )
        self._save(chosen, Edit(Action.REQUIRE if holds else Action.DETACH, later, earlier))

    def changes(self, *, course: str | None = None) -> list[ConceptChange]:
        return [
            ConceptChange(number, each.name, edit.action.value, edit.name, edit.other)
            for each in self._store.courses.chosen(course)
            for number, edit in self._store.concept_edits.of(each).items()
        ]

    def undo(self, number: int) -> None:
        with self._store.transaction():
            if not self._store.concept_edits.delete(number):
                raise ResourceKGError(
                    str(number),
                    Phrase("没有这个编号的修改。", "no change has this number."),
                    Phrase("全部修改见 `resourcekg concepts changes`。", "`concepts changes` lists them."),
                    on_page=Phrase("请刷新页面。", "Reload the page."),
                )

    def _rows(self, course: Course) -> Iterator[ConceptRow]:
        drafted = concept_map(self._store, course)
        outline = self._store.outlines.of(course)
        needs = drafted.prerequisites()
        for concept in drafted.concepts:
            where = ""
            if concept.home is not None:
                piece = drafted.material.pieces[concept.home]
                place = describe_place(piece.place, "", self._context.language)
                where = " · ".join(filter(None, [piece.resource, place]))
            yield ConceptRow(
                course.name,
                concept.name,
                concept.kind.value,
                round(concept.importance, 4),
                outline.title(concept.chapter),
                concept.aliases,
                concept.definition,
                where,
                tuple(needs[concept.name]),
            )

    def _get(self, course: Course, name: str) -> Concept:
        if concept := concept_map(self._store, course).named.get(fold(clean(name)).strip("《》")):
            return concept
        raise ResourceKGError(
            name,
            Phrase(f"“{course.name}”中没有这个知识点。", f"{course.name} has no such concept."),
            Phrase("全部知识点见 `resourcekg concepts list`。", "`concepts list` lists them."),
            on_page=Phrase("请核对名称。", "Check the name."),
        )

    def _save(self, course: Course, *edits: Edit) -> None:
        with self._store.transaction():
            self._store.concept_edits.add(course, edits)


def _checked(text: str, longest: int) -> str:
    text = " ".join(clean(text).split())
    if not 0 < len(text) <= longest:
        raise ResourceKGError(
            text[:20],
            Phrase(f"内容为空，或超过 {longest} 字。", f"The text is empty, or over {longest} characters."),
            Phrase("请修改后再试。", "Change it and try again."),
        )
    return text


def concept_map(store: Store, course: Course) -> ConceptMap:
    material = material_of(store, course)
    edits = tuple(store.concept_edits.of(course).values())

    def version() -> str:
        return hashlib.sha256(repr((VERSION, material, edits)).encode()).hexdigest()[:16]

    derived = Derived(
        store,
        f"concepts-{course.id}.json",
        version=lambda: _VERSIONS.get(course, (VERSION, material, edits), version),
        make=lambda: draft_concepts(material, edits),
        write=lambda drafted, path: write_private(path, drafted.to_json()),
        read=lambda path: ConceptMap.from_json(path.read_text("utf-8")),
    )
    drafted = derived.current()
    return _MAPS.get(course, (drafted, material), lambda: replace(drafted, material=material))


def text_basis(store: Store, course: Course) -> tuple[object, ...]:
    """Return a value that differs once the course's texts, their names or its outline do. No decision changes it."""
    with store.transaction(writing=False):
        index = store.resources.index()
        fingerprints = store.contents.fingerprints(course)
        texts = [
            (each, index.name(each), each.id in fingerprints and fingerprints[each.id].text)
            for each in index.of_course(course)
            if not each.case
        ]
        return texts, store.outlines.of(course).chapters


def material_of(store: Store, course: Course) -> Material:
    """Return the course's text without what is private, since its concepts reach students."""
    with store.transaction(writing=False):
        return _MATERIALS.get(course, text_basis(store, course), lambda: _material(store, course))


def _material(store: Store, course: Course) -> Material:
    index = store.resources.index()
    outline = store.outlines.of(course)
    texts = {id: text for id, text in store.contents.texts(course).items() if id in index}
    order = {id: at for at, id in enumerate(outline.teaching_order())}
    pieces = []
    headings = []
    facts = []
    for id in sorted(texts, key=lambda id: (order.get(id, len(order)), id)):
        text = texts[id]
        name = index.name(index[id])
        for stretch in outline.stretches(id, len(text.passages)):
            pieces += [
                Piece(name, stretch.number, passage.place, simplified(passage.text))
                for passage in text.passages[stretch.first : stretch.stop]
                if not passage.is_private
            ]
        headings += [(name, level, simplified(line)) for level, line in [(0, text.title), *text.headings]]
        facts += store.contents.facts(id)
    pieces.sort(key=lambda piece: (piece.chapter is None, piece.chapter))
    chapters = tuple(simplified(chapter.title) for chapter in outline.chapters)
    return Material(tuple(pieces), chapters, tuple(headings), known_in(facts))
