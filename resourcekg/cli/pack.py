"""`resourcekg pack`"""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from resourcekg.cli.output import Shown, field_names, output_options, show
from resourcekg.cli.session import (
    PATH,
    course_option,
    force_option,
    language,
    open_workspace,
    progress_bars,
    tell,
)
from resourcekg.language import Phrase
from resourcekg.packs.summary import PARTS

if TYPE_CHECKING:
    from resourcekg import LeftOut, PackContents

_SUMMARY = Phrase(
    "“{course}”：{chapters} 章，{resources} 项资源（{megabytes:.1f} MB），已确认 {confirmed} 条，已否决 {rejected} 条。",
    "{course}: {chapters} chapters, {resources} resources ({megabytes:.1f} MB), "
    "{confirmed} entries confirmed and {rejected} rejected.",
)
_CREDIT = Phrase("署名：{text}", "Credit: {text}")
_EARLIER = Phrase("部分内容来自：{text}", "In part from: {text}")
_TERMS = Phrase("使用条件：{text}", "Terms: {text}")
_CASES = Phrase("自编案例：{text}", "Own cases: {text}")
_ELEMENTS = Phrase("自定或改过的思政元素：{text}", "Own or changed elements: {text}")
_WITH_NOTES = Phrase(
    "文件含有备注、隐藏内容和批注。", "The files have their notes, hidden parts and comments."
)
_UNSIGNED = Phrase(
    "尚未署名，可用 --credit 写上姓名和学校。", "It has no credit; --credit gives a name and school."
)
_WRITTEN = Phrase("已写入 {path}。", "Wrote {path}.")
_LEFT_OUT = Phrase("注意：{reason}", "Note: {reason}")
_ADDED = Phrase(
    "已导入课程“{course}”：新增资源 {material} 项、章节 {outline} 个、条目 {entries} 条、案例 {cases} 个、"
    "思政元素 {elements} 个。导入的资源尚未向学生开放。",
    "Imported into {course}: {material} resources, {outline} chapters, {entries} entries, {cases} cases "
    "and {elements} elements are new. None of it is shared with students yet.",
)
_NOTHING_NEW = Phrase("课程“{course}”没有新增内容。", "Nothing is new in {course}.")
_UNSHARED = Phrase(
    "其中有尚未向学生开放的资源。发布前请确认没有教案、答案等；可用 --resource 挑选。",
    "It holds resources that are not shared. Look for lesson plans and answers before posting; --resource picks.",
)
_PART_NAMES = {
    "course": Phrase("课程", "course"),
    "credit": Phrase("更早的来源", "earlier source"),
    "material": Phrase("资源", "resource"),
    "outline": Phrase("章节", "chapter"),
    "concepts": Phrase("知识点修改", "concept"),
    "entries": Phrase("条目", "entry"),
    "cases": Phrase("案例", "case"),
    "elements": Phrase("思政元素", "element"),
}

_chapters = click.option(
    "--chapter", "chapters", type=int, multiple=True, metavar="N", help="Only this chapter; may be repeated."
)
_resources = click.option(
    "--resource", "resources", multiple=True, metavar="PATH", help="Take this resource; may be repeated."
)
_parts = click.option(
    "--part", "parts", type=click.Choice(PARTS), multiple=True, help="Only this part; may be repeated."
)


@click.group()
def pack() -> None:
    """Pass a course to another teacher, or a chapter's reading to students."""


@pack.command()
@click.option("--output", type=PATH, required=True, metavar="FILE", help="Such as 线性代数.kgpack.")
@course_option
@_chapters
@_resources
@_parts
@click.option("--credit", default="", help="Who made it: a name and a school.")
@click.option("--terms", default="", help="How it may be used.  [default: for teaching, with credit]")
@click.option("--notes", is_flag=True, help="With speaker notes, hidden slides and comments.")
@force_option
def export(output: Path, **choices: Any) -> None:
    """Write a course, or some of it, as one file."""
    with progress_bars() as progress:
        exported = open_workspace().packs.export(output, progress=progress, **choices)
    _describe(exported.contents)
    _list(exported.left_out)
    if not exported.contents.credit:
        tell(_UNSIGNED)
    tell(_WRITTEN, path=output)


