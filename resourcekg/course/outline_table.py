"""The outline as a table that the teacher edits: a row for each chapter and resource."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from resourcekg.course.labels import numbered_label
from resourcekg.course.model import Chapter, Section, Text
from resourcekg.course.outline import Lines, bounded, title_likeness
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.tables import Column, Table, as_typed, read_table
from resourcekg.tables.reading import find_tables
from resourcekg.tables.sheets import Sheet, TextFile

FIELDS = ("course", "number", "chapter", "resource", "points", "start", "end")
_COLUMNS = (
    Column("course", ("课程", "课程名称"), fills_down=True),
    Column("number", ("序号", "顺序", "章序")),
    Column("chapter", ("章节", "章", "章节名称"), required=True, may_be_empty=True),
    Column("resource", ("资源", "文件"), required=True, may_be_empty=True),
    Column("points", ("知识点", "knowledge points")),
    Column("start", ("起始标题",)),
    Column("end", ("结束标题",)),
)
_NUMBER = re.compile(r"\d{1,6}(?:\.\d{1,6})?")
POINT_SEPARATOR = re.compile("[、;；,，\n]")
_EXPORT_AGAIN = Phrase("请重新导出章节表，再作修改。", "Export the outline again and edit that.")
_ALIKE = 0.5


@dataclass(frozen=True)
class OutlineRow:
    course: str
    number: int
    chapter: str
    resource: str
    points: tuple[str, ...]
    start: str = ""
    """The heading at which the chapter begins inside a long file."""
    end: str = ""
    """The heading at which it ends, where no other chapter begins there."""

    def cells(self) -> list[str | int]:
        return [
            self.course,
            self.number,
            self.chapter,
            self.resource,
            "、".join(self.points),
            self.start,
            self.end,
        ]


@dataclass(frozen=True)
class TypedRow:
    """A row as the teacher saved it, with a blank number or title filled in from the row above."""

    line: int
    number: float
    chapter: str
    resource: str
    points: str
    start: str
    end: str


class Placed(NamedTuple):
    """A section of the current outline, with its chapter's cells as they were exported."""

    section: Section
    chapter: str
    points: str


