"""`import`: tables into the store. A file is read whole before anything is written, so a bad one changes nothing."""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from resourcekg.activity.exports import Source
from resourcekg.activity.guessing import MappedField, guess_kind, mapping_of
from resourcekg.activity.knowledge_table import read_points
from resourcekg.activity.platforms import read_export
from resourcekg.activity.records import read_records
from resourcekg.activity.roster import Roster
from resourcekg.activity.spellings import respelled
from resourcekg.activity.times import AmbiguousDates, DateOrder
from resourcekg.activity.titles import looks_like_id
from resourcekg.course.resources import Course, Resource, ResourceIndex
from resourcekg.errors import Problem, ResourceKGError
from resourcekg.language import Phrase
from resourcekg.store import Store
from resourcekg.store.catalogue import CatalogueRow
from resourcekg.store.imports import PastImport
from resourcekg.store.knowledge import StoredRelation
from resourcekg.store.staging import staged
from resourcekg.workspace.context import AnyPath, Context
from resourcekg.workspace.knowledge_points import import_points

KINDS = ("events", "scores", "knowledge", "resources", "relations", "friends", "students")
Records = list[list[str]]


@dataclass(frozen=True)
class Imported:
    rows: int
    """Records read: a table's rows, a log's learning events, a wide sheet's filled cells; failing any, its students."""
    changed: int
    """Records that are new or differ from the stored ones."""
    new_students: int
    new_resources: int
    layout: str = "table"
    unmatched: tuple[str, ...] = ()
    """Titles that name no scored or catalogued resource, or more than one."""
    number: int = field(default=0, compare=False)
    """By which it can be undone."""
    replaced: tuple[int, ...] = ()
    """Earlier imports of the same file with other dates or columns, which are now undone."""


@dataclass(frozen=True)
class ImportPreview:
    kind: str
    fields: Sequence[MappedField]
    """Empty for a platform's export, whose columns need no mapping."""
    samples: Mapping[str, Sequence[str]]
    """The first values under each of the file's headings."""
    outcome: Imported | None
    """What the import would do; None if it would fail."""
    problem: Problem | None = None
    needs_dates: bool = False
    """The problem is that its dates could be day-first or month-first."""


class _Rehearsed(Exception):
    """Ends a transaction, so that none of it is kept."""

    def __init__(self, imported: Imported) -> None:
        self.imported = imported


class Imports:
    def __init__(self, context: Context) -> None:
        self._language = context.language
        self._store = context.store

    def add(
        self, kind: str, path: Path, dates: DateOrder | None, columns: Mapping[str, str], course: str | None
    ) -> Imported:
        return Import(self._store, path, dates, columns, course).run(kind)

    def kind_of(self, path: AnyPath) -> str:
        """Return the kind of table that a file most likely holds."""
        return guess_kind(Source(Path(path), None, {}))

    def preview(
        self,
        path: AnyPath,
        *,
        kind: str | None = None,
        dates: DateOrder | None = None,
        columns: Mapping[str, str] | None = None,
        course: str | None = None,
    ) -> ImportPreview:
        """Return how a file would be read and what it would change. Nothing is stored."""
        rehearsal = Import(self._store, Path(path), dates, columns or {}, course, is_rehearsal=True)
        source = rehearsal.source
        kind = kind or guess_kind(source)
        fields, samples = mapping_of(kind, source, self._language)
        try:
            outcome = rehearsal.run(kind)
        except ResourceKGError as error:
            needs_dates = isinstance(error, AmbiguousDates)
            return ImportPreview(kind, fields, samples, None, error.problem, needs_dates)
        if outcome.layout != "table" and not source.columns:
            return ImportPreview(kind, (), {}, outcome)
        return ImportPreview(kind, fields, samples, outcome)

    def unenrol(self, student: str, course: str) -> None:
        """Takes a student out of one of their courses, with their activity and marks there, for good."""
        store = self._store
        with store.transaction():
            who = store.students.get(student)
            left = store.courses.get(course)
            own = store.students.courses(who).get(who.id, frozenset())
            if left.id not in own or len(own) < 2:
                raise ResourceKGError(
                    student,
                    Phrase(
                        "这名学生不在这门课，或者没有其他课程。",
                        "they are not in this course, or are in no other.",
                    ),
                    Phrase(
                        "如要彻底删除，请不加 --course。", "To remove them altogether, leave out --course."
                    ),
                    on_page=Phrase("请刷新页面。", "Reload the page."),
                )
            store.students.unenrol(who, left)

    def list(self, *, course: str | None = None) -> list[PastImport]:
        """Return the imports that can be undone, the latest last."""
        return self._store.imports.all(self._store.courses.get(course) if course else None)

    def undo(self, number: int) -> PastImport:
        """Return the import that is taken back. What other imports also brought stays."""
        with self._store.transaction():
            undone = self._store.imports.get(number)
            self._store.imports.undo(number)
        self._store.students.wipe_traces()
        return undone

    def forget(self, student: str, roster: Roster | None) -> int:
        students = self._store.students
        person = roster.person(student) if roster else None
        with self._store.transaction():
            if person is None:
                removed = students.forget(students.find_all(student) or [students.get(student)], [student])
            elif found := [each for each in students.all() if each.code in person.codes]:
                removed = students.forget(found, [person.id, person.name])
            elif person.shared_codes:
                raise ResourceKGError(
                    student,
                    Phrase(
                        "这名学生的记录只按姓名导入，与同名同学的记录无法区分。",
                        "their records were imported by name, and cannot be told from a namesake's.",
                    ),
                    Phrase(
                        "如要一并删除，请只给出姓名，不加 --roster。",
                        "To remove the records of both, give the name without --roster.",
                    ),
                    on_page=Phrase(
                        "请撤销那次导入，改用学号重新导入。", "Undo that import, and import it by id."
                    ),
                )
            else:
                raise students.unknown(student)
        students.wipe_traces()
        return removed


