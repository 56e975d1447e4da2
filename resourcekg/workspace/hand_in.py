"""`entries`, `matrix`, `design`, `slides` and `report`: what the teacher hands in."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from resourcekg.course.own_output import line_digests
from resourcekg.errors import Problem, ResourceKGError
from resourcekg.language import Phrase
from resourcekg.matrix.entry import Entry, Status
from resourcekg.matrix.findings import top_resources
from resourcekg.matrix.rows import (
    Choice,
    MatrixRow,
    in_table_order,
    matrix_rows,
)
from resourcekg.recommend import Evaluation
from resourcekg.reports.matrix import as_table, write_table
from resourcekg.reports.shapes import is_matrix, is_report
from resourcekg.workspace.context import AnyPath, Context
from resourcekg.workspace.entries import Entries
from resourcekg.workspace.forms import Filled, FilledFolder, FillOptions, Forms
from resourcekg.workspace.graph import KnowledgeGraph
from resourcekg.workspace.outline import Outlines
from resourcekg.workspace.outputs import OutputKind
from resourcekg.workspace.recommend import Lists
from resourcekg.workspace.score import Scoring

_TOP_RESOURCES = 15
_MATRIX = OutputKind(
    "matrix",
    is_matrix,
    (".docx", ".xlsx", ".md"),
    (
        Phrase(
            "思政表只能保存为 .docx、.xlsx 或 .md 文件。", "the matrix is written as .docx, .xlsx or .md."
        ),
        Phrase("请修改扩展名。", "Change the ending."),
    ),
)
# An edited design or deck has the shape of an unedited one, so only the record of its bytes tells.
_DESIGN = OutputKind(
    "design",
    lambda _: False,
    (".docx",),
    (
        Phrase("教学设计只能保存为 .docx 文件。", "the design is written as .docx."),
        Phrase("请修改扩展名。", "Change the ending."),
    ),
)
_SLIDES = OutputKind(
    "slides",
    lambda _: False,
    (".pptx",),
    (
        Phrase("课件只能保存为 .pptx 文件。", "slides are written as .pptx."),
        Phrase("请修改扩展名。", "Change the ending."),
    ),
)
_NONE_CONFIRMED = Problem(
    "",
    Phrase(
        "还没有已确认的条目，而课件只收已确认的，因此没有生成。",
        "no entry is confirmed yet, and slides hold only confirmed ones, so none were written.",
    ),
    Phrase(
        "请用 `resourcekg entries` 查看条目，再用 `resourcekg review accept --entry 编号` 确认。",
        "List them with `entries`, and confirm some with `review accept --entry ID`.",
    ),
    on_page=Phrase("请先确认要讲的条目。", "Confirm the entries that you will teach first."),
)
_REPORT = OutputKind(
    "report",
    is_report,
    (".html", ".htm"),
    (
        Phrase("报告只能保存为 .html 文件。", "the report is written as .html."),
        Phrase("请修改扩展名；需要 PDF 时可用浏览器打印。", "Change the ending; a browser prints it to PDF."),
    ),
)


class HandIn:
    """A run of `score` that was cut off is finished first."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store
        self._language = context.language

    def entries(
        self, *, course: str | None = None, most: int = 3, confirmed_only: bool = False, all: bool = False
    ) -> list[Entry]:
        """Return what `matrix` prints, an entry each. `all` adds the spare and the rejected ones."""
        if not all:
            rows = self._rows(course, Choice(most, confirmed_only), with_points=False)
            return [entry for row in rows for entry in row.entries]
        entries = self._finished(course)
        return [
            entry
            for each in self._store.courses.groups(course)
            for entry in in_table_order(entries.of_course(each))
            if entry.status == Status.CONFIRMED or not confirmed_only
        ]

    def matrix(
        self, *, course: str | None = None, most: int = 3, confirmed_only: bool = False
    ) -> list[MatrixRow]:
        """Return a row for each chapter, with suggestions up to `most` entries."""
        return list(self._rows(course, Choice(most, confirmed_only)))

    def write_matrix(
        self,
        path: AnyPath,
        *,
        course: str | None = None,
        most: int = 3,
        confirmed_only: bool = False,
        headings: Mapping[str, str] | None = None,
        force: bool = False,
    ) -> list[MatrixRow]:
        """As .docx, .xlsx or .md. `headings` renames columns by field, or drops them if empty."""
        output = self._context.output(path, _MATRIX, force=force)
        rows = self.matrix(course=course, most=most, confirmed_only=confirmed_only)
        table = as_table(rows, headings or {}, self._language)
        self._store.verdicts.note_printed(line_digests(cell for row in table.rows for cell in row))
        with output.writing() as draft:
            write_table(table, draft)
        return rows

    def write_design(
        self,
        path: AnyPath,
        *,
        course: str | None = None,
        most: int = 3,
        confirmed_only: bool = False,
        force: bool = False,
    ) -> list[MatrixRow]:
        """Write the matrix's long form as .docx: the course's goals, and then every field of each entry."""
        from resourcekg.reports.design import write_design

        output = self._context.output(path, _DESIGN, force=force)
        rows = self.matrix(course=course, most=most, confirmed_only=confirmed_only)
        with output.writing() as draft:
            write_design(rows, self._context.library, self._language, draft)
        return rows

    def write_slides(self, path: AnyPath, *, course: str | None = None, force: bool = False) -> list[Entry]:
        """Write the confirmed entries as a .pptx deck, and return them. It is an error if there are none."""
        from resourcekg.reports.slides import write_slides

        output = self._context.output(path, _SLIDES, force=force)
        entries = self.entries(course=course, confirmed_only=True)
        if not entries:
            raise ResourceKGError.of(_NONE_CONFIRMED.of(Path(path)))
        with output.writing() as draft:
            write_slides(entries, self._language, draft)
        return entries

    def fill(
        self,
        form: AnyPath,
        path: AnyPath,
        *,
        course: str | None = None,
        most: int = 2,
        confirmed_only: bool = False,
        column: str = "",
        chapter: int | None = None,
        add_column: bool = False,
        force: bool = False,
    ) -> Filled:
        """Writes a copy of a form with its blank civic cells, boxes and sections filled.

        `column` is their heading or label, if unusual. `chapter` is a lesson plan's number in the outline.
        `add_column` gives a civic column to a schedule that has none.
        """
        options = FillOptions(course, Choice(most, confirmed_only), column, chapter, add_column, force)
        return Forms(self._context, options).fill(Path(form), Path(path))

    def fill_folder(
        self,
        folder: AnyPath,
        path: AnyPath,
        *,
        course: str | None = None,
        most: int = 2,
        confirmed_only: bool = False,
        column: str = "",
        chapter: int | None = None,
        add_column: bool = False,
        force: bool = False,
    ) -> FilledFolder:
        """Fills each form of a folder as `fill` does, under its own name in the folder `path`."""
        options = FillOptions(course, Choice(most, confirmed_only), column, chapter, add_column, force)
        return Forms(self._context, options).fill_folder(Path(folder), Path(path))

    def report(self, *, course: str | None = None) -> str:
        """Return one HTML page that needs no other file."""
        from resourcekg.reports.report import report_page

        entries = self._finished(course)
        groups = self._store.courses.groups(course)
        resources = (resource for resource in self._store.resources.index() if resource.course in groups)
        files = Scoring(self._context).files(course, on_page=True)
        return report_page(
            rows=self.matrix(course=course),
            entries=self.entries(course=course, all=True),
            library=entries.library,
            top=top_resources(entries.findings(resources, all_elements=False, element=None), _TOP_RESOURCES),
            graph=KnowledgeGraph(self._context).build(students=False, matching=False, course=course),
            unread=[file for file in files if file.state in ("unread", "partly read")],
            # The recommender is measured on the whole workspace.
            evaluations=self._evaluations() if course is None else (),
            language=self._language,
        )

    def write_report(self, path: AnyPath, *, course: str | None = None, force: bool = False) -> None:
        output = self._context.output(path, _REPORT, force=force)
        page = self.report(course=course)
        with output.writing() as draft:
            draft.write_text(page, "utf-8")

    def _rows(self, course: str | None, choice: Choice, *, with_points: bool = True) -> Iterator[MatrixRow]:
        entries = self._finished(course)
        outlines = Outlines(self._context)
        with self._store.transaction(writing=False):
            for each in self._store.courses.groups(course):
                outline = entries.outline(each)
                points = outlines.points(each) if with_points else [()] * len(outline.chapters)
                yield from matrix_rows(
                    each.name if each else "",
                    outline,
                    points,
                    entries.of_course(each),
                    choice,
                    self._language,
                )

    def _finished(self, course: str | None) -> Entries:
        Scoring(self._context).finish(self._store.courses.chosen(course))
        if not self._store.contents.having_text(None):
            raise self._store.courses.none_yet()
        return Entries(self._context)

    def _evaluations(self) -> Sequence[Evaluation]:
        if self._store.events.is_empty():
            return ()
        try:
            return Lists(self._context, self._context.settings).evaluate(
                None, k=5, models=("hybrid", "user-cf", "popularity")
            )
        except ResourceKGError:  # There is too little activity to hide any.
            return ()
