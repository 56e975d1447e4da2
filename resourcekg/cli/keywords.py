"""`resourcekg keywords`"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from resourcekg.cli.output import Row, Shown, field_names, output_options, show
from resourcekg.cli.session import (
    PATH,
    force_option,
    language,
    misuse,
    open_workspace,
    options,
    progress_bars,
    tell,
)
from resourcekg.language import Phrase

if TYPE_CHECKING:
    from resourcekg import Change, Element

_ELEMENT = Phrase("思政元素", "Element")
_CHANGED = Phrase(
    "元素：新增 {elements_added}，移除 {elements_removed}；词条与例句：新增或调整 {entries_added}，移除 {entries_removed}。"
    "运行 resourcekg score 可更新评分。",
    "Elements: {elements_added} added, {elements_removed} removed. Words and examples: {entries_added} added or "
    "adjusted, {entries_removed} removed. `resourcekg score` brings the scores up to date.",
)
_KEPT = Phrase("原词库保存在 {copy}。", "The old library is kept in {copy}.")
_CHECKED = Phrase("{errors} 个错误，{warnings} 条提醒。", "{errors} errors, {warnings} warnings.")
_PROPOSED = Phrase(
    "共 {count} 条建议。用 --output 存为 CSV，删去不要的行，再用 keywords import 导入即可采纳。",
    "{count} proposals. To accept some, save them with --output as CSV, delete the other rows and use `keywords import`.",
)
_NO_PROPOSALS = Phrase(
    "这份语料中没有可建议的新词或例句。", "This corpus offers no new keywords or examples."
)
_SHIPPED = Phrase("正在使用内置词库。", "The shipped library is in use.")
_TERMS = {
    "error": "错误",
    "warning": "提醒",
    "description": "说明",
    "method": "教学建议",
    "keyword": "关键词",
    "cue": "文言词",
    "exclude": "排除",
    "verse": "诗词",
    "prose": "古文",
    "commentary": "评析",
    "case": "案例",
}

_entry_options = options(
    click.argument("element"),
    click.argument("words", nargs=-1),
    click.option("--example", "examples", multiple=True, metavar="TEXT", help="An example passage."),
    click.option(
        "--exclude", multiple=True, metavar="PHRASE", help="A phrase in which keywords do not count."
    ),
)
_replace_option = click.option(
    "--replace", is_flag=True, help="Make this the whole library. The old one is kept as a dated copy."
)


@click.group()
def keywords() -> None:
    """Show, check, build and grow the civic keyword library."""


@keywords.command("show")
@click.argument("element", required=False)
@click.option(
    "--search", default="", metavar="TEXT", help="List the elements whose names or keywords hold it."
)
@output_options
def show_library(element: str | None, search: str, format: str | None, output: Path | None) -> None:
    """List the elements, or all that one ELEMENT holds."""
    workspace = open_workspace()
    library = workspace.library
    if element is not None:
        detail = (
            Shown(Phrase("类别", "Kind"), lambda row: _term(row["kind"])),
            Shown(Phrase("权重", "Weight"), lambda row: row["weight"] and f"{row['weight']:g}"),
            Shown(Phrase("内容", "Text"), "text", ratio=4),
            Shown(Phrase("出处", "Source"), "source", ratio=1),
        )
        show(_entries(library.element(element)), ["kind", "weight", "text", "source"], detail, format, output)
        return
    found = workspace.keywords.search(search)
    rows = (
        {
            "element": e.id,
            "name": e.name_in(language()),
            "group": library.group_in(e, language()),
            "keywords": len(e.keywords),
            "examples": len(e.examples),
        }
        for e in library.elements
        if e.id in found
    )
    columns = (
        Shown(Phrase("编号", "Id"), "element"),
        Shown(_ELEMENT, "name"),
        Shown(Phrase("维度", "Group"), "group"),
        Shown(Phrase("关键词", "Keywords"), "keywords"),
        Shown(Phrase("例句", "Examples"), "examples"),
    )
    show(rows, [str(column.cell) for column in columns], columns, format, output)


@keywords.command()
@click.argument("path", required=False, type=PATH)
@output_options
def check(path: Path | None, format: str | None, output: Path | None) -> None:
    """Look for faults in the library, or in a folder, element file or table."""
    problems = open_workspace().keywords.check(path)
    rows = ({"level": p.level, "element": p.element, "message": p.message.say(language())} for p in problems)
    columns = (
        Shown(Phrase("级别", "Level"), lambda row: _term(row["level"])),
        Shown(_ELEMENT, "element"),
        Shown(Phrase("问题", "Problem"), "message", ratio=1),
    )
    show(rows, ["level", "element", "message"], columns, format, output)
    errors = sum(problem.level == "error" for problem in problems)
    tell(_CHECKED, errors=errors, warnings=len(problems) - errors)
    if errors:
        raise SystemExit(1)


@keywords.command()
@_entry_options
@click.option(
    "--weight", type=float, help="3 is decisive, 2 clear, 1 a hint.  [default: 2; a known word keeps its own]"
)
@click.option("--classical", is_flag=True, help="The words and examples are classical Chinese.")
@click.option("--name", default="", help="The element's name.")
@click.option("--group", default="", help="Its group, such as 职业素养.")
@click.option("--description", default="", help="What it means, in a sentence or two.")
def add(**given: Any) -> None:
    """Add to an ELEMENT. With --name, --group or --description, a new one is created."""
    _report(open_workspace().keywords.add(**given))


@keywords.command()
@_entry_options
@click.option("--whole-element", is_flag=True, help="Remove the element itself.")
def remove(element: str, whole_element: bool, **entries: Sequence[str]) -> None:
    """Take words, examples or excluded phrases from an ELEMENT."""
    if whole_element and any(entries.values()):
        raise misuse(
            Phrase(
                "--whole-element 不能与关键词、例句或排除词同时使用。请只选一种。",
                "--whole-element takes no words, examples or phrases. Give one or the other.",
            )
        )
    library = open_workspace().keywords
    _report(library.remove_element(element) if whole_element else library.remove(element, **entries))


@keywords.command()
@click.argument("element")
@click.option("--name", help="Its new name.")
@click.option("--group", help="Its group, such as 职业素养.")
@click.option("--description", help="What it means, in a sentence or two.")
@click.option("--method", help="How to teach it.")
def edit(element: str, **texts: str | None) -> None:
    """Change an ELEMENT's name, group, description or method."""
    open_workspace().keywords.edit(element, **texts)
    tell(Phrase("已保存。", "Saved."))


