"""How two libraries differ, element by element."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from resourcekg.language import Language, Phrase
from resourcekg.library.files import TEXT_FIELDS
from resourcekg.library.model import Element

_NOTHING = Element("", "")
_WORDS_SHOWN = 12


@dataclass(frozen=True)
class Difference:
    element: str
    """Its name."""
    state: Literal["new", "changed", "removed"]
    words_added: tuple[str, ...]
    words_removed: tuple[str, ...]
    words_reweighed: tuple[str, ...]
    """Those with another weight or register."""
    examples_added: int
    examples_removed: int
    is_reworded: bool
    """Whether its group, description, method or excluded phrases differ."""

    def say(self, language: Language) -> str:
        """Return it in one line, without the element's name."""
        if self.state == "removed":
            return Phrase("整个元素将被删除", "The whole element goes").say(language)
        parts = (
            (self.state == "new", Phrase("新元素", "A new element")),
            (_listed(self.words_added), Phrase("新增关键词：{what}", "New keywords: {what}")),
            (_listed(self.words_removed), Phrase("删除关键词：{what}", "Keywords that go: {what}")),
            (_listed(self.words_reweighed), Phrase("调整权重或语体：{what}", "Reweighed: {what}")),
            (self.examples_added, Phrase("新增 {what} 条例句", "New examples: {what}")),
            (self.examples_removed, Phrase("删除 {what} 条例句", "Examples that go: {what}")),
            (self.is_reworded, Phrase("维度、说明等有改动", "Its group or texts change")),
        )
        return (
            Phrase("；", "; ")
            .say(language)
            .join(text.say(language, what=what) for what, text in parts if what)
        )


def differences(before: Sequence[Element], after: Sequence[Element]) -> list[Difference]:
    """Return one for each element that is new, changed or removed."""
    old = {element.id: element for element in before}
    new = {element.id: element for element in after}
    found = (_difference(old.get(id, _NOTHING), new.get(id, _NOTHING)) for id in new | old)
    return [each for each in found if each.state != "changed" or each.say("en")]


def _difference(old: Element, new: Element) -> Difference:
    old_words = dict.fromkeys(keyword.word for keyword in old.keywords)
    new_words = dict.fromkeys(keyword.word for keyword in new.keywords)
    has_other_texts = any(getattr(old, name) != getattr(new, name) for name in TEXT_FIELDS)
    return Difference(
        element=new.name or old.name,
        state="new" if old is _NOTHING else "removed" if new is _NOTHING else "changed",
        words_added=tuple(word for word in new_words if word not in old_words),
        words_removed=tuple(word for word in old_words if word not in new_words),
        words_reweighed=tuple(k.word for k in new.keywords if k.word in old_words and k not in old.keywords),
        examples_added=len(set(new.examples) - set(old.examples)),
        examples_removed=len(set(old.examples) - set(new.examples)),
        is_reworded=old is not _NOTHING and (has_other_texts or set(old.exclude) != set(new.exclude)),
    )


def _listed(words: Sequence[str]) -> str:
    shown = "、".join(words[:_WORDS_SHOWN])
    return f"{shown}… ({len(words)})" if len(words) > _WORDS_SHOWN else shown
