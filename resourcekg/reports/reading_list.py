"""A chapter's reading list for students, as a Word file that reads well on a phone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from docx.shared import Pt

from resourcekg.cases.model import Case
from resourcekg.documents import Passage
from resourcekg.language import Language, Phrase
from resourcekg.reports import word
from resourcekg.text.escaping import xml_text

TITLE = Phrase("阅读清单", "Reading list")
_POINTS = Phrase("本章知识点：", "Knowledge points: ")
_FILE = Phrase("文件：", "File: ")
_ADDRESS = Phrase("网址：", "Address: ")
_WHERE = Phrase("范围：", "Read: ")
_ABOUT = Phrase("涉及：", "It covers: ")
_WHY = Phrase("留意：", "Look for: ")
_CASE = Phrase("案例：{title}", "Case: {title}")
_QUESTION = Phrase("想一想：", "Think about it: ")
_SOURCE = Phrase("出处：", "Source: ")
_CREDIT = Phrase("材料来源：", "Material from: ")
_COMMA = Phrase("、", ", ")


@dataclass(frozen=True)
class Reading:
    title: str
    file: str
    url: str
    where: str
    points: tuple[str, ...]
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class ChapterReading:
    course: str
    chapter: str
    points: Sequence[str]
    readings: Sequence[Reading]
    cases: Sequence[Case]
    credits: Sequence[str]


def write_reading_list(chapter: ChapterReading, language: Language, path: Path) -> None:
    document = word.new_document(f"{chapter.chapter} {TITLE.say(language)}", font_size=12)
    comma = _COMMA.say(language)

    def line(label: Phrase, text: str) -> None:
        if text:
            paragraph = document.add_paragraph()
            paragraph.add_run(label.say(language)).bold = True
            paragraph.add_run(xml_text(text))

    document.add_paragraph(xml_text(chapter.course)).alignment = document.paragraphs[0].alignment
    line(_POINTS, comma.join(chapter.points))
    for number, reading in enumerate(chapter.readings, 1):
        _add_heading(document, f"{number}. {reading.title}")
        line(_FILE, reading.file)
        line(_ADDRESS, reading.url)
        line(_WHERE, reading.where)
        line(_ABOUT, comma.join(reading.points))
        for reason in reading.reasons:
            line(_WHY, reason)
    for case in chapter.cases:
        _add_heading(document, _CASE.say(language, title=case.title))
        for text in filter(None, [case.facts, case.tie]):
            document.add_paragraph(xml_text(text))
        line(_QUESTION, case.question)
        line(_SOURCE, case.source)
    for credit in chapter.credits:
        line(_CREDIT, credit)
    document.save(str(path))


def write_text(title: str, passages: Iterable[Passage], path: Path) -> None:
    """Write a resource whose own file cannot be handed out."""
    document = word.new_document(title, font_size=12)
    for passage in passages:
        document.add_paragraph(xml_text(passage.text))
    document.save(str(path))


def _add_heading(document: Any, text: str) -> None:
    paragraph = document.add_paragraph()
    paragraph.paragraph_format.space_before = Pt(14)
    paragraph.paragraph_format.keep_with_next = True
    run = paragraph.add_run(xml_text(text))
    run.bold = True
    run.font.size = Pt(14)