@keywords.command()
@click.argument("element")
@click.argument("words", nargs=-1, required=True)
@click.option("--weight", type=float, help="3 is decisive, 2 clear, 1 a hint.")
@click.option("--classical/--modern", default=None, help="Whether the words are classical Chinese.")
def reweigh(**given: Any) -> None:
    """Give an ELEMENT's WORDS another weight or register."""
    _report(open_workspace().keywords.reweigh(**given))


@keywords.command()
@click.argument("element")
@click.argument("example")
@click.argument("text")
def reword(element: str, example: str, text: str) -> None:
    """Give another TEXT to the ELEMENT's example that holds the words EXAMPLE."""
    _report(open_workspace().keywords.reword_example(element, example, text))


@keywords.command()
def undo() -> None:
    """Take back the last change of the library."""
    open_workspace().keywords.undo()
    tell(Phrase("已撤销。", "Undone."))


@keywords.command("import")
@click.argument("file", type=PATH)
@_replace_option
@click.option("--preview", is_flag=True, help="Only say what would change.")
def import_list(file: Path, replace: bool, preview: bool) -> None:
    """Take in your own list, or proposals, from a table FILE, such as csv or xlsx."""
    library = open_workspace().keywords
    if not preview:
        _report(library.import_list(file, replace=replace))
        return
    found = library.preview_list(file, replace=replace)
    for each in found:
        click.echo(f"{each.element}\t{each.say(language())}")
    tell(
        Phrase("{count} 个元素会有变化。尚未导入。", "{count} elements would change. Nothing was imported."),
        count=len(found),
    )


