"""`matrix --fill`: copies of the teacher's own forms, with their civic places filled."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from resourcekg.course.own_output import line_digests
from resourcekg.course.resources import Course
from resourcekg.documents import read_documents
from resourcekg.documents.forms import FORMS, Form, Shape, civic_slots, open_form
from resourcekg.documents.forms.columns import has_civic_heading, schedules_without_column
from resourcekg.documents.forms.slots import fillable_labels
from resourcekg.documents.limits import MAX_FILE_BYTES
from resourcekg.errors import Problem, ResourceKGError
from resourcekg.language import Phrase
from resourcekg.matrix.entry import Entry
from resourcekg.matrix.form import Blank, FormFiller, Provenance
from resourcekg.matrix.rows import Choice, by_chapter
from resourcekg.reports.shapes import is_filled_copy
from resourcekg.text import natural_key
from resourcekg.workspace.context import Context
from resourcekg.workspace.entries import Entries
from resourcekg.workspace.outputs import OutputKind
from resourcekg.workspace.score import Scoring

_NEW_HEADING = "课程思政"
_OTHER_FORMS = (".doc", ".wps", ".rtf", ".odt", ".xls", ".et", ".ods", ".pdf")
_NO_COLUMN = Problem(
    "",
    Phrase("进度表中没有思政栏。", "the schedule has no civic column."),
    Phrase(
        "加上 --add-column 可增加一栏；如果已有这一栏，请用 --column 指明它的标题。",
        "Pass --add-column to add one, or give its heading with --column.",
    ),
    on_page=Phrase("请增加一栏，标题为“课程思政”。", "Add a column headed 课程思政."),
)
_NO_PLACE = Problem(
    "",
    Phrase("没有找到可填写思政内容的栏目、方框或小节。", "it has no column, box or section for civic text."),
    Phrase(
        "请在要填写的位置加上一行“课程思政：”，或用 --column 指明已有栏目的名称。",
        "Put a line 课程思政： where the text belongs, or name a column or label that is there with --column.",
    ),
    on_page=Phrase("请在要填写的位置加上一行“课程思政：”。", "Put a line 课程思政： where the text belongs."),
)
_NO_ROWS = Problem(
    "",
    Phrase("思政栏下还没有写着教学内容的行。", "no row under its civic column says what is taught."),
    Phrase("请先在各行写上章名。", "Write the chapters' titles in the rows first."),
)


@dataclass(frozen=True)
class FormQuestion:
    """What the teacher can say to have a form filled: a `chapter`, `add_column`, or a `column` among `labels`."""

    needs_chapter: bool = False
    can_add_column: bool = False
    labels: tuple[str, ...] = ()


class UnclearFormError(ResourceKGError):
    """The form does not say where civic text belongs, or which chapter it is about."""

    question = FormQuestion()


@dataclass(frozen=True)
class Filled:
    filled: int
    nothing_suitable: int
    """Places left blank for want of a chapter or an entry."""
    kept: int
    """Places that already had text."""
    left_blank: tuple[Problem, ...] = ()
    """Each place that stays blank, sub-heading rows too, with the reason."""

    @property
    def question(self) -> FormQuestion | None:
        """What would get more of it filled."""
        return FormQuestion(can_add_column=True) if _NO_COLUMN in self.left_blank else None


@dataclass(frozen=True)
class FilledFolder:
    copies: dict[Path, Filled]
    problems: tuple[Problem, ...]
    """One for each form of which no copy was written."""


@dataclass(frozen=True)
class FillOptions:
    course: str | None
    choice: Choice
    column: str
    chapter: int | None
    add_column: bool
    force: bool


class Forms:
    """It remembers the entries, so make one for each request."""

    def __init__(self, context: Context, options: FillOptions) -> None:
        self._context = context
        self._store = context.store
        self._options = options
        self._entries_of = cache(self._finished_entries)

    def fill(self, form: Path, path: Path, others: Sequence[Path] = ()) -> Filled:
        column = self._options.column
        data = _form_bytes(form, path)
        opened = self._opened(form, data)
        kind = OutputKind("filled form", lambda old: is_filled_copy(old, data, column))
        output = self._context.output(path, kind, force=self._options.force, inputs=[form, *others])
        slots = civic_slots(opened, column)
        lacks_column = bool(schedules_without_column(opened, column))
        if not slots:
            if not lacks_column and has_civic_heading(opened, column):
                raise ResourceKGError.of(_NO_ROWS.of(form))
            question = FormQuestion(can_add_column=lacks_column, labels=fillable_labels(opened))
            raise _unclear((_NO_COLUMN if lacks_column else _NO_PLACE).of(form), question)

        filler = self._filler(form)
        is_only_plan = len({slot.plan for slot in slots}) == 1
        blanks = [blank for slot in slots for blank in filler.texts_for(slot, is_only_plan=is_only_plan)]
        results = [result for _, result in blanks]
        if set(results) == {Blank.PLAN_NAMES_NO_CHAPTER}:
            raise _unclear(Blank.PLAN_NAMES_NO_CHAPTER.value.of(form), FormQuestion(needs_chapter=True))
        texts = []
        left_blank = []
        for slot, result in blanks:
            if isinstance(result, Blank):
                left_blank.append(result.at(slot))
            else:
                slot.cell.write(result)
                texts.append(result)
        self._store.verdicts.note_printed(line_digests(texts))
        with output.writing() as draft:
            opened.save(draft)
        nothing_suitable = len(left_blank) - results.count(Blank.SUBHEADING)
        if lacks_column and not texts and all(slot.shape != Shape.ROW for slot in slots):
            left_blank.append(_NO_COLUMN)
        kept = sum(len(slot.places) for slot in slots) - len(blanks)
        return Filled(len(texts), nothing_suitable, kept, tuple(left_blank))

    def fill_folder(self, folder: Path, target: Path) -> FilledFolder:
        if target.is_file() or target.resolve() == folder.resolve():
            raise ResourceKGError(
                target,
                Phrase("填好的副本须放在另一个文件夹中。", "the filled copies need a folder of their own."),
                Phrase("请给输出另取一个名称。", "Give the output another name."),
            )
        forms = _forms_in(folder, target)
        if not forms:
            raise ResourceKGError(
                folder,
                Phrase(
                    "这里没有 .docx、.xlsx 或 .md 格式的表格。", "there is no .docx, .xlsx or .md form here."
                ),
                Phrase("请检查路径。", "Check the path."),
            )
        self._filler(folder)  # A wrong course or chapter is said once, and not for every file.
        copies = {}
        problems = []
        for form in forms:
            copy = target / form.relative_to(folder)
            try:
                copies[copy] = self.fill(form, copy, forms)
            except ResourceKGError as error:
                problems.append(error.problem if error.problem.about else error.problem.of(form))
        return FilledFolder(copies, tuple(problems))

    def _opened(self, form: Path, data: bytes) -> Form:
        opened = open_form(str(form), data)
        if not self._options.add_column:
            return opened
        for table, header in schedules_without_column(opened, self._options.column):
            opened.add_column(table, header, self._options.column or _NEW_HEADING)
        return open_form(str(form), opened.to_bytes())

    def _filler(self, form: Path) -> FormFiller:
        course = self._course_of(form)
        entries = self._entries_of(course)
        outline = self._store.outlines.of(course)
        chapter = self._options.chapter
        count = len(outline.chapters)
        if chapter is not None and not 1 <= chapter <= count:
            raise ResourceKGError(
                course.name,
                Phrase(
                    f"这门课共 {count} 章，没有第 {chapter} 章。",
                    f"it has {count} chapters, and no chapter {chapter}.",
                ),
                Phrase("请使用课程大纲中的序号。", "Give a number of its outline."),
            )
        provenance = Provenance(chapter, self._resource_at(form, course), form.stem)
        return FormFiller(outline, entries, self._options.choice, self._context.language, provenance)

    def _finished_entries(self, course: Course) -> dict[int | None, list[Entry]]:
        Scoring(self._context).finish(self._store.courses.chosen(course.name))
        if not self._store.contents.having_text(None):
            raise self._store.courses.none_yet()
        return by_chapter(Entries(self._context).of_course(course))

    def _course_of(self, form: Path) -> Course:
        """第一章 of one course must not fill the schedule of another."""
        name = self._options.course
        around = {
            root.course
            for root in self._store.courses.roots()
            if form.resolve().is_relative_to(root.location)
        }
        return around.pop() if name is None and len(around) == 1 else self._store.courses.single(name)

    def _resource_at(self, form: Path, course: Course) -> int | None:
        place = form.resolve()
        roots = [root for root in self._store.courses.roots() if root.course == course]
        for resource in self._store.resources.index().of_course(course):
            for root in roots:
                is_root = root.location == place and Path(resource.file).name == place.name
                if resource.file and (is_root or root.place_of(resource.file) == place):
                    return resource.id
        return None


def _unclear(problem: Problem, question: FormQuestion) -> UnclearFormError:
    error = UnclearFormError.of(problem)
    error.question = question
    return error


def _forms_in(folder: Path, target: Path) -> list[Path]:
    """Return the forms in the folder and under it, with those of formats that will be refused by name."""
    holds_copies = not folder.resolve().is_relative_to(target.resolve())
    forms = []
    for path in folder.rglob("*"):
        is_hidden = any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        is_copy = holds_copies and path.resolve().is_relative_to(target.resolve())
        if (
            path.suffix.lower() in (*FORMS, *_OTHER_FORMS)
            and path.is_file()
            and not is_hidden
            and not is_copy
        ):
            forms.append(path)
    return sorted(forms, key=lambda path: natural_key(str(path)))


def _form_bytes(form: Path, copy: Path) -> bytes:
    try:
        if copy.exists() and copy.samefile(form):
            raise ResourceKGError(
                copy,
                Phrase("这就是要填写的表格本身。", "this is the form itself."),
                Phrase("请给填好的副本另取一个名称。", "Give the filled copy another name."),
            )
        with form.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ResourceKGError(
            form,
            Phrase(f"无法打开（{error.strerror}）。", f"{error.strerror}."),
            Phrase("请检查路径。", "Check the path."),
        ) from error
    # The reader knows the limits of size, and says what is wrong with a damaged or locked file.
    read_documents(str(form), data)
    if copy.suffix.lower() != form.suffix.lower():
        raise ResourceKGError(
            copy,
            Phrase("填好的表格须保持原来的格式。", "a filled form keeps its format."),
            Phrase(f"请以 {form.suffix} 作为扩展名。", f"End the name with {form.suffix}."),
        )
    return data
