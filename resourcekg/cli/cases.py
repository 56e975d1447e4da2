"""`resourcekg cases`"""

from pathlib import Path
from typing import Any

import click

from resourcekg.cli.output import Row, Shown, field_names, output_options, show
from resourcekg.cli.session import PATH, force_option, language, open_workspace, tell
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase

_NONE = Phrase("案例库中没有贴切的案例。", "No case in the book fits.")
_UNCHECKED = Phrase(
    "内置案例由模型编写，使用前请按出处核实。",
    "The shipped cases are model-written; check each at its source.",
)
_EXPORTED = Phrase(
    "已把 {count} 个案例写入 {file}。修改或增补后，可用 `resourcekg cases import` 读回。",
    "Wrote {count} cases to {file}. `resourcekg cases import` reads your changes back.",
)
_IMPORTED = Phrase(
    "读取 {rows} 个案例，新增或更新 {changed} 个。可用 `resourcekg imports undo {number}` 撤销。",
    "Read {rows} cases, {changed} new or changed. `resourcekg imports undo {number}` takes them back.",
)
_UNKNOWN_ELEMENTS = Phrase(
    "词库中没有这些思政元素，已略过：{names}。全部元素见 `resourcekg keywords show`。",
    "The library has no such elements, so they were passed over: {names}. See `resourcekg keywords show`.",
)
_WITHOUT_ELEMENT = Phrase(
    "这些案例已保存，但看不出思政元素，不会配给章节：{names}。请填写“思政元素”一列后重新导入。",
    "These are kept, but no chapter is offered them, as they show no element: {names}. Name one and import again.",
)
_SAVED = Phrase("已把“{title}”存为您自己的案例 {id}。", "Saved “{title}” as your own case {id}.")
_REMOVED = Phrase(
    "已删除“{title}”。可用 `resourcekg cases undo {id}` 撤销。",
    "Removed “{title}”. `resourcekg cases undo {id}` brings it back.",
)
_MAKERS = {
    "teacher": Phrase("自有", "yours"),
    "book": Phrase("内置（待核实）", "shipped (to be checked)"),
    "chat": Phrase("对话模型起草（待核实）", "by a chat model (to be checked)"),
}
_DETAILS = {
    "facts": Phrase("案例内容", "Facts"),
    "tie": Phrase("结合点", "Tie"),
    "goal": Phrase("育人目标", "Goal"),
    "activity": Phrase("教学活动", "Activity"),
    "assessment": Phrase("考核方式", "Assessment"),
    "question": Phrase("讨论题", "Question"),
    "source": Phrase("出处", "Source"),
}
_DETAIL = Phrase("{label}：{text}", "{label}: {text}")
_NAMES_SHOWN = 8


@click.group()
def cases() -> None:
    """Outside cases for chapters whose own text has nothing to quote."""


@cases.command()
@click.argument("topic", required=False)
@click.option("--file", type=PATH, metavar="FILE", help="Many topics: jsonl of course and topic.")
@click.option(
    "--course", default="", help="The course's name, such as 线性代数. It need not be in the workspace."
)
@click.option("-k", type=click.IntRange(min=1), default=3, show_default=True, help="How many for each topic.")
@output_options
def suggest(
    topic: str | None, file: Path | None, course: str, k: int, format: str | None, output: Path | None
) -> None:
    """Cases that suit a TOPIC, or none."""
    from resourcekg import SuggestedCase

    if bool(topic) == bool(file):
        raise ResourceKGError(
            "",
            Phrase("主题和主题文件须二者选一。", "It takes either a topic or a file of topics."),
            Phrase(
                "请写成 `cases suggest 极限 --course 高等数学`。",
                "Write `cases suggest 极限 --course 高等数学`.",
            ),
        )
    book = open_workspace().cases
    rows = (
        book.suggest_file(file, course=course, k=k) if file else book.suggest(topic or "", course=course, k=k)
    )
    columns = (
        Shown(Phrase("主题", "Topic"), "topic", ratio=2),
        Shown(Phrase("编号", "Id"), "case", ratio=2),
        Shown(Phrase("案例", "Case"), lambda row: f"{row['title']}\n{row['summary']}", ratio=6),
        Shown(Phrase("结合点", "Tie"), "tie", ratio=3),
        Shown(Phrase("出处", "Source"), "source", ratio=2),
    )
    show(rows, field_names(SuggestedCase), columns, format, output)
    tell(_UNCHECKED if rows else _NONE)


