"""Elements as YAML, written as a person would do it. A file that exists keeps its comments and its order."""

import io
import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.tokens import ScalarToken

from resourcekg.errors import ResourceKGError
from resourcekg.library.files import TEXT_FIELDS, listed_words, parse_element
from resourcekg.library.folder import read_element_files
from resourcekg.library.model import Element, Example, Keyword
from resourcekg.text import decode

_BLANK = Element("", "")


def changed_files(folder: Path, elements: Sequence[Element]) -> dict[str, str | None]:
    """Return the new text of each file that must change for the folder to hold these elements; None removes it."""
    waiting = {element.id: element for element in elements}
    contents = read_element_files(folder)
    texts: dict[str, str | None] = {}
    for path, content in contents.items():
        old = parse_element(path, content)
        new = waiting.pop(old.id, None)
        if new is None:
            texts[path.name] = None
        elif new != old:
            texts[path.name] = _revised_yaml(path, decode(content), old, new)
    for element in waiting.values():
        name = _free_name(element.id, [*texts, *(path.name for path in contents)])
        texts[name] = element_yaml(element)
    return texts


def element_yaml(element: Element) -> str:
    return _edited(CommentedMap(), _BLANK, element)


def _free_name(id: str, taken: Collection[str]) -> str:
    stem = re.sub(r"\W+", "-", id).strip("-")[:50] or "element"
    name = f"{stem}.yaml"
    number = 0
    while name.casefold() in map(str.casefold, taken):
        number += 1
        name = f"{stem}-{number}.yaml"
    return name


def _revised_yaml(path: Path, text: str, old: Element, new: Element) -> str:
    lines = text.replace("\r\n", "\n")
    revised = _edited_in_place(path, lines, old, new) or element_yaml(new)
    # The comments of entries that are gone move to the end.
    orphans = _comments(lines) - _comments(revised)
    revised += "".join(f"{comment}\n" for comment in orphans.elements())
    return revised.replace("\n", "\r\n") if "\r\n" in text else revised


def _edited_in_place(path: Path, text: str, old: Element, new: Element) -> str | None:
    """Return None for a layout that cannot be kept, such as one weight on two lines or lists shared by an alias."""
    with suppress(YAMLError, ResourceKGError):
        edited = _edited(_yaml().load(text), old, new)
        if _unordered(parse_element(path, edited.encode())) == _unordered(new):
            return edited
    return None


def _unordered(element: Element) -> tuple[object, ...]:
    texts = [getattr(element, name) for name in TEXT_FIELDS]
    return (texts, set(element.keywords), set(element.exclude), set(element.examples))