class OutlineTable:
    def __init__(self, path: Path) -> None:
        is_json = path.suffix.lower() in (".json", ".jsonl")
        self._table = _json_table(path) if is_json else read_table(path, _COLUMNS)
        self.by_course: dict[str, list[TypedRow]] = defaultdict(list)
        for course, row in _typed_rows(self._table):
            self.by_course[course].append(row)
        if not self.by_course:
            raise ResourceKGError(
                path,
                Phrase("表头下面没有任何章节。", "there are no chapters under the header."),
                _EXPORT_AGAIN,
            )

    def courses(self, only: str | None) -> list[str]:
        """Return the courses that the table names, or the one that is asked for."""
        if only is not None and only not in self.by_course:
            raise ResourceKGError(
                self._table.path,
                Phrase(f"表中没有课程“{only}”的章节。", f"it has no chapters of the course {only}."),
                Phrase("请检查表中的课程名。", "Check the courses that it names."),
            )
        return list(self.by_course) if only is None else [only]

    def chapters(
        self,
        course: str,
        find: Callable[[str], Text | None],
        current: Sequence[Chapter],
        shown: Sequence[Sequence[str]],
    ) -> list[Chapter]:
        """Return one course's chapters. `find` gives a resource by name, and `shown` each current chapter's points."""
        rows = self.by_course[course]
        texts = {row.line: self._text(row, find) for row in rows if row.resource}
        exported = {"、".join(points): chapter for chapter, points in zip(current, shown, strict=True)}
        placed: dict[int, list[Placed]] = defaultdict(list)
        for chapter, points in zip(current, shown, strict=True):
            for section in chapter.sections:
                placed[section.resource].append(Placed(section, chapter.title, "、".join(points)))
        groups = self._grouped(rows, current)
        sections = self._sections(rows, texts, placed)
        titles = {own[0].chapter for own in groups}
        chapters = [
            Chapter(
                own[0].chapter,
                tuple(sections[row.line] for row in own if row.line in sections),
                _points(own, exported, titles),
            )
            for own in groups
        ]
        return bounded(chapters, {text.resource: text for text in texts.values()})

    def _grouped(self, rows: Sequence[TypedRow], current: Sequence[Chapter]) -> list[list[TypedRow]]:
        """Return each chapter's rows. Neighbours that she has given one title are one chapter."""
        by_number: dict[float, list[TypedRow]] = defaultdict(list)
        for row in rows:
            by_number[row.number].append(row)
        uses = Counter(chapter.title for chapter in current)
        groups: list[list[TypedRow]] = []
        for _, own in sorted(by_number.items()):
            title = self._title(own)
            if groups and groups[-1][0].chapter == title and uses[title] < 2:
                groups[-1] += own
            else:
                groups.append(own)
        return groups

    def _text(self, row: TypedRow, find: Callable[[str], Text | None]) -> Text:
        if text := find(row.resource):
            return text
        raise self._table.bad_row(
            row.line,
            Phrase(f"这门课程中没有“{row.resource}”。", f"the course has no resource “{row.resource}”."),
            Phrase(
                "请填写它在课程文件夹中的路径；新文件需先评分。",
                "Give its path inside the course folder, and score a new file first.",
            ),
        )

    def _title(self, rows: Sequence[TypedRow]) -> str:
        for row in rows:
            if row.chapter != rows[0].chapter:
                raise self._table.bad_row(
                    row.line,
                    Phrase(
                        f"序号 {row.number:g} 有两个章节名：“{rows[0].chapter}”和“{row.chapter}”。",
                        f"number {row.number:g} has two titles, “{rows[0].chapter}” and “{row.chapter}”.",
                    ),
                    Phrase(
                        f"要合并，请把章节名改成一样；要拆分，请另给序号，如 {row.number + 0.5:g}。",
                        f"Give both one title to merge them, or one of them another number, such as {row.number + 0.5:g}.",
                    ),
                )
        return rows[0].chapter

    def _sections(
        self, rows: Sequence[TypedRow], texts: Mapping[int, Text], placed: Mapping[int, list[Placed]]
    ) -> dict[int, Section]:
        """Return each row's section by its line."""
        rows_of: dict[int, list[TypedRow]] = defaultdict(list)
        for row in rows:
            if row.resource:
                rows_of[texts[row.line].resource].append(row)
        has_starts = "start" in self._table.headings
        sections = {}
        for resource, own in rows_of.items():
            is_alone = len(own) == 1 and not own[0].start and not own[0].end
            if is_alone and (has_starts or len(placed[resource]) != 1):
                sections[own[0].line] = Section(resource)
            else:
                find = self._by_start if has_starts else self._by_title
                sections |= self._without_repeats(own, find(own, texts[own[0].line], placed[resource]))
        return sections

    def _by_start(self, rows: Sequence[TypedRow], text: Text, placed: Sequence[Placed]) -> dict[int, Section]:
        """A row without a start begins at the heading that is its title, or else at the top of the file."""
        lines = Lines(text)
        without_start = sum(not row.start for row in rows)
        found = {}
        for row in rows:
            alike = [each for each in placed if each.section.start == row.start]
            # The same heading may open several stretches.
            alike.sort(key=lambda each: each.chapter != row.chapter)
            known = alike[0].section if alike else None
            if row.start:
                section = Section(text.resource, self._place(row, row.start, lines, known), start=row.start)
            elif known and (without_start == 1 or alike[0].chapter == row.chapter):
                section = known
            else:
                section = _under_heading(row, text, lines) or Section(text.resource)
            if row.end:
                self._place(row, row.end, lines, None)
            found[row.line] = replace(section, end=row.end)
        return found

    def _by_title(self, rows: Sequence[TypedRow], text: Text, placed: Sequence[Placed]) -> dict[int, Section]:
        """In a table without the column `start`, a row is known by its other cells, the surest first."""
        lines = Lines(text)
        found: dict[int, Section] = {}

        def free() -> list[Placed]:
            taken = {section.first for section in found.values()}
            return [each for each in placed if each.section.first not in taken]

        def by_points(row: TypedRow) -> Section | None:
            alike = [each.section for each in free() if row.points and each.points == row.points]
            return alike[0] if len(alike) == 1 else None

        def by_same_title(row: TypedRow) -> Section | None:
            return next((each.section for each in free() if each.chapter == row.chapter), None)

        def by_heading(row: TypedRow) -> Section | None:
            new = _under_heading(row, text, lines)
            if new is None or any(section.first == new.first for section in found.values()):
                return None
            return next((each.section for each in placed if each.section.first == new.first), new)

        def by_like_title(row: TypedRow) -> Section | None:
            alike = [each.section for each in free() if title_likeness(each.chapter, row.chapter) > _ALIKE]
            return alike[0] if len(alike) == 1 else None

        # A title that she has put on several rows, to merge them, says least about each.
        uses = Counter(row.chapter for row in rows)
        single = [row for row in rows if uses[row.chapter] == 1]
        for find, tried in (
            (by_same_title, single),
            (by_heading, single),
            (by_points, rows),
            (by_same_title, rows),
            (by_like_title, single),
        ):
            for row in tried:
                if row.line not in found and (section := find(row)):
                    found[row.line] = section
        unknown = [row for row in rows if row.line not in found]
        left = [each.section for each in free()] if placed else [Section(text.resource)]
        if unknown and len(left) != len(unknown):
            left = self._in_their_gaps(rows, found, placed)
        return found | {row.line: section for row, section in zip(unknown, left, strict=False)}

    def _in_their_gaps(
        self, rows: Sequence[TypedRow], found: Mapping[int, Section], placed: Sequence[Placed]
    ) -> list[Section]:
        """Return, for each unknown row, the free stretch that follows that of the row above it."""
        order = [each.section for each in placed]
        taken = set(found.values())
        sections = []
        following = 0
        for row in rows:
            if row.line in found:
                if found[row.line] in order:
                    following = order.index(found[row.line]) + 1
                continue
            section = order[following] if following < len(order) else None
            if section is None or section in taken or not found:
                raise self._table.bad_row(
                    row.line,
                    Phrase(
                        f"无法确定“{row.chapter}”是“{row.resource}”的哪一部分。",
                        f"it is not clear which part of “{row.resource}” is “{row.chapter}”.",
                    ),
                    Phrase(
                        "请加上 start 列，填写各章在文件中的起始标题。",
                        "Add the column start, with the heading where each chapter begins.",
                    ),
                )
            taken.add(section)
            sections.append(section)
            following += 1
        return sections

    def _place(self, row: TypedRow, line: str, lines: Lines, known: Section | None) -> int:
        first = lines.find(line, known.first if known else None)
        if first is None:
            raise self._table.bad_row(
                row.line,
                Phrase(f"“{row.resource}”中没有“{line}”这一行。", f"“{row.resource}” has no line “{line}”."),
                Phrase("请从文件中完整复制一个标题。", "Copy a whole heading from the file."),
            )
        return first

    def _without_repeats(self, rows: Sequence[TypedRow], sections: dict[int, Section]) -> dict[int, Section]:
        holders: dict[int, TypedRow] = {}
        for row in rows:
            holder = holders.setdefault(sections[row.line].first, row)
            if holder.number != row.number:
                raise self._table.bad_row(
                    row.line,
                    Phrase(
                        f"“{row.resource}”的同一部分已在第 {holder.line} 行归入另一章。",
                        f"line {holder.line} already gives this part of “{row.resource}” to another chapter.",
                    ),
                    Phrase(
                        "请删去一行，或在 start 列填写本章在文件中的起始标题。",
                        "Delete one row, or put the heading where this chapter begins in the column start.",
                    ),
                )
        return {row.line: sections[row.line] for row in holders.values()}


