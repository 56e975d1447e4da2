"""Cases as the rows of a table, out and back."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from resourcekg.cases.book import discipline_named, disciplines, shipped_cases
from resourcekg.cases.columns import COLUMNS, case_tables
from resourcekg.cases.model import Case, Maker
from resourcekg.errors import ResourceKGError
from resourcekg.language import Language, Phrase
from resourcekg.library import Library
from resourcekg.tables import Table, as_typed
from resourcekg.tables.reading import FILL_IN_OR_DELETE, is_summary
from resourcekg.text import HAN, clean, fold
from resourcekg.text.escaping import ILLEGAL_IN_XML
from resourcekg.text.likeness import letters

LONGEST_CELL = 5000
_MOST_INFERRED = 2
_ITEM = re.compile(r"(?:《[^《》]*》|[^、，,；;|\n])+")
_BETWEEN_ITEMS = re.compile(rf"(?<=[{HAN}])[ /]+(?=[{HAN}])|(?<=》)(?=《)|[①-⑳]|\s\d\d?[.．、](?!\d)")
_NUMBERING = re.compile(r"^\s*(?:\d{1,2}[.．)）](?!\d)|[(（]\d{1,2}[)）]|\d{1,2}$)")
_OPENING = re.compile(r"[^。！？\n]{1,24}")
_BLANKS = ("-", "—", "——", "/", "无", "暂无")
_UNTOLD = Phrase("既没有案例名称，也没有案例内容。", "neither a title nor facts.")

Row = Mapping[str, str]
"""The cells of the columns that the table has, by field."""


def headings(language: Language) -> list[str]:
    return [column.label.say(language) for column in COLUMNS]


def own_id(*texts: str) -> str:
    """Return an id that is the same whenever the texts are."""
    return f"own-{hashlib.sha256(' '.join(map(letters, texts)).encode()).hexdigest()[:8]}"


class CaseTable:
    """`own` are the teacher's stored cases, which a row may continue."""

    def __init__(
        self, library: Library, own: Sequence[Case], elements_in: Callable[[str], list[str]]
    ) -> None:
        self._library = library
        self._elements = {element.id: element for element in library.elements}
        self._elements_in = elements_in
        self._shipped = {case.id: case for case in shipped_cases()}
        self._known = self._shipped | {case.id: case for case in own}
        self._by_text = {own_id(case.title, case.facts): case.id for case in self._known.values()}
        self.unknown_elements: dict[str, None] = {}
        """What the rows that were read call elements, and the library has no word for."""

    def row(self, case: Case, language: Language) -> dict[str, str]:
        elements = [
            self._elements[id].name_in(language) if id in self._elements else id for id in case.elements
        ]
        discipline = disciplines().get(case.discipline)
        return {column.name: getattr(case, column.name) for column in COLUMNS} | {
            "points": "、".join(case.points),
            "elements": "、".join(elements),
            "courses": "、".join(case.courses),
            "discipline": Phrase(discipline.name, discipline.name_en).say(language) if discipline else "",
        }

    def read(self, path: Path) -> list[Case]:
        """Return the file's cases. One that the teacher has not changed keeps its maker."""
        cases: dict[str, Case] = {}
        for table in case_tables(path):
            for line, row in _rows(table):
                case = self._case(row, cases)
                if cases.setdefault(case.id, case) != case:
                    raise table.bad_row(
                        line,
                        Phrase(
                            f"“{case.title}”与前面的案例重复，内容却不同。",
                            f"an earlier row has the id {case.id}.",
                        ),
                        Phrase(
                            "请删去一行；若是新案例，请改名并清空案例ID。",
                            "Delete one, or retitle it and clear its id.",
                        ),
                    )
        if not cases:
            raise ResourceKGError(
                path,
                Phrase("表头下面没有案例。", "there are no cases under the header."),
                Phrase("请每行填写一个案例。", "Write one in each row."),
            )
        return list(cases.values())

    def typed(self, old: Case | None, fields: Row) -> Case:
        """Return the case with these fields changed, as if in its row of a table; for None, a new case."""
        row = {field: _text(text.strip()) for field, text in fields.items()}
        title = row.get("title", old.title if old else "")
        facts = row.get("facts", old.facts if old else "")
        if not (title or facts):
            raise ResourceKGError("", _UNTOLD, Phrase("请至少填写一项。", "Give one of them."))
        if max(map(len, row.values()), default=0) > LONGEST_CELL:
            cause = Phrase(f"有一项超过 {LONGEST_CELL} 字。", f"a field is over {LONGEST_CELL} characters.")
            raise ResourceKGError(title[:20], cause, Phrase("请精简。", "Shorten it."))
        id = old.id if old else own_id(title, facts)
        if not old and id in self._known:
            raise ResourceKGError(
                title[:20],
                Phrase("这个案例已经添加过了。", "this case has been added before."),
                Phrase("请修改那一个，或换一个名称。", "Edit that one, or give another title."),
            )
        if row.get("discipline"):
            # A table's unknown discipline is passed over. A typed one is a mistake.
            discipline_named(row["discipline"])
        return self._case({**row, "id": id}, {})

    def _case(self, row: Row, earlier: Mapping[str, Case]) -> Case:
        id = self._id(row, earlier)
        for known in (self._shipped.get(id), self._known.get(id)):
            if known and self._edited(known, row) == known:
                return known
        case = self._edited(self._known.get(id) or Case(id, "", ""), row)
        opening = _OPENING.search(case.facts)
        return replace(
            case,
            title=case.title or (opening[0] if opening else case.facts),
            elements=case.elements or self._inferred(f"{case.title}。{case.facts}{case.tie}{case.goal}"),
            maker=Maker.TEACHER,
        )

    def _id(self, row: Row, earlier: Mapping[str, Case]) -> str:
        given = "-".join(row.get("id", "").split())
        # A bare number only counts the rows.
        if given and not given.isdigit():
            return given
        title = row.get("title", "")
        facts = row.get("facts", "")
        if known := self._by_text.get(own_id(title, facts)):
            return known
        id = own_id(title or facts, row.get("courses", ""))
        return own_id(title, facts) if id in earlier and earlier[id].facts != facts else id

    def _edited(self, case: Case, row: Row) -> Case:
        """Return the case with the cells that differ from what an export would hold."""
        exported = (self.row(case, "zh"), self.row(case, "en"))
        changes: dict[str, Any] = {
            field: self._value(field, cell, case)
            for field, cell in row.items()
            if field != "id" and all(_bare(cell) != _bare(each[field]) for each in exported)
        }
        return replace(case, **changes)

    def _value(self, field: str, cell: str, case: Case) -> str | tuple[str, ...]:
        if field == "points":
            return _items(cell)
        if field == "courses":
            return tuple(name.strip("《》") for name in _items(cell))
        if field == "elements":
            return tuple(dict.fromkeys(id for name in _items(cell) for id in self._named(name, case)))
        if field == "discipline":
            with suppress(ResourceKGError):
                return discipline_named(cell).id
            return ""
        return _bare(cell) if field == "title" else cell

    def _named(self, name: str, case: Case) -> tuple[str, ...]:
        """Return the element with this id or name, else the one whose name or keywords the words hold."""
        if name in case.elements:
            return (name,)
        with suppress(ResourceKGError):
            return (self._library.element(fold(name)).id,)
        found = self._inferred(name)[:1]
        if not found:
            self.unknown_elements[name] = None
        return found

    def _inferred(self, text: str) -> tuple[str, ...]:
        return tuple(self._elements_in(clean(text))[:_MOST_INFERRED])


