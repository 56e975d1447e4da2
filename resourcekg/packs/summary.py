"""What the user is shown of a pack, and which of it she chooses."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase

if TYPE_CHECKING:
    from resourcekg.packs.manifest import Manifest

PARTS = ("material", "outline", "entries", "cases", "elements")


@dataclass(frozen=True)
class LeftOut:
    name: str
    reason: str


@dataclass(frozen=True)
class PackChapter:
    number: int
    title: str
    resources: tuple[str, ...]
    confirmed: int
    rejected: int


@dataclass(frozen=True)
class PackContents:
    course: str
    credit: str
    terms: str
    earlier_credits: tuple[str, ...]
    has_notes: bool
    size: int
    """Of its files, in bytes."""
    chapters: tuple[PackChapter, ...]
    resources: tuple[str, ...]
    confirmed: int
    rejected: int
    cases: tuple[str, ...]
    elements: tuple[str, ...]

    @classmethod
    def of(cls, manifest: "Manifest") -> Self:
        counts = Counter((entry.chapter, entry.status) for entry in manifest.entries)
        totals = Counter(entry.status for entry in manifest.entries)
        chapters = tuple(
            PackChapter(
                number,
                chapter.title,
                tuple(dict.fromkeys(section.resource for section in chapter.sections)),
                counts[number, "confirmed"],
                counts[number, "rejected"],
            )
            for number, chapter in enumerate(manifest.chapters, 1)
        )
        return cls(
            manifest.course,
            manifest.credit,
            manifest.terms,
            manifest.earlier_credits,
            manifest.has_notes,
            sum(file.size for file in manifest.files),
            chapters,
            tuple(resource.path for resource in manifest.resources),
            totals["confirmed"],
            totals["rejected"],
            tuple(case.title for case in manifest.cases),
            tuple(element.name for element in manifest.elements),
        )


def checked_parts(parts: Collection[str]) -> Collection[str]:
    """Return the chosen parts; all of them if none is chosen."""
    for part in parts:
        if part not in PARTS:
            raise ResourceKGError(
                part,
                Phrase("课程包没有这一部分。", "a pack has no such part."),
                Phrase(f"可用的有：{'、'.join(PARTS)}。", f"Use one of {', '.join(PARTS)}."),
            )
    return parts or PARTS