def _json_table(path: Path) -> Table:
    """Return the rows that `outline show` wrote as JSON."""
    with TextFile(path).open() as file:
        text = file.read()
    is_array = text.lstrip().startswith("[")
    try:
        records = (
            json.loads(text) if is_array else [json.loads(line) for line in text.split("\n") if line.strip()]
        )
    except (ValueError, RecursionError):
        records = []
    if all(isinstance(record, dict) for record in records):
        header = list(dict.fromkeys(field for record in records for field in record))
        cells = [header, *([_as_cell(record.get(field)) for field in header] for record in records)]
        rows = list(enumerate(cells, 1 if is_array else 0))
        if tables := find_tables([Sheet(path, "", lambda **_: iter(rows))], _COLUMNS):
            return tables[0]
    cause = Phrase("这不是有效的 JSON 章节表。", "this is not an outline in valid JSON.")
    raise ResourceKGError(path, cause, _EXPORT_AGAIN)


def _as_cell(value: object) -> str:
    if isinstance(value, list):
        return "、".join(map(str, value))
    return "" if value is None else str(value)


def _under_heading(row: TypedRow, text: Text, lines: Lines) -> Section | None:
    first = lines.find(row.chapter)
    return None if first is None else Section(text.resource, first, start=row.chapter)


def _typed_rows(table: Table) -> Iterator[tuple[str, TypedRow]]:
    above: dict[str, TypedRow] = {}
    numbers: dict[tuple[str, str], float] = {}
    for line, cells in table.rows:
        course, typed, chapter, resource, points, start, end = map(as_typed, cells)
        previous = above.get(course)
        number = _number(table, line, typed) if typed else None
        if not chapter and previous and number in (None, previous.number):
            chapter = previous.chapter
        if not chapter:
            raise table.bad_row(
                line,
                Phrase("没有章节名。", "no chapter."),
                Phrase("请补上，或删去这一行。", "Fill it in or delete the row."),
            )
        if number is None:
            # A new title without a number is a chapter right after the one above it.
            number = numbers.get((course, chapter), previous.number + 1e-9 if previous else 0)
        numbers[course, chapter] = number
        above[course] = TypedRow(line, number, chapter, resource, points, start, end)
        yield course, above[course]


