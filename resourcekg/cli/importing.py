"""`resourcekg import`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from resourcekg.cli.session import PATH, open_workspace, tell
from resourcekg.language import Phrase

if TYPE_CHECKING:
    from resourcekg.activity.times import DateOrder

_SUMMARY = Phrase(
    "读取 {rows} 行，新增或更新 {changed} 条；新学生 {new_students} 名，新资源 {new_resources} 项。",
    "Read {rows} rows, {changed} new or changed; {new_students} new students, {new_resources} new resources.",
)


@click.command("import")
@click.argument(
    "kind", type=click.Choice(["events", "resources", "relations", "friends", "students", "scores"])
)
@click.argument("file", type=PATH)
@click.option("--dates", type=click.Choice(["day-first", "month-first"]), help="How to read 7/09/2025.")
def import_table(kind: str, file: Path, dates: "DateOrder | None") -> None:
    """Import a table of activity, resources, relations, friends, students or quiz scores.

    \b
    events     student, resource; optional action, time, rating, count
    resources  resource, title; optional text, url, type
    relations  head, relation, tail
    friends    student, friend
    students   student; optional major, year, interests
    scores     student, resource or knowledge point, score; optional out_of, time
    """
    tell(_SUMMARY, **vars(open_workspace().import_table(kind, file, dates=dates)))