@pack.command("show")
@click.argument("file", type=PATH)
@output_options
def show_pack(file: Path, format: str | None, output: Path | None) -> None:
    """Show what is inside a pack, without importing it."""
    _show(open_workspace().packs.preview(file), format, output)


@pack.command("import")
@click.argument("file", type=PATH)
@click.option("--course", help="Add to this course, or make it.  [default: a new one, named by the pack]")
@_chapters
@_parts
def import_pack(file: Path, **choices: Any) -> None:
    """Make a pack a course, or add parts of it to one."""
    packs = open_workspace().packs
    _show(packs.preview(file), None, None)
    with progress_bars() as progress:
        imported = packs.import_pack(file, progress=progress, **choices)
    _list(imported.left_out)
    for problem in imported.problems:
        tell(_LEFT_OUT, reason=problem)
    tell(_ADDED if any(imported.added.values()) else _NOTHING_NEW, course=imported.course, **imported.added)


@pack.command()
@course_option
@output_options
def sources(course: str | None, format: str | None, output: Path | None) -> None:
    """List where each imported part came from."""
    from resourcekg import PartSource

    columns = (
        Shown(Phrase("课程", "Course"), "course"),
        Shown(Phrase("类别", "Part"), lambda row: _PART_NAMES[row["part"]].say(language())),
        Shown(Phrase("内容", "Name"), "name", ratio=2),
        Shown(Phrase("课程包", "Pack"), "file", ratio=1),
        Shown(Phrase("署名", "Credit"), "credit", ratio=1),
        Shown(Phrase("使用条件", "Terms"), "terms", ratio=1),
    )
    show(open_workspace().packs.sources(course=course), field_names(PartSource), columns, format, output)


@pack.command("reading-list")
@click.option("--chapter", type=int, required=True, metavar="N", help="Its position in the outline.")
@click.option("--output", type=PATH, required=True, metavar="PATH", help="A .zip file or a new folder.")
@course_option
@_resources
@force_option
def reading_list(chapter: int, output: Path, **choices: Any) -> None:
    """Write a chapter's reading list and its files, to post on the school's platform."""
    written = open_workspace().packs.reading_list(output, chapter, **choices)
    click.echo("\n".join(written.files))
    _list(written.left_out)
    if written.has_unshared:
        tell(_UNSHARED)
    tell(_WRITTEN, path=output)


def _show(contents: "PackContents", format: str | None, output: Path | None) -> None:
    from resourcekg import PackChapter

    columns = (
        Shown(Phrase("序号", "No."), "number"),
        Shown(Phrase("章节", "Chapter"), "title", ratio=2),
        Shown(Phrase("资源", "Resources"), "resources", ratio=3),
        Shown(Phrase("已确认", "Confirmed"), "confirmed"),
        Shown(Phrase("已否决", "Rejected"), "rejected"),
    )
    _describe(contents)
    show(contents.chapters, field_names(PackChapter), columns, format, output)


def _describe(contents: "PackContents") -> None:
    tell(
        _SUMMARY,
        course=contents.course,
        chapters=len(contents.chapters),
        resources=len(contents.resources),
        megabytes=contents.size / 2**20,
        confirmed=contents.confirmed,
        rejected=contents.rejected,
    )
    comma = Phrase("、", ", ").say(language())
    lines = [
        (_CREDIT, contents.credit),
        *((_EARLIER, credit) for credit in contents.earlier_credits),
        (_TERMS, contents.terms),
        (_CASES, comma.join(contents.cases)),
        (_ELEMENTS, comma.join(contents.elements)),
    ]
    for phrase, text in lines:
        if text:
            tell(phrase, text=text)
    if contents.has_notes:
        tell(_WITH_NOTES)


def _list(left_out: Iterable["LeftOut"]) -> None:
    by_reason = defaultdict(list)
    for each in left_out:
        by_reason[each.reason].append(each.name)
    for reason, names in by_reason.items():
        tell(_LEFT_OUT, reason=reason)
        for name in names:
            click.echo(f"  {name}", err=True)