def _rows(table: Table) -> Iterator[tuple[int, Row]]:
    for line, cells in table.rows:
        row = {
            column.name: _text(cell)
            for column, cell in zip(COLUMNS, cells, strict=True)
            if column.name in table.positions
        }
        filled = [cell for cell in row.values() if cell and not cell.isdigit()]
        if not filled or (len(filled) == 1 and is_summary(filled[0])):
            continue
        if not (row.get("title") or row.get("facts")):
            raise table.bad_row(line, _UNTOLD, FILL_IN_OR_DELETE)
        if max(map(len, filled)) > LONGEST_CELL:
            cause = Phrase(f"有一格超过 {LONGEST_CELL} 字。", f"a cell is over {LONGEST_CELL} characters.")
            raise table.bad_row(line, cause, Phrase("请精简后再导入。", "Shorten it."))
        yield line, row


def _text(cell: str) -> str:
    text = ILLEGAL_IN_XML.sub("", unicodedata.normalize("NFC", as_typed(cell))).replace("\r\n", "\n")
    return "" if text in _BLANKS else text


def _items(cell: str) -> tuple[str, ...]:
    items = (_NUMBERING.sub("", item).strip(" 。") for item in _ITEM.findall(_BETWEEN_ITEMS.sub("、", cell)))
    return tuple(dict.fromkeys(filter(None, items)))


def _bare(cell: str) -> str:
    return " ".join(cell.split())
