"""`resourcekg entries` and `review`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from resourcekg.cli.output import Row, Shown, field_names, output_options, show
from resourcekg.cli.session import course_option, language, misuse, open_workspace, options, tell
from resourcekg.language import STATUSES, Phrase
from resourcekg.text.quoting import excerpt

if TYPE_CHECKING:
    from resourcekg import Decision

_FIELDS = (
    *("entry", "course", "number", "chapter", "element", "status", "origin", "resource", "passage", "where"),
    *(
        "case",
        "source",
        "point",
        "goal",
        "method",
        "assessment",
        "name",
        "score",
        "note",
        "confidence",
        "question",
    ),
)
_DECIDED = Phrase(
    "{status}：{title} — {element}（条目 {entry}）。依据：{passage}",
    "{status}: {title} — {element} (entry {entry}). Passage: {passage}",
)
_BACK_IN_REVIEW = Phrase(
    "有 {count} 条已确认的条目因原文改动而需要重新审阅，详见 resourcekg entries --all。",
    "{count} confirmed entries are back in review, since their text has changed; see resourcekg entries --all.",
)
_ONE_OR_THE_OTHER = Phrase(
    "请用 --entry 指定条目，或同时给出资源和思政元素，二者选一。",
    "Give either --entry, or a resource and an element.",
)
_HOW_TO_ADD = Phrase(
    "请写成 `review add 资源 元素`，或 `review add --chapter 序号 元素 --text 内容`（或 --case 案例）。",
    "Write `review add RESOURCE ELEMENT`, or `review add --chapter N ELEMENT --text TEXT` (or --case ID).",
)

choice_options = options(
    click.option(
        "--most",
        type=click.IntRange(min=0),
        help="Suggest up to so many entries a row.  [default: 3; in a form 2]",
    ),
    click.option(
        "--confirmed-only",
        "--confirmed",
        "confirmed_only",
        is_flag=True,
        help="Only the entries that you have confirmed.",
    ),
)
_which_entries = options(
    click.argument("resource", default=""),
    click.argument("element", default=""),
    click.option(
        "--entry",
        "ids",
        metavar="ID",
        multiple=True,
        help="One entry, as `entries` lists it. May be repeated.",
    ),
)


@click.command()
@click.option("--all", "everything", is_flag=True, help="Also the spare and the rejected ones.")
@choice_options
@course_option
@output_options
def entries(
    everything: bool,
    most: int | None,
    confirmed_only: bool,
    course: str | None,
    format: str | None,
    output: Path | None,
) -> None:
    """List what `matrix` would print, an entry a row."""
    workspace = open_workspace()
    listed = workspace.hand_in.entries(
        course=course, most=3 if most is None else most, confirmed_only=confirmed_only, all=everything
    )
    columns = [
        Shown(Phrase("条目", "Entry"), "entry"),
        Shown(Phrase("章节", "Chapter"), "chapter", ratio=2),
        Shown(Phrase("思政元素", "Element"), "name", ratio=2),
        Shown(Phrase("状态", "Status"), _status),
        Shown(Phrase("依据", "Passage"), _with_note, ratio=6),
        Shown(Phrase("出处", "Where"), "where", ratio=2),
    ]
    if len({entry.course for entry in listed}) > 1:
        columns.insert(1, Shown(Phrase("课程", "Course"), "course", ratio=1))
    show(listed, _FIELDS, columns, format, output)
    if not everything:
        tell_of_lapses(course)


@click.group()
def review() -> None:
    """Decide on entries. The next `score` learns from it.

    RESOURCE ELEMENT stands for all such entries.
    """


@review.command()
@_which_entries
def accept(resource: str, element: str, ids: tuple[str, ...]) -> None:
    """Confirm an entry."""
    for entry in _meant(resource, element, ids):
        _report(open_workspace().review.accept(resource, element, entry=entry))


@review.command()
@_which_entries
def reject(resource: str, element: str, ids: tuple[str, ...]) -> None:
    """Take an entry out of the table."""
    for entry in _meant(resource, element, ids):
        _report(open_workspace().review.reject(resource, element, entry=entry))


@review.command()
@click.option("--entry", required=True, metavar="ID", help="As `entries` lists it.")
@click.option("--text", default="", help="Your words, in place of the quotation.")
@click.option("--element", default="", help="Another element.")
@click.option("--point", default="", help="The knowledge point where it enters.")
@click.option("--goal", default="", help="What students are to take from it.")
@click.option("--method", default="", help="How you teach it.")
@click.option("--assessment", default="", help="How you assess it.")
def edit(entry: str, **wording: str) -> None:
    """Reword an entry, which confirms it."""
    _report(open_workspace().review.edit(entry, **wording))


@review.command()
@click.argument("names", nargs=-1, metavar="[RESOURCE] ELEMENT")
@click.option(
    "--passage", default="", help="A few words of the passage that carries it.  [default: the best]"
)
@click.option(
    "--chapter", type=int, metavar="N", help="Write an entry of your own for the chapter with this number."
)
@click.option("--text", default="", help="Its words.")
@click.option("--case", default="", metavar="ID", help="Or a case of the casebook; ELEMENT is then optional.")
@click.option("--course", help="The chapter's course, if there are several.")
def add(
    names: tuple[str, ...], passage: str, chapter: int | None, text: str, case: str, course: str | None
) -> None:
    """Confirm an element that was not suggested, or write an entry of your own."""
    if case:
        if chapter is None or names[1:] or text or passage:
            raise misuse(_HOW_TO_ADD)
        _report(open_workspace().review.add_case(chapter, case, *names, course=course))
    elif chapter is not None and len(names) == 1 and not passage:
        _report(open_workspace().review.write(chapter, names[0], text, course=course))
    elif chapter is None and len(names) == 2 and not text:
        _report(open_workspace().review.add(names[0], names[1], passage, course=course))
    else:
        raise misuse(_HOW_TO_ADD)


@review.command()
@click.option("--entry", required=True, metavar="ID", help="The entry that goes.")
@click.option("--spare", default="", metavar="ID", help="A spare entry, as `entries --all` lists it.")
@click.option("--case", default="", metavar="ID", help="Or a case of the casebook.")
@click.option("--resource", default="", help="Or a passage of this resource.")
@click.option("--passage", "quotation", default="", help="A few words of it.  [default: the best]")
@click.option("--element", default="", help="The element of the case or passage, if it is another.")
def swap(entry: str, spare: str, case: str, resource: str, quotation: str, element: str) -> None:
    """Reject an entry and confirm another in its place."""
    decision = open_workspace().review.swap(
        entry, spare=spare, case=case, resource=resource, quotation=quotation, element=element
    )
    _report(decision)


@review.command()
@click.argument("element")
@click.argument("words", default="")
@click.option("--chapter", type=int, required=True, metavar="N", help="The chapter's number.")
@course_option
@output_options
def search(
    element: str, words: str, chapter: int, course: str | None, format: str | None, output: Path | None
) -> None:
    """List a chapter's passages that hold the words, or else its best for the element."""
    columns = (
        Shown(Phrase("资源", "Resource"), "resource", ratio=1),
        Shown(Phrase("原文", "Passage"), "passage", ratio=3),
        Shown(Phrase("出处", "Where"), "where", ratio=1),
    )
    found = open_workspace().review.table(course).passages(chapter, element, words)
    show(found, ("resource", "passage", "where"), columns, format, output)


