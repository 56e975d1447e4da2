"""The other tables of a class: resources, relations, friends and students."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from resourcekg.activity.entries import Source
from resourcekg.activity.event_table import RESOURCE
from resourcekg.activity.people import STUDENT, students_under
from resourcekg.errors import ResourceKGError
from resourcekg.tables import Column, Table
from resourcekg.tables.reading import choose_headings, find_tables, no_header

MAX_RECORDS = 2_000_000
COLUMNS = {
    "resources": (
        replace(
            RESOURCE, headings=("resource id", "资源编号", "资源id", "资源", "id", "编号", *RESOURCE.headings)
        ),
        Column("title", ("标题", "名称", "资源名称", "资源标题", "name"), required=True),
        Column("text", ("description", "简介", "描述", "内容", "正文")),
        Column("url", ("link", "链接", "网址")),
        Column("type", ("类型", "资源类型")),
    ),
    "relations": (
        Column("head", ("头实体",), required=True),
        Column("relation", ("关系",), required=True),
        Column("tail", ("尾实体",), required=True),
    ),
    "friends": (
        STUDENT,
        Column("friend", ("friend id", "好友学号", "好友", "朋友", "好友姓名"), required=True),
    ),
    "students": (
        STUDENT,
        Column("major", ("专业",)),
        Column("year", ("年级",)),
        Column("interests", ("兴趣", "兴趣爱好")),
    ),
}


def required_tables(source: Source, columns: Sequence[Column]) -> list[Table]:
    columns = choose_headings(columns, source.columns)
    if tables := find_tables(source.sheets, columns):
        return tables
    raise no_header(source.path, source.sheets, columns, "Name them with --column FIELD=HEADING.")


def read_records(kind: str, source: Source) -> list[list[str]]:
    """The rows of a table of this kind, with cells in the order of `COLUMNS[kind]`."""
    tables = required_tables(source, COLUMNS[kind])
    records = list(islice((row for table in tables for row in _records(kind, table)), MAX_RECORDS + 1))
    if len(records) > MAX_RECORDS:
        raise ResourceKGError(f"{source.path}: the table has over {MAX_RECORDS:,} rows. Split it.")
    return records


def _records(kind: str, table: Table) -> Iterator[list[str]]:
    readers = [
        students_under(table.headings[column.name]) if column.name in ("student", "friend") else str
        for column in COLUMNS[kind]
    ]
    for _, cells in table.rows:
        yield [read(cell) for read, cell in zip(readers, cells, strict=True)]
