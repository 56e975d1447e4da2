"""The knowledge-point workbook that teaching platforms exchange."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from resourcekg.activity.entries import Source
from resourcekg.activity.records import required_tables
from resourcekg.tables import Column, as_typed, write_table

_LEVELS = [f"{numeral}级知识点" for numeral in "一二三四五六七"]
_DETAILS = {
    "before": ("前置知识点", "prerequisites"),
    "after": ("后置知识点",),
    "related": ("关联知识点",),
    "description": ("知识点说明", "知识点描述", "说明"),
    "elements": ("思政元素", "课程思政元素"),
}
_COLUMNS = (
    *(
        Column(f"level{n}", (level,), required=n == 1, may_be_empty=True)
        for n, level in enumerate(_LEVELS, 1)
    ),
    *(Column(name, headings) for name, headings in _DETAILS.items()),
)
_INSTRUCTIONS = (
    "填写说明：每行一个知识点，写在所属层级的列中，上级为其上方最近的高一级知识点；"
    "多个前置、后置或关联知识点用英文分号分隔。"
)

Trail = tuple[str, ...]


class Details(NamedTuple):
    """Cells as they were typed."""

    before: str = ""
    after: str = ""
    related: str = ""
    description: str = ""
    elements: str = ""


def listed(cell: str, separators: str = "") -> list[str]:
    return [name.strip() for name in re.split(f"[;；\n{separators}]", cell) if name.strip()]


def read_points(source: Source) -> dict[Trail, Details]:
    """A row may spell out a point's ancestors or leave them to the rows above."""
    points: dict[Trail, Details] = {}
    for table in required_tables(source, _COLUMNS):
        trail: Trail = ()
        for line, cells in table.rows:
            cells = cells if table.sheet.name else list(map(as_typed, cells))
            named = [(level, name) for level, name in enumerate(cells[: len(_LEVELS)]) if name]
            if not named and any(cells):
                raise table.bad_row(line, "no knowledge point. Fill one in or delete the row.")
            for level, name in named:
                if level > len(trail):
                    raise table.bad_row(line, f"“{name}” has no {_LEVELS[level - 1]} above it. Add one.")
                if trail[level : level + 1] != (name,) or level == named[-1][0]:
                    trail = (*trail[:level], name)
                points.setdefault(trail[: level + 1], Details())
            if named:
                pairs = zip(points[trail], cells[len(_LEVELS) :], strict=True)
                points[trail] = Details(*(";".join(dict.fromkeys(filter(None, pair))) for pair in pairs))
    return points


def write_points(path: Path, points: Mapping[Trail, Details]) -> None:
    """Each point after its parent, which must be among them."""
    place = {trail: at for at, trail in enumerate(points)}
    ordered = sorted(points, key=lambda trail: [place[trail[: n + 1]] for n in range(len(trail))])
    rows = (
        [*[""] * (len(trail) - 1), trail[-1], *[""] * (len(_LEVELS) - len(trail)), *points[trail]]
        for trail in ordered
    )
    write_table(path, [*_LEVELS, *(headings[0] for headings in _DETAILS.values())], rows, note=_INSTRUCTIONS)