def _number(table: Table, line: int, typed: str) -> float:
    plain = unicodedata.normalize("NFKC", typed)
    label = numbered_label(plain) or numbered_label(f"第{plain}章") or ""
    found = _NUMBER.fullmatch(plain.rstrip(".、")) or _NUMBER.search(label)
    if not found:
        raise table.bad_row(
            line,
            Phrase(f"序号“{typed[:40]}”不是数字。", f"the number “{typed[:40]}” is not a number."),
            Phrase("请写成 3 或 3.5 这样的形式。", "Write it as 3 or 3.5."),
        )
    return float(found[0])


def _points(
    rows: Sequence[TypedRow], exported: Mapping[str, Chapter], titles: Collection[str]
) -> tuple[str, ...]:
    """Return a chapter's given points. Cells that she has left as they were go on following her files."""
    cells = [row.points for row in rows if row.points]
    changed = [cell for cell in cells if cell not in exported]
    if changed:
        points = [point.strip() for cell in changed for point in POINT_SEPARATOR.split(cell)]
    else:
        sources = [exported[cell] for cell in cells]
        # A moved file's row still shows the points of a chapter that goes on without it.
        own = [each for each in sources if each.title == rows[0].chapter or each.title not in titles]
        points = [point for each in own or sources for point in each.points]
    return tuple(dict.fromkeys(filter(None, points)))
