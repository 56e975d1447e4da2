"""The teaching design (课程思政教学设计) as a Word file: a course's goals, and then each entry in full."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from docx.shared import Pt, RGBColor

from resourcekg.course.own_design import DESIGN_NOTE, DESIGN_TITLE, LABELS, OWN_WORDS
from resourcekg.course.own_output import LEGEND, NOTHING
from resourcekg.language import Language, Phrase
from resourcekg.library import Library
from resourcekg.matrix.entry import Entry
from resourcekg.matrix.goals import course_goals
from resourcekg.matrix.rows import MatrixRow
from resourcekg.reports import word
from resourcekg.reports.matrix import HEADER_COLOUR, HEADINGS
from resourcekg.text.escaping import xml_text

_GOALS = Phrase("一、课程思政总体目标", "1. Goals of the course")
_CHAPTERS = Phrase("二、各章教学设计", "2. Design by chapter")
_TAUGHT = Phrase("知识点：{points}", "Knowledge points: {points}")
_NUMBERED = Phrase("设计 {number}：{name}", "Design {number}: {name}")
_GOAL_HEADINGS = (HEADINGS["group"], LABELS["element"], LABELS["goal"], HEADINGS["chapter"])
_GOAL_SHARES = (3, 3, 8, 6)
_ENTRY_SHARES = (2, 9)
_HEADING_SIZES = {1: 14, 2: 12, 3: 10.5}
_UNBROKEN_CHARACTERS = 400  # a longer table or row may go on over the page


def write_design(rows: Sequence[MatrixRow], library: Library, language: Language, path: Path) -> None:
    """Write the rows of one course, or of several, each of which then begins a page under its name."""
    courses = {course: list(own) for course, own in groupby(rows, key=lambda row: row.course)}
    only = next(iter(courses)) if len(courses) == 1 else ""
    document = word.new_document(f"{only} {DESIGN_TITLE.say(language)}".strip(), font_size=10.5)
    for level, size in _HEADING_SIZES.items():
        style = document.styles[f"Heading {level}"]
        word.set_font(style, "黑体", size)
        style.font.color.rgb = RGBColor(0, 0, 0)
        style.paragraph_format.space_before = Pt(size)
        style.paragraph_format.space_after = Pt(4)
    for note in (DESIGN_NOTE, LEGEND):
        document.add_paragraph().add_run(note.say(language)).font.size = Pt(9)

    for at, (course, chapters) in enumerate(courses.items()):
        prefix = f"{course} · " if course and not only else ""
        heading = document.add_heading(xml_text(prefix + _GOALS.say(language)), 1)
        heading.paragraph_format.page_break_before = at > 0
        _add_goals(document, [entry for row in chapters for entry in row.entries], library, language)
        document.add_heading(xml_text(prefix + _CHAPTERS.say(language)), 1)
        for row in chapters:
            _add_chapter(document, row, language)
    document.save(str(path))


def _add_goals(document: Any, entries: Sequence[Entry], library: Library, language: Language) -> None:
    goals = course_goals(entries, library, language)
    if not goals:
        document.add_paragraph(NOTHING.say(language))
        return
    table = word.add_table(document, _GOAL_SHARES)
    word.add_header(table, [heading.say(language) for heading in _GOAL_HEADINGS], HEADER_COLOUR)
    for group, members in groupby(goals, key=lambda goal: goal.group):
        cells: list[Any] = []
        for goal in members:
            texts = ["" if cells else group, goal.element, "\n".join(goal.aims), "\n".join(goal.chapters)]
            cells.append(word.add_row(table, texts, unbroken=_is_short(texts)).cells[0])
        cells[0].merge(cells[-1])


def _add_chapter(document: Any, row: MatrixRow, language: Language) -> None:
    document.add_heading(xml_text(row.chapter), 2)
    if row.points:
        points = Phrase("；", "; ").say(language).join(row.points)
        taught = document.add_paragraph(xml_text(_TAUGHT.say(language, points=points)))
        taught.paragraph_format.keep_with_next = True
    if not row.entries:
        document.add_paragraph(NOTHING.say(language))
    for number, entry in enumerate(row.entries, 1):
        name = entry.story.title if entry.story else entry.name or entry.label(language)
        document.add_heading(xml_text(_NUMBERED.say(language, number=number, name=name)), 3)
        _add_entry(document, entry, language)


def _add_entry(document: Any, entry: Entry, language: Language) -> None:
    texts = {
        field: entry.label(language) if field == "element" else getattr(entry, field) for field in LABELS
    }
    texts["where"] = entry.where or OWN_WORDS.say(language)
    if entry.is_quotation:
        texts["passage"] = f"“{entry.passage}”"
    table = word.add_table(document, _ENTRY_SHARES)
    for field, text in texts.items():
        row = word.add_row(table, [LABELS[field].say(language), text], unbroken=_is_short([text]))
        word.mark_as_heading(row.cells[0], HEADER_COLOUR)
    if _is_short(texts.values()):
        for row in table.rows[:-1]:
            for cell in row.cells:
                cell.paragraphs[0].paragraph_format.keep_with_next = True


def _is_short(texts: Iterable[str]) -> bool:
    return sum(map(len, texts)) <= _UNBROKEN_CHARACTERS