@cases.command("show")
@click.argument("id", required=False)
@click.option("--search", "query", default="", metavar="WORDS", help="Only cases that hold all of them.")
@click.option("--discipline", default="", help="Only those of this discipline.")
@click.option("--element", default="", help="Only those with this element.")
@click.option("--own", is_flag=True, help="Only your own.")
@click.option("--hidden", is_flag=True, help="The shipped cases that you have hidden.")
@output_options
def show_cases(id: str | None, format: str | None, output: Path | None, **filters: Any) -> None:
    """List the casebook, your own cases first, or show the case with this ID or title in full."""
    from resourcekg import Case

    workspace = open_workspace()
    names = {element.id: element.name_in(language()) for element in workspace.library.elements}
    columns = (
        Shown(Phrase("编号", "Id"), "id", ratio=2),
        Shown(Phrase("案例", "Case"), _in_full if id else "title", ratio=8 if id else 3),
        Shown(Phrase("课程", "Courses"), "courses", ratio=2),
        Shown(Phrase("知识点", "Points"), "points", ratio=3),
        Shown(
            Phrase("思政元素", "Elements"), lambda row: [names.get(e, e) for e in row["elements"]], ratio=2
        ),
        Shown(Phrase("类别", "Maker"), lambda row: _MAKERS[row["maker"]].say(language()), ratio=2),
    )
    rows = [workspace.cases.get(id)] if id else workspace.cases.search(**filters)
    show(rows, field_names(Case), columns, format, output)


@cases.command()
@click.argument("file", type=PATH)
@click.option("--blank", is_flag=True, help="Only the headings, to fill in.")
@force_option
def export(file: Path, blank: bool, force: bool) -> None:
    """Write the casebook as .xlsx or .csv, to edit and import again."""
    tell(_EXPORTED, count=len(open_workspace().cases.export(file, blank=blank, force=force)), file=file)


@cases.command("import")
@click.argument("file", type=PATH)
def import_cases(file: Path) -> None:
    """Add your own cases from a spreadsheet or from a Word file's tables.

    It needs a column of titles (案例名称) or of facts (案例内容), and may have
    points (知识点), elements (思政元素), courses (课程) and source (来源).
    """
    imported = open_workspace().cases.import_table(file)
    tell(_IMPORTED, rows=imported.rows, changed=imported.changed, number=imported.number)
    if imported.unknown_elements:
        tell(_UNKNOWN_ELEMENTS, names=_listed(imported.unknown_elements))
    if imported.without_element:
        tell(_WITHOUT_ELEMENT, names=_listed(imported.without_element))


@cases.command()
@click.option("--entry", required=True, metavar="ID", help="Its id, from `entries`.")
def save(entry: str) -> None:
    """Keep an entry, with your rewording, as a case of your own."""
    case = open_workspace().cases.save(entry)
    tell(_SAVED, title=case.title, id=case.id)


@cases.command()
@click.argument("id", required=False)
@click.option("--title", help="The case's name.")
@click.option("--facts", help="What happened.")
@click.option("--points", help="The knowledge points that it suits, the closest first.")
@click.option("--elements", help="Its elements.  [default: inferred from its keywords]")
@click.option("--courses", help="The courses that it suits best.")
@click.option("--discipline", help="Its discipline.")
@click.option("--tie", help="How it bears on the point.")
@click.option("--goal", help="What students should gain.")
@click.option("--activity", help="What the class does.")
@click.option("--assessment", help="How it is assessed.")
@click.option("--question", help="A question to discuss.")
@click.option("--source", help="Where to check it.")
def write(id: str | None, **given: str | None) -> None:
    """Write a case of your own, or change the one with this ID or title."""
    case = open_workspace().cases.write(
        id, **{name: text for name, text in given.items() if text is not None}
    )
    tell(Phrase("已保存“{title}”（{id}）。", "Saved “{title}” ({id})."), title=case.title, id=case.id)
    if not case.elements:
        tell(
            Phrase(
                "它没有思政元素，不会配给章节。请用 --elements 指定。",
                "It has no element, so no chapter is offered it. Give --elements.",
            )
        )


@cases.command()
@click.argument("id")
def remove(id: str) -> None:
    """Remove your own case with this ID or title."""
    case = open_workspace().cases.remove(id)
    tell(_REMOVED, title=case.title, id=case.id)


@cases.command()
@click.argument("id")
def hide(id: str) -> None:
    """Stop offering the shipped case with this ID or title."""
    tell(
        Phrase("不再推荐“{title}”。", "“{title}” is no longer offered."),
        title=open_workspace().cases.hide(id).title,
    )


@cases.command()
@click.argument("id")
def unhide(id: str) -> None:
    """Offer a hidden case again."""
    tell(
        Phrase("已恢复推荐“{title}”。", "“{title}” is offered again."),
        title=open_workspace().cases.unhide(id).title,
    )


@cases.command()
@click.argument("id")
def undo(id: str) -> None:
    """Take back the last change of the case with this ID."""
    open_workspace().cases.undo(id)
    tell(Phrase("已撤销。", "Undone."))


def _in_full(row: Row) -> str:
    details = (
        _DETAIL.say(language(), label=label.say(language()), text=row[field])
        for field, label in _DETAILS.items()
        if row[field]
    )
    return "\n".join([row["title"], *details])


def _listed(names: tuple[str, ...]) -> str:
    shown = " ".join(f"“{name[:40]}”" for name in names[:_NAMES_SHOWN])
    return f"{shown} …" if len(names) > _NAMES_SHOWN else shown
