"""What a file becomes: a document of located passages."""

from dataclasses import dataclass

from resourcekg.errors import ResourceKGError
from resourcekg.language import Language, Phrase

# Raise it whenever the same bytes would give other passages, so that stored scores are redone.
READER_VERSION = 1

_PLACES = {
    "page": Phrase("第 {number} 页", "page {number}"),
    "slide": Phrase("第 {number} 张幻灯片", "slide {number}"),
    "line": Phrase("第 {number} 行", "line {number}"),
    "paragraph": Phrase("第 {number} 段", "paragraph {number}"),
    "table": Phrase("第 {number} 个表格", "table {number}"),
    "note": Phrase("第 {number} 条注释", "note {number}"),
}


class UnreadableFile(ResourceKGError):
    """One file cannot be read; the others can go on."""


@dataclass(frozen=True)
class Passage:
    text: str
    place: str  # such as "page:3" or "line:12"; "" where the text has no places
    heading: str


@dataclass(frozen=True)
class Document:
    id: str | None  # only the records of a jsonl file have one
    title: str
    passages: tuple[Passage, ...]
    headings: tuple[tuple[int, str], ...]  # level (from 1) and text, in reading order
    type: str
    url: str = ""
    warning: str = ""  # "name: cause. Remedy." when only part of the file could be read


def describe_place(place: str, heading: str, language: Language) -> str:
    """Where a reader finds a passage, such as "第 4 张幻灯片 · 信息安全"."""
    unit, _, number = place.partition(":")
    position = _PLACES[unit].say(language, number=number) if unit in _PLACES else place
    return " · ".join(part for part in (position, heading) if part)
