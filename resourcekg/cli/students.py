"""`resourcekg progress`, `profile`, `path`, `history`, `mark` and `ask`"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from resourcekg.cli.output import Row, Shown, field_names, output_options, show
from resourcekg.cli.session import course_option, language, open_workspace, roster_option, student_named, tell
from resourcekg.language import Phrase

if TYPE_CHECKING:
    from resourcekg import Profile, ProgressView

_NO_ACTIVITY = Phrase("{student} 还没有学习记录。", "{student} has no activity yet.")
_NO_TIMES = Phrase(
    "学习记录没有时间，无法统计学习节奏。", "The activity has no times, so there is no rhythm to show."
)
_NOTHING_LEFT = Phrase("{student} 没有待学的资源。", "{student} has nothing left to study.")
_NO_ANSWER = Phrase("课程材料中没有与此相关的内容。", "The course has nothing on this.")
_CYCLE = Phrase(
    "先修关系构成循环：{cycle}。其中一条关系无法满足，请核对。",
    "The prerequisites form a cycle: {cycle}. One of them cannot be honoured; check the relations.",
)
_PROGRESS = Phrase(
    "共 {total} 项，已打开 {opened}，已学完 {finished}", "{opened} opened, {finished} finished, of {total}"
)
_WEEKDAYS = Phrase("周一 周二 周三 周四 周五 周六 周日", "Mon Tue Wed Thu Fri Sat Sun")
_SECTIONS = {
    "element": Phrase("所用资源的思政元素", "Elements in the material used"),
    "knowledge_point": Phrase("所用资源的知识点", "Knowledge points in the material used"),
    "progress": Phrase("学习进度", "Progress"),
    "active_days": Phrase("学习天数", "Active days"),
    "sessions": Phrase("学习次数", "Sessions"),
    "weekdays": Phrase("常学习的日子", "Usual weekdays"),
    "hours": Phrase("常学习的时段（北京时间）", "Usual hours (Beijing time)"),
    "last_activity": Phrase("最近一次学习", "Last activity"),
}
_MARKS = {
    "opened": Phrase("已打开", "opened"),
    "finished": Phrase("已学完", "finished"),
    "like": Phrase("有用", "useful"),
    "dislike": Phrase("没帮助", "not useful"),
}
_FIELDS = ("student", "section", "name", "value", "opened", "finished", "total")


@click.command()
@click.option(
    "--by",
    type=click.Choice(["student", "chapter", "element", "entry"]),
    default="student",
    show_default=True,
    help="What a row stands for.",
)
@click.option("--not-started", is_flag=True, help="Only the rows in which nothing has been opened.")
@course_option
@roster_option
@output_options
def progress(
    by: "ProgressView", not_started: bool, course: str | None, format: str | None, output: Path | None
) -> None:
    """Show what the class has opened and finished."""
    from resourcekg import ChapterProgress, ElementProgress, EntryProgress, StudentProgress
    from resourcekg.workspace.class_progress import HEADINGS

    record = {
        "student": StudentProgress,
        "chapter": ChapterProgress,
        "element": ElementProgress,
        "entry": EntryProgress,
    }[by]
    rows = [vars(row) for row in open_workspace().progress(course=course).rows(by)]
    rows = [row for row in rows if not (not_started and row["opened"])]
    if not rows:
        tell(Phrase("没有可列出的内容。", "There is nothing to list."))
    columns = [Shown(heading, _last if field == "last" else field) for field, heading in HEADINGS[by].items()]
    if by != "student" and course is None:
        columns.insert(0, Shown(Phrase("课程", "Course"), "course"))
    show(rows, field_names(record), columns, format, output)


def _last(row: Row) -> str:
    return row["last"][:16].replace("T", " ")


@click.command()
@click.argument("student")
@course_option
@roster_option
@output_options
def profile(student: str, course: str | None, format: str | None, output: Path | None) -> None:
    """Show a student's interests, progress and study rhythm."""
    student = student_named(student)
    found = open_workspace().profile(student, course=course)
    if not found.rhythm:
        tell(_NO_TIMES if found.has_activity else _NO_ACTIVITY, student=student)
    columns = (
        Shown(Phrase("项目", "Section"), lambda row: _SECTIONS[row["section"]].say(language())),
        Shown(Phrase("名称", "Name"), "name"),
        Shown(Phrase("情况", "Value"), _value),
    )
    rows = ({**dict.fromkeys(_FIELDS), "student": student, **row} for row in _rows(found))
    show(rows, _FIELDS, columns, format, output)


def _value(row: Row) -> object:
    if row["section"] == "progress":
        return _PROGRESS.say(language(), **row)
    return f"{row['value']:.0%}" if isinstance(row["value"], float) else row["value"]


