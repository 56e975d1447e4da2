"""The other tables of a class: resources, relations, friends and students."""

from pathlib import Path

from resourcekg.activity.event_table import RESOURCE, STUDENT
from resourcekg.tables import Column, read_table

COLUMNS = {
    "resources": (
        RESOURCE,
        Column("title", ("标题", "名称"), required=True),
        Column("text", ("description", "简介", "描述")),
        Column("url", ("link", "链接", "网址")),
        Column("type", ("类型",)),
    ),
    "relations": (
        Column("head", ("头实体",), required=True),
        Column("relation", ("关系",), required=True),
        Column("tail", ("尾实体",), required=True),
    ),
    "friends": (STUDENT, Column("friend", ("好友",), required=True)),
    "students": (
        STUDENT,
        Column("major", ("专业",)),
        Column("year", ("年级",)),
        Column("interests", ("兴趣",)),
    ),
}


def read_records(kind: str, path: Path) -> list[list[str]]:
    """The rows of a table of this kind, with cells in the order of `COLUMNS[kind]`."""
    return [cells for _, cells in read_table(path, COLUMNS[kind]).rows]
