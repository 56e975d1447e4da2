"""The civic keyword library as plain values."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from resourcekg.errors import ResourceKGError
from resourcekg.language import Language, Phrase

CLASSICAL_REGISTERS = ("verse", "prose")


@dataclass(frozen=True)
class Keyword:
    word: str
    weight: float = 2.0
    classical: bool = False
    has_weight: bool = field(default=True, compare=False, repr=False)
    has_register: bool = field(default=True, compare=False, repr=False)
    """False where a command or a list left it open, so that a known word keeps its own."""


@dataclass(frozen=True)
class Example:
    text: str
    register: str = "commentary"
    source: str = ""


@dataclass(frozen=True)
class Element:
    id: str
    name: str
    name_en: str = ""
    group: str = ""
    description: str = ""
    description_en: str = ""
    method: str = ""
    method_en: str = ""
    keywords: tuple[Keyword, ...] = ()
    exclude: tuple[str, ...] = ()
    examples: tuple[Example, ...] = ()
    accepted: tuple[str, ...] = ()
    rejected: tuple[str, ...] = ()
    """Passages that the teacher has decided on. They live in the store, not in the library's files."""

    def name_in(self, language: Language) -> str:
        return self.name_en if language == "en" and self.name_en else self.name

    def method_in(self, language: Language) -> str:
        return self.method_en if language == "en" and self.method_en else self.method


@dataclass(frozen=True)
class Caution:
    """A passage that holds one of `words`, and none of `unless`, is not offered for `elements`."""

    name: str
    reason: str
    reason_en: str
    words: tuple[str, ...]
    elements: tuple[str, ...]
    """In a library, the ids of those that it has, which may be none."""
    unless: tuple[str, ...]


@dataclass(frozen=True)
class Library:
    elements: tuple[Element, ...]
    background: tuple[Example, ...] = ()
    """Passages that carry no element; they teach the scorer when to say nothing."""
    groups: Mapping[str, str] = field(default_factory=dict)
    """Chinese group names with their English ones."""
    cautions: tuple[Caution, ...] = ()

    def element(self, name: str) -> Element:
        """Return the element with this id, Chinese name or English name."""
        wanted = name.strip().casefold()
        for element in self.elements:
            if wanted in (element.id.casefold(), element.name.casefold(), element.name_en.casefold() or None):
                return element
        raise ResourceKGError(
            name,
            Phrase("没有这个思政元素。", "no such element."),
            Phrase(
                "可用 `resourcekg keywords show` 查看全部元素。", "`resourcekg keywords show` lists them."
            ),
            on_page=Phrase("请从元素列表中选择。", "Choose one from the list of elements."),
        )

    def group_in(self, element: Element, language: Language) -> str:
        return self.groups.get(element.group, element.group) if language == "en" else element.group

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr((self.elements, self.background, self.cautions)).encode()).hexdigest()
