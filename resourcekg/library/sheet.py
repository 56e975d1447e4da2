"""The library as a table: a row per element, or a row per keyword, example or excluded phrase."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from resourcekg.errors import ResourceKGError
from resourcekg.language import Language, Phrase
from resourcekg.library.editing import given_keywords, plain, split_words
from resourcekg.library.files import TEXT_FIELDS
from resourcekg.library.model import Element, Example
from resourcekg.tables import Column, as_typed, read_table, write_table
from resourcekg.tables.reading import FILL_IN_OR_DELETE
from resourcekg.text import clean

ELEMENT_HEADINGS = (
    *("思政元素", "思政元素名称", "课程思政元素", "元素", "元素名称", "思政点", "思政要素", "二级指标"),
    *("element name", "name", "名称", "label", "标签", "主题"),
)
_COLUMNS = (
    Column("element", ELEMENT_HEADINGS, required=True, fills_down=True),
    Column("id", ("element id", "元素编号", "元素代码", "编码", "代码", "code", "编号")),
    Column("name_en", ("英文名", "英文名称", "english name")),
    Column(
        "group", ("维度", "思政维度", "一级指标", "类别", "分类", "category", "dimension"), fills_down=True
    ),
    Column("description", ("说明", "描述", "内涵", "释义", "定义")),
    Column("description_en"),
    Column("method", ("融入方式", "融入方法", "教学方法", "教学建议")),
    Column("method_en"),
    Column("keyword", ("keywords", "关键词", "关键字", "思政关键词", "核心词", "词语", "word", "words")),
    Column("weight", ("权重",)),
    Column("classical", ("文言", "是否文言")),
    Column("cues", ("文言词", "文言关键词", "古典意象")),
    Column("exclude", ("排除", "排除词", "排除短语")),
    Column("example", ("examples", "例句", "示例", "例文", "案例")),
    Column("register", ("语体",)),
    Column("source", ("出处", "来源")),
)
HEADINGS = [column.name for column in _COLUMNS if column.name != "cues"]
_NOTHING = ("-", "—", "——", "/", "无")
_YES = ("true", "yes", "y", "1", "是", "√", "✓")
_NO = ("", "false", "no", "n", "0", "否", "×")
_REGISTERS = {"诗词": "verse", "古文": "prose", "文言": "prose", "评析": "commentary"}


def read_list(path: Path) -> list[Element]:
    """Return the elements as the table gives them: the id is empty where it gives none."""
    table = read_table(path, _COLUMNS)
    parts: dict[str, list[Element]] = defaultdict(list)
    for line, cells in table.rows:
        typed = ["" if cell in _NOTHING else cell for cell in map(as_typed, cells)]
        row = {column.name: cell for column, cell in zip(_COLUMNS, typed, strict=True)}
        try:
            part = _part(row)
        except ResourceKGError as error:
            raise table.bad_row(line, error.problem.cause, error.problem.remedy) from error
        parts[plain(part.name)].append(part)
    elements = [_joined(rows) for rows in parts.values()]
    if not any(e.keywords or e.examples or e.exclude for e in elements):
        raise ResourceKGError(
            path,
            Phrase("表中没有关键词或例句。", "no keywords or examples."),
            Phrase(
                "请把它们放在表头为“关键词”或“例句”的列中。",
                "Put them in a column headed 关键词 (keyword) or 例句 (example).",
            ),
        )
    return elements


def write_list(path: Path, elements: Sequence[Element]) -> None:
    rows = (row for element in elements for row in _rows(element))
    write_table(path, HEADINGS, ([row.get(name, "") for name in HEADINGS] for row in rows))


def write_blank_list(path: Path, language: Language) -> None:
    """Write the headings that a school's own list is likely to need."""
    headings = Phrase(
        "维度 思政元素 关键词 权重 文言 例句 说明 融入方式",
        "group element keyword weight classical example description method",
    )
    write_table(path, headings.say(language).split(), [])


def _part(row: dict[str, str]) -> Element:
    name = " ".join(clean(row["element"]).split())
    if not name:
        raise ResourceKGError(
            "",
            Phrase("没有填写思政元素。", "no element."),
            FILL_IN_OR_DELETE,
        )
    try:
        weight = float(clean(row["weight"])) if row["weight"] else None
    except ValueError as error:
        raise ResourceKGError(
            "",
            Phrase(f"“{row['weight']}”不是有效的权重。", f"“{row['weight']}” is not a weight."),
            Phrase("请填数字，如 2 或 1.5。", "Write a number such as 2 or 1.5."),
        ) from error
    classical = row["classical"].lower()
    if classical not in _YES + _NO:
        raise ResourceKGError(
            "",
            Phrase(
                f"“文言”一列中的“{row['classical']}”无法识别。",
                f"“{row['classical']}” under classical is unclear.",
            ),
            Phrase("请填“是”或“否”。", "Write 是 (yes) or 否 (no)."),
        )
    example = clean(row["example"])
    register = _REGISTERS.get(row["register"], row["register"].lower()) or Example.register
    texts: dict[str, Any] = {field: row[field] for field in TEXT_FIELDS if field != "name"}
    return Element(
        **texts,
        name=name,
        keywords=(
            *given_keywords(split_words(row["keyword"]), weight, classical in _YES if classical else None),
            *given_keywords(split_words(row["cues"]), weight, True),
        ),
        exclude=tuple(split_words(row["exclude"])),
        examples=(Example(example, register, row["source"]),) if example else (),
    )


def _joined(parts: Sequence[Element]) -> Element:
    texts: dict[str, Any] = {
        f: next(filter(None, (getattr(part, f) for part in parts)), "") for f in TEXT_FIELDS
    }
    return replace(
        parts[0],
        **texts,
        keywords=tuple(keyword for part in parts for keyword in part.keywords),
        exclude=tuple(phrase for part in parts for phrase in part.exclude),
        examples=tuple(example for part in parts for example in part.examples),
    )


def _rows(element: Element) -> Iterator[dict[str, str]]:
    # An empty group would be read as the one above it.
    named = {"element": element.name, "id": element.id, "group": element.group or _NOTHING[0]}
    yield {field: getattr(element, field) for field in TEXT_FIELDS} | named
    for k in element.keywords:
        yield named | {"keyword": k.word, "weight": f"{k.weight:g}", "classical": str(k.classical).lower()}
    for phrase in element.exclude:
        yield named | {"exclude": phrase}
    for e in element.examples:
        yield named | {"example": e.text, "register": e.register, "source": e.source}
