"""What concepts are drafted from, and what comes of it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Self

from resourcekg.text import fold


class Kind(StrEnum):
    """Each is a label in the graph."""

    POINT = "KnowledgePoint"
    PERSON = "Person"
    AUTHOR = "Author"
    WORK = "Work"
    EVENT = "Event"


class Piece(NamedTuple):
    """A passage, in simplified characters."""

    resource: str
    chapter: int | None
    place: str
    text: str


class Known(NamedTuple):
    """A name that needs no judging: the teacher lists it, or our data or its marks tell what it is."""

    name: str
    kind: Kind
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Material:
    """One course. Its pieces are in teaching order."""

    pieces: tuple[Piece, ...]
    chapters: tuple[str, ...] = ()
    headings: tuple[tuple[str, int, str], ...] = ()
    """The resource, level and text of each. A resource's title is at level 0."""
    known: tuple[Known, ...] = ()


class Quote(NamedTuple):
    piece: int
    sentence: str


@dataclass(frozen=True)
class Concept:
    name: str
    kind: Kind
    importance: float
    """From 0 to 1."""
    chapter: int | None = None
    aliases: tuple[str, ...] = ()
    mentions: tuple[tuple[int, int], ...] = ()
    """Each as a piece and a position in it."""
    definition: str = ""
    home: int | None = None
    """The piece that defines or introduces it."""
    resources: Mapping[str, float] = field(default_factory=dict)
    """Those that teach it, with how much of its teaching each holds beside the foremost."""

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.aliases


def by_name(concepts: Sequence[Concept]) -> dict[str, Concept]:
    """Return them by folded name and alias."""
    aliases = {fold(alias): concept for concept in concepts for alias in concept.aliases}
    return aliases | {fold(concept.name): concept for concept in concepts}


class Link(NamedTuple):
    """Its ends are names of concepts."""

    head: str
    relation: str
    tail: str
    evidence: Quote | None = None
    is_confirmed: bool = False


PART_OF = "PART_OF"
PREREQUISITE_OF = "PREREQUISITE_OF"
WROTE = "WROTE"


@dataclass(frozen=True)
class ConceptMap:
    material: Material
    concepts: Sequence[Concept] = ()
    """The most important first."""
    links: Sequence[Link] = ()
    withdrawn: frozenset[str] = frozenset()
    """The folded names that the teacher has deleted."""

    @cached_property
    def named(self) -> dict[str, Concept]:
        return by_name(self.concepts)

    def prerequisites(self) -> dict[str, list[str]]:
        """Return the names of each concept's."""
        needs: dict[str, list[str]] = {concept.name: [] for concept in self.concepts}
        for link in self.links:
            if link.relation == PREREQUISITE_OF:
                needs[link.tail].append(link.head)
        return needs

    def to_json(self) -> str:
        """Return it without its material."""
        concepts = list(map(astuple, self.concepts))
        return json.dumps([concepts, self.links, list(self.withdrawn)], ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> Self:
        concepts, links, withdrawn = json.loads(text)
        return cls(
            Material(()),
            [
                Concept(
                    name, Kind(kind), importance, chapter, tuple(aliases), tuple(map(tuple, mentions)), *rest
                )
                for name, kind, importance, chapter, aliases, mentions, *rest in concepts
            ],
            [
                Link(head, relation, tail, evidence and Quote(*evidence), is_confirmed)
                for head, relation, tail, evidence, is_confirmed in links
            ],
            frozenset(withdrawn),
        )

    def name_now(self, name: str) -> str:
        """Return the name under which it stands after fusing and editing; empty if it is deleted."""
        key = fold(name)
        if key in self.named:
            return self.named[key].name
        return "" if key in self.withdrawn else name
