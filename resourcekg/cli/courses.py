"""`resourcekg courses` and `outline`"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from resourcekg.cli.output import Shown, field_names, output_options, show
from resourcekg.cli.score import tell_of
from resourcekg.cli.session import (
    PATH,
    course_option,
    force_option,
    language,
    open_workspace,
    progress_bars,
    tell,
)
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase

if TYPE_CHECKING:
    from resourcekg import OutlineRow

_COURSE = Shown(Phrase("课程", "Course"), "course")
_NEXT_STEPS = {
    "add files": Phrase("添加文件", "Add files"),
    "score": Phrase("完成评分", "Finish scoring"),
    "review": Phrase("审阅", "Review"),
    "hand in": Phrase("上交", "Hand in"),
    "share": Phrase("开放资料", "Share"),
    "follow": Phrase("查看学习进度", "Follow the class"),
}
_ADDED = Phrase("已新建课程“{name}”。", "The course {name} is made.")
_DISCIPLINE_SET = Phrase("已更新“{name}”的学科。", "The discipline of {name} is set.")
_RENAMED = Phrase("课程“{old}”已更名为“{new}”。", "The course {old} is now called {new}.")
_COPIED = Phrase(
    "已将“{old}”复制为“{new}”：含章节和审阅结果，不含学生，也尚未开放任何资源。",
    "Copied {old} to {new}, with its outline and decisions. It has no students, and nothing is shared yet.",
)
_WOULD_REMOVE = Phrase(
    "这将删除该课程的审阅结果、上传的文件、学习记录和成绩，且无法撤销。",
    "this deletes the course's decisions, uploads, activity and marks for good.",
)
_REMOVED = Phrase(
    "已删除课程“{name}”。您的课程文件夹没有改动。", "Removed the course {name}. Its folder is untouched."
)
_EXPORTED = Phrase(
    "已将 {chapters} 章写入 {path}。修改后用 outline import 导入。",
    "Wrote {chapters} chapters to {path}. Edit it, then use outline import.",
)
_TAKEN = Phrase("现有 {chapters} 章。", "There are now {chapters} chapters.")


@click.group()
def courses() -> None:
    """List, add, rename, move, copy and remove courses."""


@courses.command("list")
@output_options
def list_courses(format: str | None, output: Path | None) -> None:
    """List the courses."""
    from resourcekg import CourseSummary

    workspace = open_workspace()
    columns = (
        _COURSE,
        Shown(Phrase("学科", "Discipline"), lambda row: workspace.cases.disciplines()[row["discipline"]]),
        Shown(Phrase("资源数", "Resources"), "resources"),
        Shown(Phrase("学生数", "Students"), "students"),
        Shown(Phrase("文件夹", "Folder"), "folder", ratio=1),
    )
    show(workspace.course_summaries(), field_names(CourseSummary), columns, format, output)


@courses.command()
@output_options
def status(format: str | None, output: Path | None) -> None:
    """Show how far each course has come, and the next step."""
    from resourcekg import CourseState

    columns = (
        _COURSE,
        Shown(Phrase("章数", "Chapters"), "chapters"),
        Shown(Phrase("已确认", "Confirmed"), "confirmed"),
        Shown(Phrase("学生数", "Students"), "students"),
        Shown(Phrase("已开放", "Shared"), "shared"),
        Shown(Phrase("下一步", "Next"), lambda row: _NEXT_STEPS[row["next_step"]].say(language())),
    )
    show(open_workspace().course_states(), field_names(CourseState), columns, format, output)


@courses.command()
@click.argument("name")
def add(name: str) -> None:
    """Start a course that has no files yet."""
    tell(_ADDED, name=open_workspace().add_course(name).name)


@courses.command()
@click.argument("old")
@click.argument("new")
def rename(old: str, new: str) -> None:
    """Give a course another name."""
    open_workspace().course(old).rename(new)
    tell(_RENAMED, old=old, new=new)


@courses.command()
@click.argument("name")
@click.argument("discipline")
def discipline(name: str, discipline: str) -> None:
    """Set a course's discipline, such as 数学; auto undoes it."""
    open_workspace().course(name).set_discipline(discipline)
    tell(_DISCIPLINE_SET, name=name)


@courses.command()
@click.argument("name")
@click.argument("folder", type=PATH)
def move(name: str, folder: Path) -> None:
    """Say where a course's folder is now."""
    with progress_bars() as progress:
        run = open_workspace().course(name).move(folder, progress=progress)
    tell_of(run)


@courses.command()
@click.argument("old")
@click.argument("new")
def copy(old: str, new: str) -> None:
    """Copy a course for next term: with its decisions, without its students."""
    open_workspace().course(old).copy(new)
    tell(_COPIED, old=old, new=new)


@courses.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask.")
def remove(name: str, yes: bool) -> None:
    """Remove a course with its decisions and activity. Its folder stays."""
    course = open_workspace().course(name)
    if not yes and not sys.stdin.isatty():
        raise ResourceKGError(
            name, _WOULD_REMOVE, Phrase("确定要删除，请加上 --yes。", "Pass --yes if you mean it.")
        )
    if not yes:
        click.confirm(f"{name}: {_WOULD_REMOVE.say(language())}", abort=True, err=True)
    course.remove()
    tell(_REMOVED, name=name)


@click.group()
def outline() -> None:
    """Show and edit a course's chapters."""


@outline.command("show")
@course_option
@output_options
def show_outline(course: str | None, format: str | None, output: Path | None) -> None:
    """List the chapters, a row for each chapter and resource."""
    from resourcekg import OutlineRow

    rows = open_workspace().outline.show(course=course)
    columns = [
        Shown(Phrase("序号", "No."), "number"),
        Shown(Phrase("章节", "Chapter"), "chapter", ratio=2),
        Shown(Phrase("资源", "Resource"), "resource", ratio=3),
        Shown(Phrase("知识点", "Knowledge points"), "points", ratio=3),
    ]
    if len({row.course for row in rows}) > 1:
        columns.insert(0, _COURSE)
    show(rows, field_names(OutlineRow), columns, format, output)


@outline.command()
@click.option("--output", type=PATH, required=True, metavar="FILE", help="An .xlsx or .csv file.")
@course_option
@force_option
def export(output: Path, course: str | None, force: bool) -> None:
    """Write the outline as a table to edit."""
    rows = open_workspace().outline.export(output, course=course, force=force)
    tell(_EXPORTED, chapters=_count(rows), path=output)


@outline.command("import")
@click.argument("file", type=PATH)
@course_option
def import_outline(file: Path, course: str | None) -> None:
    """Take the edited table as the outline. It survives rescoring."""
    tell(_TAKEN, chapters=_count(open_workspace().outline.import_table(file, course=course)))


@outline.command()
@course_option
def reset(course: str | None) -> None:
    """Go back to the outline that the files suggest."""
    tell(_TAKEN, chapters=_count(open_workspace().outline.reset(course=course)))


def _count(rows: Sequence["OutlineRow"]) -> int:
    return len({(row.course, row.number) for row in rows})