class Import:
    """One file. With a course, its titles mean that course's files, and its students are enrolled there."""

    def __init__(
        self,
        store: Store,
        path: Path,
        dates: DateOrder | None,
        columns: Mapping[str, str],
        course: str | None,
        *,
        is_rehearsal: bool = False,
    ) -> None:
        self._store = store
        self.source = Source(path, dates, columns)
        self._is_rehearsal = is_rehearsal
        self._course = store.courses.get(course) if course else None
        self._course_id = self._course.id if self._course else None
        self._unmatched: list[str] = []

    def run(self, kind: str) -> Imported:
        if kind not in KINDS:
            raise ResourceKGError(
                kind,
                Phrase("没有这一类表格。", "no such kind of table."),
                Phrase(f"可用的有：{'、'.join(KINDS)}。", f"Use one of {', '.join(KINDS)}."),
            )
        if kind in ("events", "scores"):
            return self._activity(kind)
        if kind == "knowledge":
            points = read_points(self.source)
            return self._write(kind, len(points), partial(import_points, self._store, self._course, points))
        records = read_records(kind, self.source)
        save = {
            "resources": self._resources,
            "relations": self._relations,
            "friends": self._friends,
            "students": self._students,
        }[kind]
        return self._write(kind, len(records), partial(save, records))

    def _write(self, kind: str, rows: int, save: Callable[[int], int]) -> Imported:
        """`save` takes the import's number, and returns how many records it has changed."""
        if not rows:
            raise ResourceKGError(
                self.source.path,
                Phrase("表头下面没有可导入的记录。", "there are no rows to import under the header."),
                Phrase("请检查导出的文件。", "Check the export."),
            )
        try:
            imported = self._transact(kind, rows, save)
        except _Rehearsed as rehearsed:
            return replace(rehearsed.imported, number=0)
        self._store.students.wipe_traces()
        return imported

    def _transact(self, kind: str, rows: int, save: Callable[[int], int]) -> Imported:
        store = self._store
        source = self.source
        with source.path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        options = hashlib.sha256(repr((source.dates, sorted(source.columns.items()))).encode()).hexdigest()
        with store.transaction():
            students = store.students.count()
            resources = store.resources.count()
            number = store.imports.add(kind, rows, self._course, digest, options)
            imported = Imported(
                rows,
                save(number),
                store.students.count() - students,
                max(store.resources.count() - resources, 0),
                number=number,
                replaced=tuple(store.imports.other_readings(number)),
            )
            if self._is_rehearsal:
                raise _Rehearsed(imported)
            store.imports.name_file(number, source.path.name)
            # Only now, so that the students of both readings keep their links.
            for earlier in imported.replaced:
                store.imports.undo(earlier)
        return imported

    def _activity(self, kind: str) -> Imported:
        export = read_export(kind, self.source)
        with staged(self._store, export, self.source.path) as stage:

            def save(number: int) -> int:
                withdrawn = stage.void(number)
                resources = self._resolve(stage.names, stage.resource_names, are_ids=export.has_ids)
                return withdrawn + stage.save(number, self._course, resources, set(self._unmatched))

            imported = self._write(kind, stage.rows, save)
        return replace(imported, layout=export.layout, unmatched=tuple(self._unmatched))

    def _resolve(self, names: Sequence[str], needed: Collection[str], *, are_ids: bool) -> dict[str, int]:
        """Return the resource of each name. Of those that match none, the `needed` get a stand-in."""
        store = self._store
        course = self._course
        if course:
            store.titles.give_course(names, course)
        store.titles.attach_waiting()
        index = store.resources.index()
        removed = self._removed()
        titles = [name for name in names if not (are_ids and (name in removed or self._is_id(index, name)))]
        known = store.titles.by_course()[self._course_id]
        ids = store.titles.matcher(self._course_id).match(titles)
        ids |= {title: resource for title in titles if (resource := known.get(title))}
        for title in titles:
            if title not in ids and title in needed:
                ids[title] = store.titles.stand_in(index, course, title)
        store.titles.save(course, {title: ids.get(title) for title in titles})
        ids |= self._by_id([name for name in names if name not in ids and name in needed], index.find)
        real = {resource.id for resource in index if not resource.is_stand_in} | set(removed.values())
        # Bare ids in a workspace without material have nothing to be matched to.
        if real or not are_ids:
            self._unmatched = [name for name in names if ids.get(name) not in real]
        return ids

    def _is_id(self, index: ResourceIndex, name: str) -> bool:
        if looks_like_id(name):
            return True
        found = index.find(name, self._course)
        return found is not None and not found.is_stand_in

    def _by_id(
        self, names: Sequence[str], find: Callable[[str, Course | None], Resource | None]
    ) -> dict[str, int]:
        """Return the resources with exactly these ids, which are created if new."""
        removed = self._removed()
        known = [
            resource.path
            for resource in self._store.resources.index()
            if not resource.is_numbered and (self._course is None or resource.course in (None, self._course))
        ]
        spellings = respelled(names, known)
        ids = {}
        for name in dict.fromkeys(names):
            found = find(name, self._course)
            if found is None and name in spellings and name not in removed:
                found = find(spellings[name], self._course)
                if found and len(name) > len(found.path):
                    self._store.titles.respell(found.id, name)
            ids[name] = (
                found.id
                if found
                else removed.get(name) or self._store.resources.add_stand_in(self._course, name, name)
            )
        return ids

    def _removed(self) -> dict[str, int]:
        """An old log may name a file that has since been deleted."""
        own = [
            each
            for each in self._store.resources.removed()
            if self._course in (None, each.course) and not each.is_numbered
        ]
        return {name: each.id for each in own for name in (each.path, f"{each.course_name}/{each.path}")}

    def _resources(self, records: Records, number: int) -> int:
        store = self._store
        index = store.resources.index()

        def find(name: str, course: Course | None) -> Resource | None:
            found = index.find(name, course)
            # The first line of a jsonl file is not the catalogue's resource 1.
            return None if found and found.is_numbered and not course and name == found.path else found

        ids = self._by_id([record[0] for record in records], find)
        for name, id in ids.items():
            store.imports.mention(number, self._course, name, id)
        changed = sum(
            store.catalogue.add(number, ids[name], CatalogueRow(*cells)) for name, *cells in records
        )
        store.titles.attach_waiting()
        return store.counted(changed)

    def _relations(self, records: Records, number: int) -> int:
        index = self._store.resources.index()
        course = self._course

        ends = [name for head, _, tail in records for name in (head, tail)]
        spellings = respelled(ends, [resource.path for resource in index if not resource.is_numbered])
        records = [
            [
                max(head, spellings.get(head, ""), key=len),
                relation,
                max(tail, spellings.get(tail, ""), key=len),
            ]
            for head, relation, tail in records
        ]

        def id_of(name: str) -> int | None:
            found = index.find(spellings.get(name, name), course)
            if found is None and "/" in name:
                found = index.find(name)
            return found.id if found else None

        return self._store.knowledge.add_relations(
            number,
            [
                StoredRelation(self._course_id, head, relation, tail, id_of(head), id_of(tail))
                for head, relation, tail in records
            ],
        )

    def _friends(self, records: Records, number: int) -> int:
        ids = self._store.students.add(number, [code for pair in records for code in pair], self._course)
        pairs = zip(ids[::2], ids[1::2], strict=True)
        return self._store.students.add_friendships(
            number, ((one, other) for one, other in pairs if one != other)
        )

    def _students(self, records: Records, number: int) -> int:
        students = self._store.students
        known = {student.id for student in students.all()}
        if self._course:
            known = {id for id, courses in students.courses().items() if self._course_id in courses}
        ids = students.add(number, [record[0] for record in records], self._course)
        described = {
            id
            for id, (_, *details) in zip(ids, records, strict=True)
            if students.describe(number, id, *details)
        }
        return len(described | (set(ids) - known))
