"""`cases`: the casebook, and the cases that suit a topic."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from resourcekg.cases.book import discipline_named, disciplines, shipped_cases
from resourcekg.cases.columns import COLUMNS
from resourcekg.cases.matching import Topic, matcher_with
from resourcekg.cases.model import Case, Maker
from resourcekg.cases.table import CaseTable, headings, own_id
from resourcekg.cases.topics import read_topics
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.matrix.cases import reworded
from resourcekg.matrix.entries import EntryWriter
from resourcekg.matrix.entry import Entry
from resourcekg.tables import write_table
from resourcekg.text import fold
from resourcekg.workspace.context import AnyPath, Context
from resourcekg.workspace.discipline import discipline_of
from resourcekg.workspace.entries import Entries
from resourcekg.workspace.outputs import table_kind

# It is there to be edited, and a CSV file would not show an edit. So only a record proves that it is unedited.
_TABLE = table_kind("cases", lambda headings: False)


@dataclass(frozen=True)
class SuggestedCase:
    topic: str
    rank: int
    case: str
    title: str
    element: str
    summary: str
    source: str
    course: str
    tie: str


@dataclass(frozen=True)
class ImportedCases:
    rows: int
    changed: int
    """Cases that are new or differ from the stored ones."""
    number: int
    """By which it can be undone."""
    unknown_elements: tuple[str, ...]
    """Words in the column of elements that the library does not know."""
    without_element: tuple[str, ...]
    """The titles of the cases that no chapter is offered, since they have no element."""


class Cases:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def all(self) -> list[Case]:
        """Return the teacher's own, and then the shipped ones that she has not hidden."""
        stored = self._store.cases.all()
        replaced = {case.id for case in stored}
        own = [case for case in stored if case.maker != Maker.HIDDEN]
        return [*own, *(case for case in shipped_cases() if case.id not in replaced)]

    def hidden(self) -> list[Case]:
        """Return the shipped cases that are no longer offered."""
        ids = {case.id for case in self._store.cases.all() if case.maker == Maker.HIDDEN}
        return [case for case in shipped_cases() if case.id in ids]

    def search(
        self,
        query: str = "",
        *,
        discipline: str = "",
        element: str = "",
        own: bool = False,
        hidden: bool = False,
    ) -> list[Case]:
        """Return the cases that hold every word of the query: hers first, then those with it in title or points."""
        cases = self.hidden() if hidden else self.all()
        if own:
            cases = [case for case in cases if case.maker != Maker.BOOK]
        if discipline:
            wanted = discipline_named(discipline).id
            cases = [case for case in cases if case.discipline == wanted]
        if element:
            wanted = self._context.library.element(element).id
            cases = [case for case in cases if wanted in case.elements]
        words = fold(query).split()

        def place(case: Case) -> tuple[bool, bool, bool]:
            heading = _folded(case.title, *case.points)
            is_named = not set(heading.splitlines()).isdisjoint(words)
            return case.maker == Maker.BOOK, not is_named, not all(word in heading for word in words)

        def holds_all(case: Case) -> bool:
            text = _folded(case.title, *case.points, *case.courses, case.facts, case.tie)
            return all(word in text for word in words)

        return sorted(filter(holds_all, cases), key=place) if words else cases

    def is_shipped(self, id: str) -> bool:
        """Return whether the book has a case with this id, though hers may have taken its place."""
        return any(case.id == id for case in shipped_cases())

    def disciplines(self) -> dict[str, str]:
        """Return their names by id."""
        language = self._context.language
        return {id: Phrase(each.name, each.name_en).say(language) for id, each in disciplines().items()}

    def get(self, name: str) -> Case:
        """Return the case with this id or title."""
        for case in self.all():
            if name.strip() in (case.id, case.title):
                return case
        raise ResourceKGError(
            name,
            Phrase("没有这个案例。", "no such case."),
            Phrase("全部案例见 `resourcekg cases show`。", "`cases show` lists them."),
            on_page=Phrase("请刷新页面。", "Reload the page."),
        )

    def write(self, case: str | None = None, **fields: str) -> Case:
        """Return a new case of her own, or the one with this id or title with the given fields changed.

        The fields are those of `Case`, written as in a table. A shipped case that is changed becomes hers.
        """
        if unknown := fields.keys() - {column.name for column in COLUMNS if column.name != "id"}:
            raise TypeError(f"a case has no field {min(unknown)}")
        with self._store.transaction():
            old = None if case is None else self.get(case)
            new = self._table().typed(old, fields)
            if new != old and new.maker == Maker.BOOK:
                # She has changed her version back into the shipped one.
                self._store.cases.remove(new.id)
            elif new != old:
                self._store.cases.save([new])
        return new

    def remove(self, case: str) -> Case:
        """Return her own case, now removed. If it replaced a shipped one, that returns."""
        with self._store.transaction():
            found = self.get(case)
            if found.maker == Maker.BOOK:
                raise ResourceKGError(
                    found.title,
                    Phrase("内置案例不能删除。", "a shipped case cannot be removed."),
                    Phrase(
                        "可用 `resourcekg cases hide` 不再推荐它。", "`cases hide` stops it being offered."
                    ),
                    on_page=Phrase("可以选择“不再推荐”。", "You can hide it."),
                )
            self._store.cases.remove(found.id)
        return found

    def hide(self, case: str) -> Case:
        """Return the shipped case, which is no longer listed or offered."""
        with self._store.transaction():
            found = self.get(case)
            if found.maker != Maker.BOOK:
                raise ResourceKGError(
                    found.title,
                    Phrase("这是您自己的案例。", "this case is your own."),
                    Phrase("不需要的话，可以删除它。", "Remove it if you do not want it."),
                )
            self._store.cases.save([Case(found.id, "", "", maker=Maker.HIDDEN)])
        return found

    def unhide(self, case: str) -> Case:
        """Return the hidden case with this id or title, which is offered again."""
        with self._store.transaction():
            for found in self.hidden():
                if case.strip() in (found.id, found.title):
                    self._store.cases.remove(found.id)
                    return found
            return self.get(case)

    def version(self, id: str) -> int:
        """Return a number that grows with each change of the case."""
        return self._store.cases.versions(id)

    def undo(self, id: str, version: int | None = None) -> None:
        """Take back the last writing, removal or hiding of the case with this id, if it is still at `version`."""
        with self._store.transaction():
            if version not in (None, self.version(id)) or not self._store.cases.undo(id):
                raise ResourceKGError(
                    "",
                    Phrase(
                        "这个案例没有可以撤销的修改，或此后又改过。", "This case has no such change to undo."
                    ),
                    Phrase(
                        "导入的案例请用 `resourcekg imports undo` 撤销。",
                        "`imports undo` takes back an import.",
                    ),
                    on_page=Phrase("请刷新页面。", "Reload the page."),
                )

    def export(self, path: AnyPath, *, blank: bool = False, force: bool = False) -> list[Case]:
        """Writes all cases, or only the headings, as .xlsx or .csv, and returns them."""
        output = self._context.output(path, _TABLE, force=force)
        language = self._context.language
        table = self._table()
        cases = [] if blank else self.all()
        with output.writing() as draft:
            write_table(
                draft, headings(language), [list(table.row(case, language).values()) for case in cases]
            )
        return cases

    def import_table(self, path: AnyPath) -> ImportedCases:
        """Makes the cases in a spreadsheet or in Word tables the teacher's own, but for unchanged shipped ones."""
        path = Path(path)
        table = self._table()
        cases = table.read(path)
        own = [case for case in cases if case.maker != Maker.BOOK]
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        with self._store.transaction():
            number = self._store.imports.add("cases", len(cases), None, digest, "")
            self._store.imports.name_file(number, path.name)
            changed = self._store.cases.save(own, number)
        bare = tuple(case.title for case in own if not case.elements)
        return ImportedCases(len(cases), changed, number, tuple(table.unknown_elements), bare)

    def save(self, entry: str) -> Case:
        """Return the entry with this id, in the teacher's words, as a case of her own. Saving again replaces it."""
        with self._store.transaction():
            found = Entries(self._context).get(entry, designed=True)
            case = reworded(found.story or self._case_in(found), found.wording)
            elements = tuple(dict.fromkeys([*found.elements, *case.elements]))
            case = replace(case, elements=elements, maker=Maker.TEACHER)
            self._store.cases.save([case])
        return case

    def _table(self) -> CaseTable:
        library = self._context.library
        writer = EntryWriter(library, self._context.language)
        own = [case for case in self._store.cases.all() if case.maker != Maker.HIDDEN]
        return CaseTable(library, own, writer.elements_in)

    def _case_in(self, entry: Entry) -> Case:
        """Return a quotation, or her own words, as a case. The design that the tool wrote is not kept."""
        course = self._store.courses.get(entry.course) if entry.course else None
        return Case(
            own_id(entry.entry),
            entry.ground.title if entry.ground else entry.point or entry.chapter,
            entry.passage,
            points=(entry.point,) if entry.point else (),
            courses=(course.name,) if course else (),
            discipline=discipline_of(self._store, course) if course else "",
            source=entry.where,
        )

    def suggest(self, topic: str, *, course: str = "", k: int = 3) -> list[SuggestedCase]:
        """Return up to k cases, or none. `course` is a name, and need not be in the workspace."""
        return list(self._suggest([(course, topic)], k))

    def suggest_file(self, path: AnyPath, *, course: str = "", k: int = 3) -> list[SuggestedCase]:
        """Return them for each line of a jsonl file of `course` and `topic`."""
        return list(self._suggest([(own or course, topic) for own, topic in read_topics(Path(path))], k))

    def _suggest(self, topics: list[tuple[str, str]], k: int) -> Iterator[SuggestedCase]:
        matcher = matcher_with(self._store.cases.all())
        asked = {course for course, _ in topics}
        told = {
            each.name: discipline_of(self._store, each)
            for each in self._store.courses.all()
            if each.name in asked
        }
        elements = {element.id for element in self._context.library.elements}
        for course, topic in topics:
            discipline = told.get(course) or matcher.discipline_of(course, topic)
            fits = matcher.suggest(Topic(course, discipline, topic))
            for rank, (case, _, _) in enumerate(fits[:k], 1):
                element = next((id for id in case.elements if id in elements), "")
                yield SuggestedCase(
                    topic, rank, case.id, case.title, element, case.facts, case.source, course, case.tie
                )


@lru_cache(maxsize=8192)
def _folded(*texts: str) -> str:
    return fold("\n".join(texts))
