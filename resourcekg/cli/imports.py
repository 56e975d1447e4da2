"""`resourcekg import`, `imports` and `forget`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from resourcekg.cli.output import Shown, output_options, show
from resourcekg.cli.session import (
    PATH,
    course_option,
    dates_option,
    misuse,
    open_workspace,
    roster,
    roster_option,
    student_named,
    tell,
)
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase

if TYPE_CHECKING:
    from resourcekg import DateOrder, Imported, ImportPreview

_SUMMARY = Phrase(
    "读取 {rows} 条记录，新增或更新 {changed} 条；新学生 {new_students} 名，新资源 {new_resources} 项。",
    "Read {rows} records, {changed} new or changed; {new_students} new students, {new_resources} new resources.",
)
_NUMBERED = Phrase(
    "这是第 {number} 次导入，可用 `resourcekg imports undo {number}` 撤销。",
    "This is import {number}. `resourcekg imports undo {number}` takes it back.",
)
_REPLACED = Phrase(
    "第 {number} 次导入按另一种日期格式或列读取了同一个文件，已由本次导入取代。",
    "It replaces import {number}, which read the same file with other dates or columns.",
)
_UNDONE = Phrase(
    "已撤销第 {number} 次导入（{file}，{rows} 条记录）。其他导入中也有的记录仍然保留。",
    "Took back import {number} ({file}, {rows} records). What other imports also brought stays.",
)
_NAMESAKE = Phrase(
    "按姓名“{name}”导入的记录可能属于同名同学，因此未删除。如要一并删除，请只给出姓名，不加 --roster。",
    "The records imported under the name {name} may be a namesake's, and are kept. "
    "To remove them too, give the name without --roster.",
)
_UNMATCHED = Phrase(
    "{count} 个标题未对应到唯一的课程资源，记录已保留：{titles}。请先 score 相应文件，或用 --course 指定课程。",
    "{count} titles match no single resource; their records are kept: {titles}. Score their files, or add --course.",
)
_FORGOTTEN = Phrase(
    "已删除学生 {student} 及其 {records} 条记录。Neo4j 中的副本将在下次 graph load 时删除；此前的备份和导出文件请自行处理。",
    "Removed {student} and their {records} records. The next `graph load` removes them from Neo4j; "
    "earlier backups and exports still hold them.",
)
_UNENROLLED = Phrase(
    "已把学生 {student} 移出“{course}”，并删除其在这门课的记录。",
    "Took {student} out of {course}, with their records there.",
)
_GUESSED = Phrase("按 {kind} 读取。", "Read as {kind}.")
_MAPPED = Phrase("  {field} ← {heading}：{samples}", "  {field} ← {heading}: {samples}")
_WOULD_REPLACE = Phrase("它将取代第 {number} 次导入。", "It would replace import {number}.")
_ONLY_PREVIEW = Phrase("这只是预览，没有保存任何内容。", "This is a preview; nothing was stored.")
_KINDS = ["auto", "events", "resources", "relations", "friends", "students", "scores", "knowledge"]
_TITLES_SHOWN = 8


def _headings(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    split = [pair.replace("＝", "=").partition("=") for pair in pairs]
    if not all(field.strip() and heading.strip() for field, _, heading in split):
        raise misuse(
            Phrase(
                "--column 请写成“字段=表头”，如 student=学籍号。",
                "Write --column as FIELD=HEADING, such as student=学籍号.",
            )
        )
    return {field.strip(): heading.strip() for field, _, heading in split}


@click.command("import")
@click.argument("kind", type=click.Choice(_KINDS), metavar="KIND")
@click.argument("file", type=PATH)
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="FIELD=HEADING",
    callback=_headings,
    help="The file's heading for a field. May be repeated.",
)
@dates_option
@click.option("--course", help="The course that the records belong to. Their students are enrolled in it.")
@click.option(
    "--preview", is_flag=True, help="Show how the file is read and what would change. Store nothing."
)
def import_table(
    kind: str,
    file: Path,
    columns: dict[str, str],
    dates: "DateOrder | None",
    course: str | None,
    preview: bool,
) -> None:
    """Import a table (CSV, Excel, WPS) or a teaching platform's export.

    \b
    events     student, resource; optional action, time, day, rating, count
               or an export of Moodle, 学习通, 雨课堂, Canvas or xAPI
    resources  resource, title; optional text, url, type
    relations  head, relation, tail
    friends    student, friend
    students   student; optional major, year, interests
    scores     student, resource or knowledge_point, score; optional out_of, time
               or a grade sheet with a column per quiz
    knowledge  the platforms' knowledge-point workbook
    auto       whichever of these the file seems to be
    """
    workspace = open_workspace()
    if kind == "auto":
        kind = workspace.imports.kind_of(file)
        tell(_GUESSED, kind=kind)
    if preview:
        _tell_preview(workspace.imports.preview(file, kind=kind, dates=dates, columns=columns, course=course))
        return
    imported = workspace.import_table(kind, file, dates=dates, columns=columns, course=course)
    _tell_changes(imported)
    tell(_NUMBERED, number=imported.number)
    for number in imported.replaced:
        tell(_REPLACED, number=number)


def _tell_preview(preview: "ImportPreview") -> None:
    for each in preview.fields:
        if each.heading:
            samples = " ".join(map(repr, preview.samples.get(each.heading, ())))
            tell(_MAPPED, field=each.field, heading=each.heading, samples=samples)
    if preview.problem:
        raise ResourceKGError.of(preview.problem)
    assert preview.outcome
    _tell_changes(preview.outcome)
    for number in preview.outcome.replaced:
        tell(_WOULD_REPLACE, number=number)
    tell(_ONLY_PREVIEW)


def _tell_changes(imported: "Imported") -> None:
    tell(_SUMMARY, **vars(imported))
    if titles := imported.unmatched:
        shown = [f"“{title[:40]}”" for title in titles[:_TITLES_SHOWN]]
        if len(titles) > _TITLES_SHOWN:
            shown.append("…")
        tell(_UNMATCHED, count=len(titles), titles=" ".join(shown))


@click.group()
def imports() -> None:
    """List the imports, and take one back."""


@imports.command("list")
@course_option
@output_options
def list_imports(course: str | None, format: str | None, output: Path | None) -> None:
    """List the imports that can be undone."""
    columns = (
        Shown(Phrase("编号", "Import"), "import"),
        Shown(Phrase("类型", "Kind"), "kind"),
        Shown(Phrase("文件", "File"), "file", ratio=1),
        Shown(Phrase("记录数", "Rows"), "rows"),
        Shown(Phrase("时间", "Time"), "time"),
        Shown(Phrase("课程", "Course"), "course"),
    )
    rows = [{"import": each.number, **vars(each)} for each in open_workspace().imports.list(course=course)]
    show(rows, ["import", "kind", "file", "rows", "time", "course"], columns, format, output)


@imports.command()
@click.argument("number", type=int)
def undo(number: int) -> None:
    """Take one import back whole. What other imports also brought stays."""
    tell(_UNDONE, **vars(open_workspace().imports.undo(number)))


@click.command()
@click.argument("student")
@click.option("--course", help="Take them out of this course alone. They must have another.")
@roster_option
def forget(student: str, course: str | None) -> None:
    """Remove a student and all their records for good."""
    if course is not None:
        student = student_named(student)
        open_workspace().imports.unenrol(student, course)
        tell(_UNENROLLED, student=student, course=course)
        return
    names = roster()
    person = names.person(student) if names else None
    records = open_workspace().forget(student, roster=names)
    tell(_FORGOTTEN, student=person.id if person else student, records=records)
    if person and person.shared_codes:
        tell(_NAMESAKE, name=person.name)
