"""The civic matrix: for each chapter, the elements that it carries and the evidence for them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from resourcekg.errors import ResourceKGError
from resourcekg.language import STATUSES, Language, Phrase

HEADINGS = {
    "course": Phrase("课程", "Course"),
    "chapter": Phrase("章节", "Chapter"),
    "point": Phrase("知识点", "Knowledge points"),
    "element": Phrase("思政元素", "Civic element"),
    "group": Phrase("所属维度", "Group"),
    "passage": Phrase("原文依据", "Passage"),
    "where": Phrase("出处", "Where"),
    "method": Phrase("建议教学方法", "Suggested method"),
}
WIDTHS = {
    "course": 9,
    "chapter": 10,
    "point": 11,
    "element": 14,
    "group": 10,
    "passage": 27,
    "where": 14,
    "method": 26,
}
TITLE = Phrase("课程思政教学设计表", "Civic matrix")
LEGEND = Phrase(
    "已确认：教师审阅后确认。教师已注明：课程材料中原有的思政设计。建议：工具找出，尚待审阅。",
    "Confirmed: accepted by the teacher. Declared: already stated in the course's files. Suggested: not yet reviewed.",
)
NOTHING = Phrase("暂无合适的思政元素", "Nothing suitable")
_LABELLED = Phrase("{element}（{status}）", "{element} ({status})")
_QUOTED = Phrase("{element}：“{passage}”（{where}）", "{element}: “{passage}” ({where})")
_STANDING = ("confirmed", "declared", "suggested")


@dataclass(frozen=True)
class Entry:
    elements: tuple[str, ...]
    """Ids. A declaration may name several, or none that the library knows."""
    name: str
    group: str
    status: str
    passage: str
    where: str
    method: str
    score: float = 0.0

    def label(self, language: Language) -> str:
        status = STATUSES[self.status].say(language)
        return _LABELLED.say(language, element=self.name, status=status) if self.name else status

    def in_one_line(self, language: Language) -> str:
        return _QUOTED.say(language, element=self.label(language), passage=self.passage, where=self.where)


@dataclass(frozen=True)
class MatrixRow:
    course: str
    chapter: str
    points: tuple[str, ...]
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Sheet:
    """The matrix as text, ready for any format. A cell's lines are its entries."""

    title: str
    fields: list[str]
    headings: list[str]
    rows: list[list[str]]
    legend: str


def chosen(entries: Iterable[Entry], most: int) -> tuple[Entry, ...]:
    """All that the teacher has confirmed or declared, then the best suggestions up to `most` entries."""
    kept: list[Entry] = []
    for entry in sorted(
        entries, key=lambda entry: (_STANDING.index(entry.status), _is_bare(entry), -entry.score)
    ):
        named = {element for earlier in kept for element in earlier.elements}
        is_new = len(kept) < most and named.isdisjoint(entry.elements)
        if entry not in kept and (entry.status != "suggested" or is_new):
            kept.append(entry)
    return tuple(kept)


def as_sheet(rows: Sequence[MatrixRow], headings: Mapping[str, str], language: Language) -> Sheet:
    """`headings` renames columns by field; an empty heading leaves its column out."""
    if unknown := headings.keys() - HEADINGS.keys():
        raise ResourceKGError(
            f"{min(unknown)}: the matrix has no such column. Use one of {', '.join(HEADINGS)}."
        )
    courses = list(dict.fromkeys(row.course for row in rows))
    named = {field: heading.say(language) for field, heading in HEADINGS.items()}
    named = named | ({} if len(courses) > 1 else {"course": ""}) | dict(headings)
    fields = [field for field in named if named[field]]
    if not fields:
        raise ResourceKGError("Every heading is empty, so no column is left. Keep at least one.")
    title = f"{courses[0]} {TITLE.say(language)}" if len(courses) == 1 else TITLE.say(language)
    cells = [[by_field[field] for field in fields] for by_field in (_cells(row, language) for row in rows)]
    return Sheet(title.strip(), fields, [named[field] for field in fields], cells, LEGEND.say(language))


def numbered(lines: Sequence[str]) -> str:
    """The numbers tie a row's cells together."""
    if len(lines) == 1:
        return lines[0]
    marks = (chr(0x2460 + at) if at < 20 else f"({at + 1})" for at in range(len(lines)))
    return "\n".join(f"{mark} {line}" for mark, line in zip(marks, lines, strict=True) if line)


def _is_bare(entry: Entry) -> bool:
    """A title or byline makes a poor quotation."""
    return not any(mark in entry.passage for mark in "，。；！？,.;")


def _cells(row: MatrixRow, language: Language) -> dict[str, str]:
    details = ("group", "passage", "where", "method")
    return {
        "course": row.course,
        "chapter": row.chapter,
        "point": Phrase("、", ", ").say(language).join(row.points),
        "element": numbered([entry.label(language) for entry in row.entries]) or NOTHING.say(language),
        **{field: numbered([getattr(entry, field) for entry in row.entries]) for field in details},
    }
