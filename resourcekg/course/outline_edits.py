"""Where a long file can be cut, and moving its stretches so that they are found again after rescoring."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from resourcekg.course.model import Chapter, Section
from resourcekg.course.outline import Outline
from resourcekg.documents import Passage
from resourcekg.text.likeness import letters

_PAGED = ("page:", "slide:")
_MOST_PARAGRAPHS = 1000


def cuts_in(section: Section, passages: Sequence[Passage], headings: Iterable[str]) -> dict[int, str]:
    """Return the section's later passages that hold a heading or open a page, each with the line that marks it.

    Many Word files have neither. Then any paragraph will do.
    """
    known = set(map(letters, headings))
    cuts = {}
    paragraphs: dict[int, str] = {}
    previous = None
    for at, passage in enumerate(passages[section.first : section.stop], section.first):
        lines = _lines(passage)
        # The line goes into packs, where no speaker note belongs.
        if passage.is_private or not lines:
            continue
        is_new_place = passage.place != previous or not passage.place
        previous = passage.place
        if at == section.first:
            continue
        if heading := next((line for line in lines if letters(line) in known), None):
            cuts[at] = heading
        elif is_new_place and passage.place.startswith(_PAGED):
            cuts[at] = lines[0]
        elif is_new_place and len(paragraphs) < _MOST_PARAGRAPHS:
            paragraphs[at] = lines[0]
    return cuts or paragraphs


def stretches_of(
    outline: Outline, resource: int, passages: Sequence[Passage]
) -> list[tuple[int | None, Section]]:
    """Return all of a file in its own order: each section with its chapter's number, or None if further material."""
    placed = {
        section.first: section
        for chapter in outline.chapters
        for section in chapter.sections
        if section.resource == resource
    }
    found: list[tuple[int | None, Section]] = []
    for number, first, stop in outline.stretches(resource, len(passages)):
        if number is not None:
            found.append((number, placed[first]))
            continue
        start = ""
        if found:
            start = found[-1][1].end or next(iter(_lines(passages[first])), "")
        found.append((None, Section(resource, first, stop if stop < len(passages) else None, start)))
    return found


def without(chapters: Sequence[Chapter], gone: Sequence[Section]) -> list[Chapter]:
    """Return the chapters with these sections as further material, which the stretch before must not run into."""
    starts = {(section.resource, section.first): section.start for section in gone}

    def ended(section: Section) -> Section:
        if section.stop is None:
            return section
        return replace(section, end=starts.get((section.resource, section.stop), section.end))

    def kept(chapter: Chapter) -> tuple[Section, ...]:
        return tuple(ended(each) for each in chapter.sections if (each.resource, each.first) not in starts)

    return [replace(chapter, sections=kept(chapter)) for chapter in chapters]


def with_section(chapters: Sequence[Chapter], section: Section, number: int) -> list[Chapter]:
    """Return the chapters with the section in this one alone: last, or before a later stretch of its file."""

    def unended(each: Section) -> Section:
        meets = each.resource == section.resource and each.stop == section.first
        return replace(each, end="") if meets else each

    changed = [
        replace(chapter, sections=tuple(map(unended, chapter.sections)))
        for chapter in without(chapters, [section])
    ]
    own = list(changed[number - 1].sections)
    later = (
        at for at, each in enumerate(own) if each.resource == section.resource and each.first > section.first
    )
    own.insert(next(later, len(own)), section)
    changed[number - 1] = replace(changed[number - 1], sections=tuple(own))
    return changed


def _lines(passage: Passage) -> list[str]:
    return [line.strip() for line in passage.text.split("\n") if letters(line)]
