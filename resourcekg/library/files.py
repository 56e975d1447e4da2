"""Reading a library's folder, naming the file and line of every fault."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from resourcekg.bundled import KEYWORDS
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.library.folder import read_element_files
from resourcekg.library.model import Caution, Element, Example, Keyword, Library
from resourcekg.tables.sheets import error_at, line_place
from resourcekg.text import decode

TEXT_FIELDS = ("id", "name", "name_en", "group", "description", "description_en", "method", "method_en")
_LIST_FIELDS = ("keywords", "cues", "exclude", "examples")
_CAUTION_FIELDS = ("name", "reason", "reason_en", "words", "elements", "unless")
CAUTIONS = "cautions.yaml"
MAX_WEIGHT = 10
Built = TypeVar("Built")
_WORD_SEPARATORS = str.maketrans("，、；", ",,,")


class _Misplaced(Exception):
    """A fault at a node, raised where the file's name is not known."""

    def __init__(self, node: Node, cause: Phrase, remedy: Phrase) -> None:
        self.line = node.start_mark.line + 1
        self.cause = cause
        self.remedy = remedy


def load_library(folder: Path = KEYWORDS) -> Library:
    """Return the library in `folder`. Where it lacks a shared file, such as the background, the shipped one serves."""
    contents = read_element_files(folder)
    if not contents:
        raise ResourceKGError(
            folder,
            Phrase("没有元素文件。", "no element files."),
            Phrase(
                "请在其中的 elements/ 文件夹里为每个元素放一个 YAML 文件。",
                "Put one YAML file per element in its elements/ folder.",
            ),
        )
    elements: dict[str, Element] = {}
    for path, content in contents.items():
        element = parse_element(path, content)
        if element.id in elements:
            raise ResourceKGError(
                path,
                Phrase(
                    f"编号 {element.id} 已被另一个文件使用。",
                    f"another file already has the id {element.id}.",
                ),
                Phrase("请修改其中一个。", "Change one of them."),
            )
        elements[element.id] = element
    groups = _read_yaml(_own_or_shipped(folder, "groups.yaml"), _groups)
    order = {group: position for position, group in enumerate(groups)}
    in_order = sorted(elements.values(), key=lambda element: order.get(element.group, len(order)))
    background = _read_yaml(_own_or_shipped(folder, "background.yaml"), _background)
    ids = ids_by_name(in_order)
    cautions = tuple(_with_ids(caution, ids) for caution in read_cautions(folder))
    return Library(tuple(in_order), background, groups, cautions)


def read_cautions(folder: Path) -> tuple[Caution, ...]:
    """Return the folder's cautions, else the shipped ones, with their elements as the file names them."""
    path = _own_or_shipped(folder, CAUTIONS)
    return _parse_yaml(path, path.read_bytes(), _cautions, if_empty=())


def ids_by_name(elements: Iterable[Element]) -> dict[str, str]:
    """Return each element's id under its id, Chinese name and English name, all case-folded."""
    ids: dict[str, str] = {}
    for element in elements:
        for name in filter(None, (element.id, element.name, element.name_en)):
            ids.setdefault(name.casefold(), element.id)
    return ids


def read_element(path: Path) -> Element:
    return _read_yaml(path, _element)


def parse_element(path: Path, content: bytes) -> Element:
    with suppress(ResourceKGError):
        return _remembered_element(content)
    # Again, so that the error names the file.
    return _parse_yaml(path, content, _element)


@lru_cache(maxsize=256)
def _remembered_element(content: bytes) -> Element:
    """A change reads the whole library four times, and alters one file."""
    return _parse_yaml(Path(), content, _element)


def listed_words(text: str) -> list[str]:
    """Return the words in one item of a list, which may hold several."""
    return [word for word in map(str.strip, text.translate(_WORD_SEPARATORS).split(",")) if word]


def _own_or_shipped(folder: Path, name: str) -> Path:
    return folder / name if (folder / name).exists() else KEYWORDS / name


def _with_ids(caution: Caution, ids: dict[str, str]) -> Caution:
    known = [ids[name.casefold()] for name in caution.elements if name.casefold() in ids]
    return replace(caution, elements=tuple(dict.fromkeys(known)))


def _read_yaml(path: Path, build: Callable[[Node], Built]) -> Built:
    return _parse_yaml(path, path.read_bytes(), build)


def _parse_yaml(
    path: Path, content: bytes, build: Callable[[Node], Built], if_empty: Built | None = None
) -> Built:
    try:
        # Composing keeps line numbers, and keeps `007` or `no` as the text that was typed.
        root = yaml.compose(decode(content), Loader=yaml.CSafeLoader)
    except ResourceKGError as error:
        raise ResourceKGError.of(error.problem.of(path)) from error
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "simple key" in (error.context or "") else error.problem_mark
        raise error_at(
            path,
            line_place(mark.line + 1 if mark else 1),
            Phrase(f"格式有误（{error.problem}）。", f"{error.problem}."),
            Phrase(
                "请检查缩进和括号，每个名称后面要用英文冒号加一个空格。",
                "Check the indentation, the brackets and the plain `: ` after each name.",
            ),
        ) from error
    except yaml.YAMLError as error:
        raise ResourceKGError(
            path,
            Phrase("文件含有控制字符。", "the file holds a control character."),
            Phrase("请删去后另存为 UTF-8 纯文本。", "Remove it and save the file as plain UTF-8 text."),
        ) from error
    if root is None:
        if if_empty is not None:
            return if_empty
        raise ResourceKGError(
            path,
            Phrase("文件是空的。", "the file is empty."),
            Phrase("请补上内容，或删除它。", "Fill it in or delete it."),
        )
    try:
        return build(root)
    except _Misplaced as error:
        raise error_at(path, line_place(error.line), error.cause, error.remedy) from error


