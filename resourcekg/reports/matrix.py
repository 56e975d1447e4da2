"""The civic matrix as text, and as a Word, Excel or Markdown file."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from resourcekg.course.own_output import LEGEND, NOTHING, TITLE
from resourcekg.errors import ResourceKGError
from resourcekg.language import Language, Phrase
from resourcekg.matrix.rows import MatrixRow, numbered
from resourcekg.tables.writing import workbook_bytes
from resourcekg.text.escaping import markdown_text, xml_text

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
    "point": 13,
    "element": 13,
    "group": 9,
    "passage": 27,
    "where": 13,
    "method": 28,
}
HEADER_COLOUR = "EFE9DF"
_UNBROKEN_LINES = 8  # a taller row of a Word table may go on over the page
_POINTS_A_LINE = 16
_LINES_A_ROW = 24  # Excel allows 409 points
_LONGEST_CELL = 32_767


@dataclass(frozen=True)
class MatrixTable:
    """The matrix as text, ready for any format. A cell's lines are its entries."""

    title: str
    fields: list[str]
    headings: list[str]
    rows: list[list[str]]
    legend: str


def as_table(rows: Sequence[MatrixRow], headings: Mapping[str, str], language: Language) -> MatrixTable:
    """Return the rows as text. `headings` renames columns by field; an empty heading leaves its column out."""
    if unknown := headings.keys() - HEADINGS.keys():
        raise ResourceKGError(
            min(unknown),
            Phrase("思政表没有这一列。", "the matrix has no such column."),
            Phrase(f"可用的有：{'、'.join(HEADINGS)}。", f"Use one of {', '.join(HEADINGS)}."),
        )
    courses = list(dict.fromkeys(row.course for row in rows))
    named = {field: heading.say(language) for field, heading in HEADINGS.items()}
    if len(courses) < 2:
        named["course"] = ""
    named |= headings
    fields = [field for field in named if named[field]]
    if not fields:
        raise ResourceKGError(
            "",
            Phrase(
                "所有列的标题都是空的，表中已没有任何一列。", "Every heading is empty, so no column is left."
            ),
            Phrase("请至少保留一列。", "Keep at least one."),
        )
    title = f"{courses[0]} {TITLE.say(language)}" if len(courses) == 1 else TITLE.say(language)
    cells = [[by_field[field] for field in fields] for by_field in (_cells(row, language) for row in rows)]
    return MatrixTable(title.strip(), fields, [named[field] for field in fields], cells, LEGEND.say(language))


def write_table(matrix: MatrixTable, path: Path) -> None:
    """Write the format that the path's ending names."""
    writer = {".docx": _word, ".xlsx": _excel, ".md": _markdown}[path.suffix.lower()]
    writer(matrix, path)


def _cells(row: MatrixRow, language: Language) -> dict[str, str]:
    details = ("group", "passage", "where")
    return {
        "course": row.course,
        "chapter": row.chapter,
        "point": Phrase("；", "; ").say(language).join(row.points),
        "element": numbered([entry.label(language) for entry in row.entries]) or NOTHING.say(language),
        **{field: numbered([getattr(entry, field) for entry in row.entries]) for field in details},
        "method": numbered([entry.design(language) for entry in row.entries]),
    }


def _markdown(matrix: MatrixTable, path: Path) -> None:
    rows = (matrix.headings, ["---"] * len(matrix.fields), *matrix.rows)
    table = "\n".join(f"| {' | '.join(map(markdown_text, row))} |" for row in rows)
    path.write_text(f"# {markdown_text(matrix.title)}\n\n{table}\n\n{matrix.legend}\n", "utf-8")


def _word(matrix: MatrixTable, path: Path) -> None:
    from resourcekg.reports import word

    document = word.new_document(matrix.title, font_size=9, landscape=True)
    table = word.add_table(document, [WIDTHS[field] for field in matrix.fields])
    word.add_header(table, matrix.headings, HEADER_COLOUR)
    for texts in matrix.rows:
        lines = _lines(texts, [_in_characters(field) for field in matrix.fields])
        word.add_row(table, texts, unbroken=lines <= _UNBROKEN_LINES)
    document.add_paragraph(matrix.legend)
    document.save(str(path))


def _excel(matrix: MatrixTable, path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.comments import Comment
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.worksheet.page import PageMargins

    book = Workbook()
    page = book.active
    widths = [_in_characters(field) for field in matrix.fields]
    page.freeze_panes = "A2"
    page.print_title_rows = "1:1"
    page.page_setup.orientation = "landscape"
    page.page_setup.paperSize = page.PAPERSIZE_A4
    page.page_margins = PageMargins(left=0.4, right=0.4, top=0.7, bottom=0.6, header=0.3, footer=0.3)
    # In a page's header & begins a code, and 255 characters is the most.
    page.oddHeader.center.text = " " + xml_text(matrix.title)[:100].replace("&", "&&")
    page.oddHeader.center.size = 16
    page.oddFooter.center.text = "&P / &N"
    page.page_setup.fitToHeight = 0
    page.sheet_properties.pageSetUpPr.fitToPage = True
    top = 1
    for texts in (matrix.headings, *_within_cells(matrix.rows)):
        # What is too tall for one row stands in cells merged over several.
        lines = _lines(texts, widths)
        count = math.ceil(lines / _LINES_A_ROW)
        for number in range(top, top + count):
            page.row_dimensions[number].height = _POINTS_A_LINE * math.ceil(lines / count) + 4
        for column, (text, width) in enumerate(zip(texts, widths, strict=True), 1):
            cell = page.cell(top, column, xml_text(text))
            cell.data_type = "s"
            cell.border = Border(*[Side("thin")] * 4)
            cell.alignment = Alignment(vertical="top", wrap_text=True)
            cell.font = Font("宋体", 10.5, bold=top == 1)
            if top == 1:
                cell.fill = PatternFill("solid", fgColor=HEADER_COLOUR)
                page.column_dimensions[cell.column_letter].width = width
            if count > 1:
                page.merge_cells(
                    start_row=top, end_row=top + count - 1, start_column=column, end_column=column
                )
        top += count
    if "element" in matrix.fields:
        page.cell(1, matrix.fields.index("element") + 1).comment = Comment(matrix.legend, "resourcekg")
    path.write_bytes(workbook_bytes(book))


def _in_characters(field: str) -> int:
    """Return a column's width, such that all of them fit across an A4 page in type that can be read."""
    return WIDTHS[field] * 3 // 2


def _lines(texts: Sequence[str], widths: Sequence[int]) -> int:
    """Return how many lines the tallest cell needs at most. A width counts two for a Chinese character."""
    return max(
        sum(math.ceil((2 * len(line) + 1) / (width - 2)) for line in text.split("\n"))
        for text, width in zip(texts, widths, strict=True)
    )


def _within_cells(rows: Sequence[list[str]]) -> Iterator[list[str]]:
    for texts in rows:
        for start in range(0, max(1, *map(len, texts)), _LONGEST_CELL):
            yield [text[start : start + _LONGEST_CELL] for text in texts]
