"""`progress`: the class by student, by chapter and by civic material."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal

import numpy as np

from resourcekg.course.resources import Course, Resource
from resourcekg.language import Phrase
from resourcekg.matrix.entry import Entry
from resourcekg.study.class_progress import (
    ChapterProgress,
    ElementProgress,
    EntryProgress,
    StudentProgress,
    Studied,
    Tally,
)
from resourcekg.study.history import History
from resourcekg.tables import write_table
from resourcekg.workspace.context import AnyPath, Context
from resourcekg.workspace.entries import Entries
from resourcekg.workspace.outputs import table_kind

ProgressView = Literal["student", "chapter", "element", "entry"]

_FURTHER = Phrase("其他资料", "Further material")
_CLASS = Phrase("全班人数", "Students")
_ELEMENT = Phrase("思政元素", "Element")
_CHAPTER = Phrase("章节", "Chapter")
_RESOURCES = Phrase("资料数", "Resources")
_OPENED_BY = Phrase("打开人数", "Opened by")
_FINISHED_BY = Phrase("学完人数", "Finished by")
HEADINGS: dict[ProgressView, dict[str, Phrase]] = {
    "student": {
        "student": Phrase("学号", "Student"),
        "opened": Phrase("已打开", "Opened"),
        "finished": Phrase("已学完", "Finished"),
        "last": Phrase("最近学习", "Last"),
    },
    "chapter": {
        "chapter": _CHAPTER,
        "resources": _RESOURCES,
        "opened": _OPENED_BY,
        "finished": Phrase("全部学完人数", "All finished by"),
        "students": _CLASS,
    },
    "element": {
        "name": _ELEMENT,
        "resources": _RESOURCES,
        "opened": _OPENED_BY,
        "finished": _FINISHED_BY,
        "students": _CLASS,
    },
    "entry": {
        "name": _ELEMENT,
        "chapter": _CHAPTER,
        "title": Phrase("资料", "Resource"),
        "passage": Phrase("内容", "Passage"),
        "opened": _OPENED_BY,
        "finished": _FINISHED_BY,
        "students": _CLASS,
    },
}
_NAME = Phrase("姓名", "Name")
_TABLE = table_kind("progress", lambda headings: bool({"最近学习", "全班人数"} & set(headings)))


class ClassProgress:
    """The state at the time of its making. A student who is enrolled nowhere counts in every course."""

    def __init__(self, context: Context, course: str | None) -> None:
        self._context = context
        store = context.store
        self._store = store
        with store.transaction(writing=False):
            self._courses = store.courses.chosen(course)
            self._index = store.resources.index()
            self._enrolled = store.students.courses()
            ids = {each.id for each in self._courses}
            self._students = [each for each in store.students.all() if self._attends(each.id, ids)]
            self._resources = [each for each in self._index if each.course is None or each.course_id in ids]
            self._position = {each.id: at for at, each in enumerate(self._resources)}
            self._events = store.events.load([each.id for each in self._students], list(self._position))

    def students(self) -> list[StudentProgress]:
        codes = [each.code for each in self._students]
        return Tally(codes, len(self._resources), self._events).by_student()

    def chapters(self) -> list[ChapterProgress]:
        """Return each course's chapters, and last its further material. A file counts in every chapter it spans."""
        return [row for course in self._courses for row in self._chapters(course)]

    def entries(self) -> list[EntryProgress]:
        """Return the entries that stand and that a student can open: those in a file, and confirmed cases."""
        rows = []
        for course, tally, held in self._civic_material:
            counts = {at: (tally.opened_any([at]), tally.finished_any([at])) for at in {at for _, at in held}}
            rows += [
                EntryProgress(
                    entry=entry.entry,
                    course=course.name,
                    chapter=entry.chapter,
                    element=entry.element,
                    name=entry.name,
                    status=entry.status,
                    resource=self._index.name(self._resources[at]),
                    title=self._resources[at].title,
                    passage=entry.passage,
                    opened=counts[at][0],
                    finished=counts[at][1],
                    students=self._sizes[course],
                )
                for entry, at in held
            ]
        return rows

    def elements(self) -> list[ElementProgress]:
        """Return the elements of those entries, in each course the most opened first."""
        language = self._context.language
        names = {
            each.id: Phrase(each.name, each.name_en or each.name).say(language)
            for each in self._context.library.elements
        }
        rows = []
        for course, tally, held in self._civic_material:
            carriers = defaultdict(set)
            for entry, at in held:
                carriers[entry.element].add(at)
            own = [
                ElementProgress(
                    course.name,
                    element,
                    names[element],
                    len(resources),
                    tally.opened_any(list(resources)),
                    tally.finished_any(list(resources)),
                    self._sizes[course],
                )
                for element, resources in carriers.items()
                if element in names
            ]
            rows += sorted(own, key=lambda row: (-row.opened, -row.finished))
        return rows

    def studied_by(self, student: str) -> list[Studied]:
        """Return what a student has opened, the latest first. Unlike `marks.history`, it needs no graph."""
        names = [self._index.name(each) for each in self._resources]
        events = self._store.events.load([self._store.students.get(student).id], list(self._position))
        history = History(names, events)
        outlines = {course: self._store.outlines.of(course) for course in (*self._courses, None)}
        rows = []
        for name, resource in zip(names, self._resources, strict=True):
            if name in history.opened:
                outline = outlines[resource.course]
                chapter = outline.title(next(iter(outline.numbers_holding(resource.id)), None))
                rows.append(Studied(resource.title, chapter, name in history.finished, history.last(name)))
        return sorted(rows, key=lambda row: row.last, reverse=True)

    def rows(self, by: ProgressView) -> Sequence[object]:
        views: dict[ProgressView, Callable[[], Sequence[object]]] = {
            "student": self.students,
            "chapter": self.chapters,
            "element": self.elements,
            "entry": self.entries,
        }
        return views[by]()

    def material(self) -> int:
        """Return how many resources there are to study."""
        return sum(not each.is_stand_in for each in self._resources)

    def unmatched(self) -> list[str]:
        """Return the titles that imported activity names and no file has. They count for students, in no chapter."""
        return [each.title for each in self._resources if each.is_stand_in]

    def courses_of(self, student: str) -> list[str]:
        """Return all the courses that a student is enrolled in."""
        own = self._enrolled.get(self._store.students.get(student).id, ())
        return [course.name for course in self._store.courses.all() if course.id in own]

    def write(
        self,
        path: AnyPath,
        by: ProgressView = "student",
        *,
        names: Mapping[str, str] | None = None,
        force: bool = False,
    ) -> None:
        """Writes one view as .xlsx or .csv, under headings for people. `names` are by student."""
        output = self._context.output(path, _TABLE, force=force)
        headings = HEADINGS[by]
        records = [dict(vars(row)) for row in self.rows(by)]
        if by == "student":
            for record in records:
                record["last"] = record["last"][:16].replace("T", " ")
                record["name"] = (names or {}).get(record["student"], "")
            if names:
                headings = {"student": headings["student"], "name": _NAME} | headings
        with output.writing() as draft:
            header = [heading.say(self._context.language) for heading in headings.values()]
            write_table(draft, header, ([record[field] for field in headings] for record in records))

    def _attends(self, student: int, courses: set[int]) -> bool:
        return student not in self._enrolled or not courses.isdisjoint(self._enrolled[student])

    def _members(self, course: Course) -> list[bool]:
        return [self._attends(each.id, {course.id}) for each in self._students]

    @cached_property
    def _sizes(self) -> dict[Course, int]:
        return {course: sum(self._members(course)) for course in self._courses}

    def _tally(self, course: Course) -> Tally:
        is_member = np.array(self._members(course), bool)
        codes = [each.code for each in self._students]
        return Tally(codes, len(self._resources), self._events[is_member[self._events.student]])

    def _own(self, course: Course) -> list[Resource]:
        return [each for each in self._resources if each.course == course and not each.is_stand_in]

    def _chapters(self, course: Course) -> Iterator[ChapterProgress]:
        outline = self._store.outlines.of(course)
        tally = self._tally(course)
        held: dict[int | None, list[int]] = {number: [] for number in range(1, len(outline.chapters) + 1)}
        for resource in self._own(course):
            numbers: list[int | None] = [*outline.numbers_holding(resource.id)]
            for number in numbers or [None]:
                held.setdefault(number, []).append(self._position[resource.id])
        for number, resources in held.items():
            yield ChapterProgress(
                course.name,
                number,
                outline.title(number) or _FURTHER.say(self._context.language),
                len(resources),
                tally.opened_any(resources),
                tally.finished_all(resources),
                self._sizes[course],
            )

    @cached_property
    def _civic_material(self) -> list[tuple[Course, Tally, list[tuple[Entry, int]]]]:
        """Each course's entries, with the position of the resource that holds them."""
        entries = Entries(self._context)
        material = []
        for course in self._courses:
            own = self._own(course)
            files = {self._index.name(each): self._position[each.id] for each in own}
            files |= {each.path: self._position[each.id] for each in own}
            cases = {each.case: self._position[each.id] for each in own if each.case}
            held = []
            for entry in entries.of_course(course):
                at = cases.get(entry.case) if entry.case else files.get(entry.resource)
                if entry.stands and at is not None:
                    held.append((entry, at))
            material.append((course, self._tally(course), held))
        return material