@review.command()
@_which_entries
def undo(resource: str, element: str, ids: tuple[str, ...]) -> None:
    """Take a decision back, with its rewording."""
    for entry in _meant(resource, element, ids):
        open_workspace().review.undo(resource, element, entry=entry)


@review.command("list")
@course_option
@output_options
def list_decisions(course: str | None, format: str | None, output: Path | None) -> None:
    """List the decisions."""
    from resourcekg import Decision

    columns = (
        Shown(Phrase("条目", "Entry"), "entry"),
        Shown(Phrase("资源", "Resource"), "resource", ratio=1),
        Shown(Phrase("思政元素", "Element"), "element"),
        Shown(Phrase("状态", "Status"), _status),
        Shown(
            Phrase("原文", "Passage"),
            lambda row: _with_note({**row, "passage": excerpt(row["passage"], (), 60)}),
            ratio=2,
        ),
    )
    show(open_workspace().review.decisions(course=course), field_names(Decision), columns, format, output)


def tell_of_lapses(course: str | None) -> None:
    if lapsed := open_workspace().review.lapsed(course=course):
        tell(_BACK_IN_REVIEW, count=len(lapsed))


def _meant(resource: str, element: str, ids: tuple[str, ...]) -> tuple[str | None, ...]:
    if ids and not resource:
        return ids
    if element and not ids:
        return (None,)
    raise misuse(_ONE_OR_THE_OTHER)


def _status(row: Row) -> str:
    return STATUSES[row["status"]].say(language())


def _with_note(row: Row) -> str:
    return f"{row['passage']}\n{row['note']}".strip()


def _report(decision: "Decision") -> None:
    names = {element.id: element.name_in(language()) for element in open_workspace().library.elements}
    tell(
        _DECIDED,
        status=STATUSES[decision.status].say(language()),
        title=decision.title,
        element=names.get(decision.element, decision.element),
        entry=decision.entry,
        passage=excerpt(decision.passage, (), 40),
    )
