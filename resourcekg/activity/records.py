"""The other tables of a class: resources, relations, friends and students."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from resourcekg.activity.event_table import RESOURCE
from resourcekg.activity.exports import Source
from resourcekg.activity.kinds import only_of_kind, unrecognised
from resourcekg.activity.people import DETAILS, FRIEND, STUDENT
from resourcekg.activity.roster import refuse_namesakes
from resourcekg.activity.student_column import StudentColumn
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.tables import Column, Table
from resourcekg.tables.sheets import SPLIT_IT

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
    "friends": (STUDENT, FRIEND),
    "students": (STUDENT, *DETAILS),
}


def read_records(kind: str, source: Source) -> list[list[str]]:
    """Return the rows of a table of this kind, with cells in the order of `COLUMNS[kind]`."""
    columns = COLUMNS[kind]
    tables = only_of_kind(kind, source, columns).tables(columns)
    if not tables:
        raise unrecognised(kind, source, columns)
    records = list(islice((row for table in tables for row in _rows(kind, table)), MAX_RECORDS + 1))
    if len(records) > MAX_RECORDS:
        cause = Phrase(f"表格超过 {MAX_RECORDS:,} 行。", f"the table has over {MAX_RECORDS:,} rows.")
        raise ResourceKGError(source.path, cause, SPLIT_IT)
    if kind == "students":
        refuse_namesakes(source.path, (record[0] for record in records))
    return records


def _rows(kind: str, table: Table) -> Iterator[list[str]]:
    people = {
        at: StudentColumn(table, column.name)
        for at, column in enumerate(COLUMNS[kind])
        if column in (STUDENT, FRIEND)
    }
    year = next((at for at, column in enumerate(COLUMNS[kind]) if column.name == "year"), None)
    for line, cells in table.rows:
        for at, column in people.items():
            cells[at] = column.read(line, cells[at])
            if not cells[at]:
                break
        else:
            if year is not None:
                cells[year] = cells[year].removesuffix(".0")
            yield cells