@keywords.command()
@click.argument("file", type=PATH)
@click.option("--blank", is_flag=True, help="Only the headings, for a list of your own.")
@force_option
def export(file: Path, blank: bool, force: bool) -> None:
    """Write the library to a csv or xlsx FILE that `import` reads."""
    open_workspace().keywords.export(file, blank=blank, force=force)
    tell(Phrase("已写入 {file}。", "Wrote {file}."), file=file)


@keywords.command()
@click.argument("source", type=PATH)
@_replace_option
def build(source: Path, replace: bool) -> None:
    """Make elements from labelled passages.

    SOURCE is a table with the columns text and label, or a folder whose subfolders, else files, name the elements.
    """
    _report(open_workspace().keywords.build(source, replace=replace))


@keywords.command()
@click.argument("corpus", nargs=-1, required=True, type=PATH)
@click.option("--element", help="Only for this element.")
@click.option("-k", type=click.IntRange(1, 100), default=5, help="Of each kind, per element.  [default: 5]")
@click.option("--accept", is_flag=True, help="Add every proposal to the library.")
@output_options
def expand(
    corpus: tuple[Path, ...],
    element: str | None,
    k: int,
    accept: bool,
    format: str | None,
    output: Path | None,
) -> None:
    """Propose keywords and examples from folders, documents or jsonl(.gz) files."""
    from resourcekg import Proposal

    library = open_workspace().keywords
    with progress_bars() as progress:
        found = library.expand(*corpus, element=element, k=k, progress=progress)
    for message in found.unread:
        click.echo(message, err=True)
    columns = (
        Shown(_ELEMENT, "element"),
        Shown(Phrase("关键词", "Keyword"), "keyword"),
        Shown(Phrase("得分", "Score"), "score"),
        Shown(Phrase("例句或上下文", "Example or context"), lambda row: row["example"] or row["context"], 4),
        Shown(Phrase("出处", "Source"), "source", ratio=1),
    )
    show(found.proposals, field_names(Proposal), columns, format, output)
    if accept and found.proposals:
        _report(library.accept(found.proposals))
    else:
        tell(_PROPOSED if found.proposals else _NO_PROPOSALS, count=len(found.proposals))


@keywords.command()
def reset() -> None:
    """Go back to the shipped library. Yours is kept as a dated copy."""
    if copy := open_workspace().keywords.reset():
        tell(_KEPT, copy=copy)
    tell(_SHIPPED)


def _report(change: "Change") -> None:
    for message in change.unread:
        click.echo(message, err=True)
    tell(_CHANGED, **change._asdict())
    if change.copy:
        tell(_KEPT, copy=change.copy)


def _term(english: str) -> str:
    return Phrase(_TERMS.get(english, english), english).say(language())


def _entries(element: "Element") -> Iterator[Row]:
    words: dict[tuple[str, float], list[str]] = {}
    for keyword in element.keywords:
        words.setdefault(("cue" if keyword.classical else "keyword", keyword.weight), []).append(keyword.word)
    description = Phrase(element.description, element.description_en or element.description)
    entries = (
        ("description", None, description.say(language()), ""),
        ("method", None, element.method_in(language()), ""),
        *((kind, weight, "、".join(listed), "") for (kind, weight), listed in words.items()),
        ("exclude", None, "、".join(element.exclude), ""),
        *((example.register, None, example.text, example.source) for example in element.examples),
    )
    return ({"kind": k, "weight": w, "text": text, "source": s} for k, w, text, s in entries if text)