def _element(root: Node) -> Element:
    fields = _fields(root, allowed=TEXT_FIELDS + _LIST_FIELDS)
    texts: dict[str, Any] = {name: _text(fields[name]) for name in TEXT_FIELDS if name in fields}
    for name in ("id", "name"):
        if not texts.get(name):
            raise _Misplaced(
                root,
                Phrase(f"元素缺少 {name} 字段。", f"the element has no {name}."),
                Phrase(f"请加上一行 `{name}: …`。", f"Add a line `{name}: …`."),
            )
    keywords = (*_keywords(fields.get("keywords"), False), *_keywords(fields.get("cues"), True))
    examples = tuple(_examples(fields.get("examples")))
    if not keywords and not examples:
        raise _Misplaced(
            root,
            Phrase("元素既没有关键词，也没有例句。", "the element has neither keywords nor examples."),
            Phrase("请至少添加一项。", "Add some."),
        )
    return Element(
        **texts, keywords=keywords, exclude=tuple(_words(fields.get("exclude"))), examples=examples
    )


def _background(root: Node) -> tuple[Example, ...]:
    return tuple(_examples(_fields(root, allowed=("examples",)).get("examples")))


def _groups(root: Node) -> dict[str, str]:
    return {name: _text(english) for name, english in _fields(root).items()}


def _cautions(root: Node) -> tuple[Caution, ...]:
    return tuple(_caution(item) for item in _items(root))


def _caution(node: Node) -> Caution:
    fields = _fields(node, allowed=_CAUTION_FIELDS)
    texts = {name: _text(fields[name]) if name in fields else "" for name in ("name", "reason", "reason_en")}
    caution = Caution(
        **texts,
        words=tuple(_words(fields.get("words"))),
        elements=tuple(_words(fields.get("elements"))),
        unless=tuple(_words(fields.get("unless"))),
    )
    for name in ("name", "words", "elements"):
        if not getattr(caution, name):
            raise _Misplaced(
                node,
                Phrase(f"慎引条目缺少 {name}。", f"the caution has no {name}."),
                Phrase(f"请写上 `{name}: …`，或删除这一条。", f"Write `{name}: …`, or delete the caution."),
            )
    return caution


def _keywords(node: Node | None, classical: bool) -> Iterator[Keyword]:
    if not isinstance(node, MappingNode):
        yield from (Keyword(word, classical=classical) for word in _words(node))
        return
    for key, words in node.value:
        text = _text(key)
        if not (text.replace(".", "", 1).isdecimal() and 0 < float(text) <= MAX_WEIGHT):
            raise _Misplaced(
                key,
                Phrase(f"“{text}”不是有效的权重。", f"“{text}” is not a weight."),
                Phrase(
                    f"请写不超过 {MAX_WEIGHT} 的正数，如 `3: [诚信]`。",
                    f"Write a number up to {MAX_WEIGHT}, as in `3: [诚信]`.",
                ),
            )
        yield from (Keyword(word, float(text), classical) for word in _words(words))


def _words(node: Node | None) -> Iterator[str]:
    for item in _items(node):
        yield from listed_words(_text(item))


def _examples(node: Node | None) -> Iterator[Example]:
    by_register = _fields(node) if isinstance(node, MappingNode) else {Example.register: node}
    for register, items in by_register.items():
        for item in _items(items):
            fields = _fields(item, ("text", "source")) if isinstance(item, MappingNode) else {"text": item}
            if "text" not in fields or not _text(fields["text"]):
                raise _Misplaced(
                    item,
                    Phrase("例句没有内容。", "the example has no text."),
                    Phrase("请补上，或删除这一行。", "Write it or delete the line."),
                )
            yield Example(
                _text(fields["text"]), register, _text(fields["source"]) if "source" in fields else ""
            )


def _fields(node: Node, allowed: tuple[str, ...] = ()) -> dict[str, Node]:
    if not isinstance(node, MappingNode):
        raise _Misplaced(
            node,
            Phrase("这里应写成“名称: 内容”的形式。", "expected lines of the form `name: value`."),
            Phrase("请用英文冒号加一个空格。", "Use a plain colon and a space."),
        )
    fields: dict[str, Node] = {}
    for key, value in node.value:
        name = _text(key).lower() if allowed else _text(key)
        if allowed and name not in allowed:
            raise _Misplaced(
                key,
                Phrase(f"这里没有“{name}”这个字段。", f"“{name}” is not a field here."),
                Phrase(f"可用的字段有：{'、'.join(allowed)}。", f"Use one of {', '.join(allowed)}."),
            )
        if name in fields:
            raise _Misplaced(
                key,
                Phrase(f"“{name}”出现了两次。", f"“{name}” stands twice."),
                Phrase("请合并为一处。", "Join the two."),
            )
        fields[name] = value
    return fields


def _items(node: Node | None) -> list[Node]:
    if isinstance(node, SequenceNode):
        return list(node.value)
    return [] if node is None or node.value == "" else [node]


def _text(node: Node) -> str:
    if not isinstance(node, ScalarNode):
        raise _Misplaced(
            node,
            Phrase("这里应是普通文字。", "expected plain text."),
            Phrase(
                "文字中含有英文冒号或括号时，请在两端加上英文引号。",
                "Put quotation marks around text that holds `: ` or brackets.",
            ),
        )
    return str(node.value).strip()