class _AsTyped(VersionedResolver):
    """Takes every value for text, so that `007` or `null` is written back as it was typed."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        return self.DEFAULT_SCALAR_TAG if kind is ScalarNode else super().resolve(kind, value, implicit)


def _yaml() -> YAML:
    yaml = YAML()
    yaml.Resolver = _AsTyped
    yaml.preserve_quotes = True
    yaml.width = 2**30
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _comments(text: str) -> Counter[str]:
    outside_values = []
    end = 0
    # This parser is stricter than the reader's. From where it gives up, every # counts as a comment.
    with suppress(YAMLError):
        for token in _yaml().scan(text.replace("\t", " ")):
            if isinstance(token, ScalarToken):
                outside_values.append(text[end : token.start_mark.index])
                end = token.end_mark.index
    outside_values.append(text[end:])
    return Counter(comment.strip() for comment in re.findall("#.*", "".join(outside_values)))


def _edited(fields: CommentedMap, old: Element, new: Element) -> str:
    for name in TEXT_FIELDS:
        if getattr(new, name) != getattr(old, name):
            fields[_key(fields, name)] = getattr(new, name)
    for name, classical in (("keywords", False), ("cues", True)):
        _edit_keywords(
            fields,
            _key(fields, name),
            [keyword for keyword in old.keywords if keyword.classical == classical],
            [keyword for keyword in new.keywords if keyword.classical == classical],
        )
    exclude = _key(fields, "exclude")
    _remove_words(fields, exclude, set(old.exclude) - set(new.exclude))
    for phrase in new.exclude:
        if phrase not in old.exclude:
            _list_at(fields, exclude, on_one_line=True).append(phrase)
    _edit_examples(fields, _key(fields, "examples"), old.examples, new.examples)
    written = io.StringIO()
    _yaml().dump(fields, written)
    return written.getvalue()


def _edit_keywords(fields: CommentedMap, key: str, old: Sequence[Keyword], new: Sequence[Keyword]) -> None:
    gone = set(old) - set(new)
    if isinstance(fields.get(key), dict):
        for weight in fields[key]:
            _remove_words(fields[key], weight, {k.word for k in gone if k.weight == float(weight)})
    else:
        _remove_words(fields, key, {keyword.word for keyword in gone})
    for keyword in sorted(new, key=lambda keyword: -keyword.weight):
        if keyword in old:
            continue
        if isinstance(fields.get(key), list) and keyword.weight == Keyword.weight:
            fields[key].append(keyword.word)
            continue
        by_weight = _mapping_at(fields, key, f"{Keyword.weight:g}")
        weight = next((w for w in by_weight if float(w) == keyword.weight), f"{keyword.weight:.15g}")
        _list_at(by_weight, weight, on_one_line=True).append(keyword.word)


def _edit_examples(fields: CommentedMap, key: str, old: Sequence[Example], new: Sequence[Example]) -> None:
    for example in set(old) - set(new):
        _remove_example(fields, key, example)
    for example in new:
        if example in old:
            continue
        entry: str | CommentedMap = example.text
        if example.source:
            entry = CommentedMap(text=example.text, source=example.source)
            entry.fa.set_flow_style()
        if isinstance(fields.get(key), list) and example.register == Example.register:
            fields[key].append(entry)
        else:
            _list_at(_mapping_at(fields, key, Example.register), example.register).append(entry)


def _remove_example(fields: CommentedMap, key: str, example: Example) -> None:
    is_by_register = isinstance(fields[key], dict)
    items = _list_at(fields[key], example.register) if is_by_register else _list_at(fields, key)
    _remove_items(items, lambda item: _text_and_source(item) == (example.text, example.source))


def _text_and_source(item: Any) -> tuple[str, str]:
    if isinstance(item, dict):
        return item[_key(item, "text")].strip(), item.get(_key(item, "source"), "").strip()
    return item.strip(), ""


def _remove_words(parent: CommentedMap, key: str, unwanted: set[str]) -> None:
    if not unwanted:
        return
    items = _list_at(parent, key, on_one_line=True)
    _remove_items(items, lambda item: unwanted.issuperset(listed_words(item)))
    # One item may hold several words.
    for at, item in enumerate(items):
        if unwanted.intersection(listed_words(item)):
            items[at] = "、".join(word for word in listed_words(item) if word not in unwanted)


def _remove_items(items: CommentedSeq, is_unwanted: Callable[[Any], bool]) -> None:
    for at in reversed(range(len(items))):
        if is_unwanted(items[at]):
            del items[at]
    if not items:
        items.fa.set_flow_style()


def _key(fields: dict[str, Any], name: str) -> str:
    """Return the field's name as the file spells it."""
    return next((key for key in fields if key.strip().lower() == name), name)


def _list_at(parent: CommentedMap, key: str, *, on_one_line: bool = False) -> CommentedSeq:
    """Return the list under a key, made of the single value that stands there if it is none yet."""
    value = parent.get(key)
    if isinstance(value, CommentedSeq):
        return value
    items = CommentedSeq([value] if value else [])
    if on_one_line:
        items.fa.set_flow_style()
    parent[key] = items
    return items


def _mapping_at(parent: CommentedMap, key: str, default_key: str) -> CommentedMap:
    """Return the mapping under a key. A bare list that stands there moves under `default_key`."""
    value = parent.get(key)
    if isinstance(value, CommentedMap):
        return value
    mapping = CommentedMap({default_key: value} if value else {})
    parent[key] = mapping
    return mapping
