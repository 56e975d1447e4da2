"""What has gone wrong and what to do about it, in both languages."""

import json
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Self

from resourcekg.language import Language, Phrase

_LINE = Phrase("{cause}{remedy}", "{cause} {remedy}")
_ABOUT = Phrase("{about}：{line}", "{about}: {line}")

Subject = str | PurePath | Phrase


@dataclass(frozen=True)
class Problem:
    """One line for the user: what it is about, the cause and the remedy. Cause and remedy are whole sentences."""

    about: Subject
    """A file, a name or a value; empty if the cause says it all."""
    cause: Phrase
    remedy: Phrase
    on_page: Phrase | None = None
    """The remedy on a web page, where `remedy` names a command, a flag or a variable."""

    def say(self, language: Language, *, on_page: bool = False) -> str:
        if on_page:
            return self.for_page().say(language)
        line = _LINE.say(language, cause=self.cause.say(language), remedy=self.remedy.say(language)).strip()
        about = self.about
        if isinstance(about, Phrase):
            about = about.say(language)
        return _ABOUT.say(language, about=about, line=line) if about else line

    def for_page(self) -> Self:
        """Return it with no path of the server, and with the remedy that a page offers."""
        about = self.about.name if isinstance(self.about, PurePath) else self.about
        return replace(self, about=about, remedy=self.on_page or self.remedy)

    def of(self, about: Subject) -> Self:
        """Return the same problem as one of this file or name."""
        return replace(self, about=about)

    def __str__(self) -> str:
        return self.say("en")

    def to_json(self) -> str:
        about = self.about if isinstance(self.about, Phrase) else str(self.about)
        return json.dumps([about, self.cause, self.remedy, self.on_page], ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> Self:
        about, cause, remedy, on_page = json.loads(text)
        about = about if isinstance(about, str) else Phrase(*about)
        return cls(about, Phrase(*cause), Phrase(*remedy), on_page and Phrase(*on_page))


class ResourceKGError(Exception):
    """Something that the user can put right. `str(error)` is English, and `error.say("zh")` Chinese."""

    def __init__(
        self,
        about: Subject,
        cause: Phrase,
        remedy: Phrase,
        on_page: Phrase | None = None,
    ) -> None:
        super().__init__(about, cause, remedy, on_page)
        self.problem = Problem(about, cause, remedy, on_page)

    @classmethod
    def of(cls, problem: Problem) -> Self:
        return cls(problem.about, problem.cause, problem.remedy, problem.on_page)

    def say(self, language: Language, *, on_page: bool = False) -> str:
        return self.problem.say(language, on_page=on_page)

    def __str__(self) -> str:
        return str(self.problem)
