"""Which entries are printed in a chapter's row of the matrix."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from resourcekg.course.outline import Outline
from resourcekg.language import Language, Phrase
from resourcekg.matrix.entry import Entry, Status
from resourcekg.text import natural_key

FURTHER_MATERIAL = Phrase("其他材料", "Other material")
_MOST_POINTS = 6
_STANDING = list(Status)


@dataclass(frozen=True)
class MatrixRow:
    course: str
    chapter: str
    points: tuple[str, ...]
    entries: tuple[Entry, ...]
    number: int | None = None
    """None for further material."""


@dataclass(frozen=True)
class Choice:
    """What a row prints: all that the teacher has confirmed or declared, then suggestions up to `most` entries."""

    most: int = 3
    confirmed_only: bool = False

    def among(self, entries: Iterable[Entry]) -> tuple[Entry, ...]:
        entries = in_order(entries)
        chosen: list[Entry] = []
        named: set[str] = set()
        # A syllabus often lies in the folder twice, as Word and as PDF. Its words are printed, or rejected, once.
        settled = {entry.passage for entry in entries if entry.status == Status.REJECTED}
        for entry in entries:
            if entry.status == Status.CONFIRMED:
                is_printed = True
            elif self.confirmed_only or not entry.stands:
                is_printed = False
            elif entry.status == Status.DECLARED:
                is_printed = entry.passage not in settled
            else:
                is_printed = len(chosen) < self.most and named.isdisjoint(entry.elements)
            if is_printed:
                chosen.append(entry)
                named.update(entry.elements)
                settled.add(entry.passage)
        return tuple(chosen)


def in_order(entries: Iterable[Entry]) -> list[Entry]:
    """Return the entries of one row with the teacher's first, and then the best."""
    return sorted(entries, key=lambda entry: (_STANDING.index(entry.status), entry.is_doubted, _rank(entry)))


def _rank(entry: Entry) -> tuple[object, ...]:
    """Confirmed entries stand in reading order, since their scores move with every later decision."""
    if entry.status != Status.CONFIRMED:
        return (-entry.confidence,)
    if entry.ground is None:
        return (1,)
    return 0, natural_key(entry.resource), entry.ground.position or 0, entry.element


def in_table_order(entries: Iterable[Entry]) -> list[Entry]:
    """Return one course's entries by chapter, with further material last."""
    return sorted(in_order(entries), key=lambda entry: (entry.number is None, entry.number))


def by_chapter(entries: Iterable[Entry]) -> dict[int | None, list[Entry]]:
    grouped = defaultdict(list)
    for entry in entries:
        grouped[entry.number].append(entry)
    return grouped


def matrix_rows(
    course: str,
    outline: Outline,
    points: Sequence[tuple[str, ...]],
    entries: Iterable[Entry],
    choice: Choice,
    language: Language,
) -> list[MatrixRow]:
    """Return a row for each chapter, and one for further material if that has anything to print."""
    grouped = by_chapter(entries)
    rows = [
        MatrixRow(course, chapter.title, points[number - 1], choice.among(grouped[number]), number)
        for number, chapter in enumerate(outline.chapters, 1)
    ]
    if further := choice.among(grouped[None]):
        rows.append(MatrixRow(course, FURTHER_MATERIAL.say(language), (), further))
    return rows


def commonest_points(found: Iterable[str], titles: Sequence[str]) -> tuple[str, ...]:
    """Return a chapter's six most frequent knowledge points, or its resources' titles if it has none."""
    return tuple(name for name, _ in Counter(found).most_common(_MOST_POINTS)) or tuple(titles[:_MOST_POINTS])


def numbered(lines: Sequence[str]) -> str:
    """Return the lines of a cell, with the numbers that tie a row's cells together."""
    if len(lines) == 1:
        return lines[0]
    marks = (chr(0x2460 + at) if at < 20 else f"({at + 1})" for at in range(len(lines)))
    return "\n".join(f"{mark} {line}" for mark, line in zip(marks, lines, strict=True) if line)
