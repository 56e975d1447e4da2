"""Adding to elements and taking from them. Nothing here touches a file."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.library.files import MAX_WEIGHT, TEXT_FIELDS
from resourcekg.library.model import Element, Keyword
from resourcekg.text import HAN, clean, fold

Item = TypeVar("Item")
LONGEST_TEXT = 20_000
_BETWEEN_WORDS = re.compile(rf"[,，、;；。|\r\n\t]|(?<=[{HAN}])(?:\s*[/／]\s*|\s+)(?=[{HAN}])")


class Change(NamedTuple):
    """Entries are keywords, examples and excluded phrases. A reweighed keyword counts as added."""

    elements_added: int = 0
    elements_removed: int = 0
    entries_added: int = 0
    entries_removed: int = 0
    copy: Path | None = None
    """Where the old library was kept."""
    unread: tuple[str, ...] = ()

    @classmethod
    def between(cls, before: Sequence[Element], after: Sequence[Element]) -> Self:
        old_ids = {element.id for element in before}
        new_ids = {element.id for element in after}
        old_entries = _entries(before)
        new_entries = _entries(after)
        kept_words = {(element.id, keyword.word) for element in after for keyword in element.keywords}
        removed = [
            entry
            for id, entry in old_entries - new_entries
            if not (isinstance(entry, Keyword) and (id, entry.word) in kept_words)
        ]
        return cls(
            len(new_ids - old_ids), len(old_ids - new_ids), len(new_entries - old_entries), len(removed)
        )


def plain(text: str) -> str:
    """Return the form in which texts that the scorer cannot tell apart are equal."""
    return fold(clean(text))


def split_words(*texts: str) -> list[str]:
    words = (clean(part) for text in texts for part in _BETWEEN_WORDS.split(text))
    return [word for word in words if word]


def given_keywords(words: Iterable[str], weight: float | None, classical: bool | None) -> list[Keyword]:
    """Return the words as keywords. None leaves the weight or the register open."""
    value = _checked_weight(weight)
    return [
        Keyword(word, value, bool(classical), weight is not None, classical is not None) for word in words
    ]


def _checked_weight(weight: float | None) -> float:
    if weight is not None and not 0.01 <= weight <= MAX_WEIGHT:
        raise ResourceKGError(
            "",
            Phrase(f"{weight:g} 不是有效的权重。", f"{weight:g} is not a weight."),
            Phrase(f"请填 0.01 到 {MAX_WEIGHT} 之间的数。", f"Give a number from 0.01 to {MAX_WEIGHT}."),
        )
    return Keyword.weight if weight is None else weight


def find(elements: Iterable[Element], name: str) -> Element | None:
    wanted = plain(name)
    return next((e for e in elements if wanted and wanted in map(plain, (e.id, e.name, e.name_en))), None)


def extended(old: Element, addition: Element) -> Element:
    """Return `old` under its own id and name, with the addition's entries and whatever texts it gives."""
    given = {field: getattr(addition, field) for field in TEXT_FIELDS if field not in ("id", "name")}
    texts = {field: text for field, text in given.items() if text}
    incoming: dict[str, Keyword] = {}
    for keyword in addition.keywords:
        word = plain(keyword.word)
        incoming[word] = _adjusted(incoming.get(word, keyword), keyword)
    known = {plain(keyword.word) for keyword in old.keywords}
    kept = [_adjusted(keyword, incoming.get(plain(keyword.word))) for keyword in old.keywords]
    added = [keyword for word, keyword in incoming.items() if word not in known]
    return replace(
        old,
        **texts,
        keywords=(*kept, *added),
        exclude=_distinct((*old.exclude, *addition.exclude), plain),
        examples=_distinct((*old.examples, *addition.examples), lambda example: plain(example.text)),
    )


def _adjusted(known: Keyword, given: Keyword | None) -> Keyword:
    if given and given.has_weight:
        known = replace(known, weight=given.weight, has_weight=True)
    if given and given.has_register:
        known = replace(known, classical=given.classical, has_register=True)
    return known


def without(old: Element, words: Sequence[str], examples: Sequence[str], exclude: Sequence[str]) -> Element:
    def named(kind: Phrase, texts: Sequence[str], present: Iterable[str]) -> set[str]:
        wanted = {plain(word): word for word in split_words(*texts)}
        if missing := wanted.keys() - set(map(plain, present)):
            word = wanted[min(missing)]
            raise ResourceKGError(
                old.name,
                Phrase(f"没有{kind.zh}“{word}”。", f"no {kind.en} “{word}”."),
                Phrase(
                    f"可用 `keywords show {old.id}` 查看现有的内容。", f"`keywords show {old.id}` lists them."
                ),
                on_page=Phrase("请核对后重试。", "Check it and try again."),
            )
        return set(wanted)

    unwanted = named(Phrase("关键词", "keyword"), words, (keyword.word for keyword in old.keywords))
    phrases = named(Phrase("排除短语", "excluded phrase"), exclude, old.exclude)
    passages = set()
    for part in examples:
        holding = [e for e in old.examples if plain(part) in plain(e.text)]
        found = [e for e in holding if plain(part) == plain(e.text)] or holding
        if len(set(found)) != 1:
            quoted = clean(part)[:30]
            raise ResourceKGError(
                old.name,
                Phrase(f"有 {len(found)} 条例句含有“{quoted}”。", f"{len(found)} examples hold “{quoted}”."),
                Phrase("请引用只属于其中一条例句的文字。", "Quote a part of just one."),
            )
        passages.add(found[0])
    return replace(
        old,
        keywords=tuple(keyword for keyword in old.keywords if plain(keyword.word) not in unwanted),
        exclude=tuple(phrase for phrase in old.exclude if plain(phrase) not in phrases),
        examples=tuple(example for example in old.examples if example not in passages),
    )


