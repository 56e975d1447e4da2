"""What a file becomes: a document of located passages."""

from dataclasses import dataclass

from resourcekg.errors import ResourceKGError
from resourcekg.language import Language, Phrase

# Raise it whenever the same bytes would give other passages, so that stored scores are redone.
READER_VERSION = 2

_LONGEST_HEADING = 32
_PLACES = {
    "page": Phrase("第 {number} 页", "page {number}"),
    "slide": Phrase("第 {number} 张幻灯片", "slide {number}"),
    "line": Phrase("第 {number} 行", "line {number}"),
    "paragraph": Phrase("第 {number} 段", "paragraph {number}"),
    "table": Phrase("第 {number} 个表格", "table {number}"),
    "row": Phrase("{sheet} 第 {number} 行", "{sheet}, row {number}"),
    "part": Phrase("第 {number} 部分", "part {number}"),
    "note": Phrase("第 {number} 条注释", "note {number}"),
}


class UnreadableFile(ResourceKGError):
    """One file cannot be read; the others can go on."""


class NotMaterial(UnreadableFile):
    """The file could be read, but must not be: a roster, say."""


@dataclass(frozen=True)
class Passage:
    text: str
    place: str  # such as "page:3", "row:5:Sheet1" or "time:0:01:30"; "" where the text has no places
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
    unit, _, position = place.partition(":")
    if unit in _PLACES:
        number, _, sheet = position.partition(":")
        position = _PLACES[unit].say(language, number=number, sheet=sheet)
    elif unit != "time":
        position = place
    heading = heading if len(heading) <= _LONGEST_HEADING else f"{heading[: _LONGEST_HEADING - 1]}…"
    return " · ".join(part for part in (position, heading) if part)