def _rows(found: "Profile") -> Iterator[Row]:
    for section, interests in (("element", found.elements), ("knowledge_point", found.knowledge_points)):
        yield from ({"section": section, "name": each.name, "value": each.share} for each in interests)
    for part in found.progress:
        name = "/".join(filter(None, (part.course, part.chapter)))
        yield {
            "section": "progress",
            "name": name,
            "opened": part.opened,
            "finished": part.finished,
            "total": part.total,
        }
    if rhythm := found.rhythm:
        values = vars(rhythm) | {
            "weekdays": [_WEEKDAYS.say(language()).split()[day] for day in rhythm.weekdays],
            "hours": [f"{hour:02}:00" for hour in rhythm.hours],
            "last_activity": f"{rhythm.last_activity:%Y-%m-%d %H:%M}",
        }
        yield from ({"section": section, "value": value} for section, value in values.items())


@click.command()
@click.argument("student")
@click.option("-k", type=click.IntRange(min=1), default=10, show_default=True, help="The number of steps.")
@course_option
@roster_option
@output_options
def path(student: str, k: int, course: str | None, format: str | None, output: Path | None) -> None:
    """List what a student should study next, in order."""
    from resourcekg import Step

    student = student_named(student)
    found = open_workspace().path(student, k=k, course=course)
    if found.cycle:
        tell(_CYCLE, cycle=" → ".join(found.cycle))
    if not found.steps:
        tell(_NOTHING_LEFT, student=student)
    columns = (
        Shown(Phrase("序号", "Step"), "rank"),
        Shown(Phrase("章节", "Chapter"), "chapter", ratio=2),
        Shown(Phrase("标题", "Title"), "title", ratio=2),
        Shown(Phrase("资源", "Resource"), "resource", ratio=3),
        Shown(Phrase("理由", "Reason"), "reason", ratio=4),
    )
    show(found.steps, field_names(Step), columns, format, output)


@click.command()
@click.argument("student")
@click.option("--all", "everything", is_flag=True, help="List every resource of their courses, by chapter.")
@course_option
@roster_option
@output_options
def history(
    student: str, everything: bool, course: str | None, format: str | None, output: Path | None
) -> None:
    """List what a student has opened and marked, the latest first."""
    from resourcekg import Marked

    student = student_named(student)
    marks = open_workspace().marks
    found = marks.by_chapter(student, course=course) if everything else marks.history(student, course=course)
    if not found and not everything:
        tell(_NO_ACTIVITY, student=student)
    columns = (
        Shown(Phrase("章节", "Chapter"), "chapter", ratio=2),
        Shown(Phrase("标题", "Title"), "title", ratio=3),
        Shown(Phrase("标记", "Marks"), _marks, ratio=2),
        Shown(Phrase("最近一次", "Last"), _last),
    )
    show(found, field_names(Marked), columns, format, output)


def _marks(row: Row) -> str:
    words = (word.say(language()) for name, word in _MARKS.items() if row[name])
    return Phrase("、", ", ").say(language()).join(words)


@click.command()
@click.argument("student")
@click.argument("resource")
@click.argument("action", type=click.Choice(["view", "finish", "like", "dislike"]))
@click.option("--clear", is_flag=True, help="Take the mark back.")
@roster_option
def mark(student: str, resource: str, action: str, clear: bool) -> None:
    """Mark a resource for a student, as the buttons on its page do."""
    student = student_named(student)
    marks = open_workspace().marks
    if clear:
        marks.clear(student, resource, action)
    else:
        marks.record(student, resource, action)
    now = marks.of(student, resource)
    words = _marks(vars(now)) or Phrase("没有标记", "no marks").say(language())
    tell(Phrase("{title}：{words}。", "{title}: {words}."), title=now.title, words=words)


@click.command()
@click.argument("question", nargs=-1, required=True)
@click.option(
    "-k", type=click.IntRange(min=1), default=3, show_default=True, help="The most passages to show."
)
@course_option
@output_options
def ask(
    question: tuple[str, ...], k: int, course: str | None, format: str | None, output: Path | None
) -> None:
    """Answer a question with the course's own passages."""
    from resourcekg import Answer

    answers = open_workspace().ask(" ".join(question), k=k, course=course)
    columns = (
        Shown(Phrase("资源", "Resource"), "resource", ratio=2),
        Shown(Phrase("位置", "Where"), "where", ratio=2),
        Shown(Phrase("原文", "Passage"), "passage", ratio=8),
    )
    show(answers, field_names(Answer), columns, format, output)
    if not answers:
        tell(_NO_ANSWER)
