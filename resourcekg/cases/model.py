"""An outside case."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, Self


class Maker(StrEnum):
    """In the order in which they are preferred."""

    TEACHER = "teacher"
    BOOK = "book"
    CHAT = "chat"
    """Drafted by the chat model that the user named."""
    HIDDEN = "hidden"
    """A blank that takes the place of a shipped case, which then matches nothing."""


@dataclass(frozen=True)
class Case:
    id: str
    title: str
    facts: str
    points: tuple[str, ...] = ()
    """The knowledge points that it suits and their other names, the closest first."""
    elements: tuple[str, ...] = ()
    """Their ids."""
    courses: tuple[str, ...] = ()
    discipline: str = ""
    """An id of disciplines.yaml; empty if it may serve any."""
    tie: str = ""
    """How it bears on the point."""
    goal: str = ""
    activity: str = ""
    question: str = ""
    source: str = ""
    """Where to check it."""
    maker: Maker = Maker.BOOK
    assessment: str = ""

    @classmethod
    def of(cls, fields: dict[str, Any]) -> Self:
        lists = {name: tuple(map(str, fields.get(name, ()))) for name in ("points", "elements", "courses")}
        return cls(**{**fields, **lists, "maker": Maker(fields.get("maker", Maker.BOOK))})

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls.of(json.loads(text))