def containing(element: Element, query: str) -> list[str]:
    """Return those of its names, group and keywords that hold the query, or else its description if that does."""
    wanted = plain(query)
    texts = (element.name, element.name_en, element.group, *(keyword.word for keyword in element.keywords))
    found = [text for text in texts if wanted in plain(text)]
    return found or [text for text in (element.description,) if wanted in plain(text)]


def merged(elements: Sequence[Element], incoming: Iterable[Element]) -> list[Element]:
    """Return the elements, each joined by its incoming namesake. One without an id takes its name for one."""
    result = list(elements)
    for new in incoming:
        if old := find(result, new.name):
            result[result.index(old)] = extended(old, new)
        elif owner := find(result, new.id):
            raise ResourceKGError(
                new.name,
                Phrase(f"编号 {new.id} 已属于“{owner.name}”。", f"its id {new.id} belongs to {owner.name}."),
                Phrase("请换一个编号，或整体替换元素库。", "Change the id, or replace the library."),
            )
        else:
            result.append(extended(Element(new.id or new.name, new.name), new))
    return result


def replaced(elements: Sequence[Element], incoming: Iterable[Element]) -> list[Element]:
    """Return only the incoming elements. One without an id keeps its namesake's, to which other records refer."""

    def identified(new: Element) -> Element:
        old = None if new.id else find(elements, new.name)
        return replace(new, id=old.id, name=old.name, name_en=new.name_en or old.name_en) if old else new

    return merged((), map(identified, incoming))


def only_new_words(incoming: Iterable[Element], elements: Sequence[Element]) -> list[Element]:
    """Return them without the words already known, whose weights may have been set by hand."""

    def trimmed(new: Element) -> Element:
        old = find(elements, new.name)
        known = {plain(keyword.word) for keyword in old.keywords} if old else set()
        return replace(new, keywords=tuple(k for k in new.keywords if plain(k.word) not in known))

    return [trimmed(new) for new in incoming]


def check_usable(elements: Sequence[Element]) -> None:
    if not elements:
        raise ResourceKGError(
            "",
            Phrase("这样元素库里就没有元素了。", "the library would have no element."),
            Phrase(
                "请先添加别的元素，或用 `keywords reset` 恢复自带的元素库。",
                "Add another first, or use `keywords reset`.",
            ),
            on_page=Phrase("请先添加别的元素。", "Add another first."),
        )
    for element in elements:
        if not element.keywords and not element.examples:
            raise ResourceKGError(
                element.name,
                Phrase("该元素将既没有关键词，也没有例句。", "it would have neither keywords nor examples."),
                Phrase("请至少给出一项，或去掉这个元素。", "Give it one, or leave the element out."),
            )
        if not element.name:
            raise ResourceKGError(
                "",
                Phrase("元素没有名称。", "the element has no name."),
                Phrase("请填写名称。", "Give it one."),
            )
        texts = (
            element.group,
            element.description,
            element.method,
            *(each.text for each in element.examples),
        )
        if max(map(len, texts)) > LONGEST_TEXT:
            raise ResourceKGError(
                element.name[:20],
                Phrase(f"有一段文字超过 {LONGEST_TEXT} 字。", f"a text is over {LONGEST_TEXT} characters."),
                Phrase("请缩短。", "Shorten it."),
            )
        if len(element.name) > 100:
            raise ResourceKGError(
                f"{element.name[:20]}…",
                Phrase("名称超过 100 个字。", "the name is over 100 characters."),
                Phrase("请缩短。", "Shorten it."),
            )
    names = [plain(element.name) for element in elements]
    if len(set(names)) < len(names):
        raise ResourceKGError(
            max(names, key=names.count),
            Phrase("有两个元素都叫这个名称。", "two elements have this name."),
            Phrase("请给其中一个改名。", "Rename one."),
        )


def _entries(elements: Sequence[Element]) -> set[tuple[str, object]]:
    return {
        (element.id, entry)
        for element in elements
        for entry in (*element.keywords, *element.examples, *element.exclude)
    }


def _distinct(items: Iterable[Item], key: Callable[[Item], str]) -> tuple[Item, ...]:
    first: dict[str, Item] = {}
    for item in items:
        first.setdefault(key(item), item)
    return tuple(first.values())
