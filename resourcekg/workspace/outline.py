"""`outline`: a course's chapters, shown, exported and taken back as the teacher has edited them."""

from pathlib import Path

from resourcekg.course.model import Chapter, Text
from resourcekg.course.outline_table import FIELDS, OutlineRow, OutlineTable
from resourcekg.course.resources import Course
from resourcekg.documents import Passage
from resourcekg.graph import Point, points_in
from resourcekg.graph.extraction import POINT_LIST
from resourcekg.matrix.rows import commonest_points
from resourcekg.store.memo import COURSES_KEPT, Memo
from resourcekg.tables import write_table
from resourcekg.text.likeness import letters
from resourcekg.workspace.concepts import concept_map, text_basis
from resourcekg.workspace.context import AnyPath, Context
from resourcekg.workspace.outline_editor import OutlineEditor
from resourcekg.workspace.outputs import table_kind

# It is there to be edited, and a CSV file would not show an edit. So only a record proves that it is unedited.
_OUTLINE = table_kind("outline", lambda headings: False)
_POINTS: Memo[list[tuple[str, ...]]] = Memo(COURSES_KEPT)


class Outlines:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def show(self, *, course: str | None = None) -> list[OutlineRow]:
        """Return a row for each chapter and resource. Further material is left out."""
        rows = []
        with self._store.transaction(writing=False):
            index = self._store.resources.index()
            for each in self._store.courses.chosen(course):
                chapters = zip(self._store.outlines.of(each).chapters, self.points(each), strict=True)
                for number, (chapter, points) in enumerate(chapters, 1):
                    own = [
                        OutlineRow(
                            each.name,
                            number,
                            chapter.title,
                            index[section.resource].path,
                            points,
                            section.start,
                            section.end,
                        )
                        for section in chapter.sections
                        if section.resource in index
                    ]
                    rows += own or [OutlineRow(each.name, number, chapter.title, "", points)]
        return rows

    def export(self, path: AnyPath, *, course: str | None = None, force: bool = False) -> list[OutlineRow]:
        """Writes the rows of `show` as .xlsx or .csv, and returns them."""
        output = self._context.output(path, _OUTLINE, force=force)
        rows = self.show(course=course)
        with output.writing() as draft:
            write_table(draft, FIELDS, [row.cells() for row in rows])
        return rows

    def import_table(self, path: AnyPath, *, course: str | None = None) -> list[OutlineRow]:
        """Makes the table the outline of each course in it, and returns their new rows.

        `course` picks one of the table's courses, or says whose outline a table of one course is to be.
        """
        table = OutlineTable(Path(path))
        with self._store.transaction():
            if course is not None and len(table.by_course) == 1:
                targets = {name: self._store.courses.get(course) for name in table.by_course}
            else:
                targets = {name: self._store.courses.single(name or None) for name in table.courses(course)}
            for name, target in targets.items():
                self._store.outlines.edit(target, self._chapters(table, name, target))
        return [row for target in targets.values() for row in self.show(course=target.name)]

    def reset(self, *, course: str | None = None) -> list[OutlineRow]:
        """Goes back to the outline that the files suggest, and returns its rows."""
        chosen = self._store.courses.single(course)
        self._store.outlines.reset(chosen)
        return self.show(course=chosen.name)

    def editor(self, *, course: str | None = None, version: str | None = None) -> OutlineEditor:
        """Return the means to change an outline step by step. With a `version`, it changes no other."""
        chosen = self._store.courses.single(course)
        return OutlineEditor(self._context, chosen, version)

    def points_of(self, number: int, *, course: str | None = None) -> tuple[str, ...]:
        """Return the knowledge points that the chapter with this number shows."""
        with self._store.transaction(writing=False):
            chosen = self._store.courses.single(course)
            chapter = self._store.outlines.of(chosen).chapter(number, chosen.name)
            return chapter.points or self.points(chosen)[number - 1]

    def points(self, course: Course | None) -> list[tuple[str, ...]]:
        """Return each chapter's knowledge points: those given for it, else listed in it, else its chief concepts."""
        if course is None:
            return []
        with self._store.transaction(writing=False):
            basis = (concept_map(self._store, course), text_basis(self._store, course))
            return list(_POINTS.get(course, basis, lambda: self._points(course)))

    def _points(self, course: Course) -> list[tuple[str, ...]]:
        drafted = concept_map(self._store, course)
        listing = {piece.chapter for piece in drafted.material.pieces if POINT_LIST.search(piece.text)}
        points = []
        for number, chapter in enumerate(self._store.outlines.of(course).chapters, 1):
            listed, titles = self._listed(chapter)
            chief = (each.name for each in drafted.concepts if each.chapter == number)
            found = filter(None, map(drafted.name_now, listed)) if number in listing else chief
            names = (name for name in found if not _is_title(name, chapter.title))
            points.append(chapter.points or commonest_points(names, titles))
        return points

    def _listed(self, chapter: Chapter) -> tuple[list[str], list[str]]:
        """Return the knowledge points among its files' facts, and those files' titles."""
        contents = self._store.contents
        index = self._store.resources.index()
        found = []
        titles = []
        for section in chapter.sections:
            points = points_in(contents.facts(section.resource))
            if not section.is_whole:
                passages = contents.passages(section.resource)[section.first : section.stop]
                # A page may also hold the start of the next chapter.
                points = [point for point in points if any(_stands_in(point, each) for each in passages)]
            elif section.resource in index and index[section.resource].title not in chapter.title:
                titles.append(index[section.resource].title)
            found += [point.name for point in points]
        return found, titles

    def _chapters(self, table: OutlineTable, name: str, course: Course) -> list[Chapter]:
        index = self._store.resources.index()
        texts = self._store.contents.texts(course)

        def find(path: str) -> Text | None:
            resource = index.find(path, course)
            return texts.get(resource.id) if resource else None

        current = self._store.outlines.of(course).chapters
        return table.chapters(name, find, current, self.points(course))


def _stands_in(point: Point, passage: Passage) -> bool:
    return point.where == passage.place and letters(point.name) in letters(passage.text)


def _is_title(point: str, title: str) -> bool:
    """Whether a point only repeats its chapter's title, give or take a 的."""
    return letters(title).replace("的", "").endswith(letters(point).replace("的", ""))
