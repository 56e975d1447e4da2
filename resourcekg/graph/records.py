"""What the graph is built from."""

from collections.abc import Sequence
from typing import NamedTuple

from resourcekg.graph.facts import Fact


class ElementRecord(NamedTuple):
    id: str
    name: str
    name_en: str
    group: str
    description: str


class ElementLink(NamedTuple):
    """An element that a resource carries. `status` is "suggested" or "confirmed"."""

    element: str
    score: float
    status: str
    passage: str
    where: str
    keywords: tuple[str, ...] = ()


class ResourceRecord(NamedTuple):
    """`course` is empty for an imported resource."""

    id: str
    course: str
    path: str
    title: str
    type: str
    url: str
    facts: Sequence[Fact] = ()
    elements: Sequence[ElementLink] = ()


class StudentRecord(NamedTuple):
    id: str
    major: str = ""
    year: str = ""
