"""Every place of a form where civic text belongs, with the lesson that it is about."""

import re
from collections import Counter
from dataclasses import replace

from resourcekg.documents.forms import columns
from resourcekg.documents.forms.columns import Header, cell_beside
from resourcekg.documents.forms.model import Cell, Form, Grid, Line, Row, Shape, Slot, distinct
from resourcekg.documents.forms.sections import section_at
from resourcekg.documents.forms.wording import (
    NUMBERINGS,
    UNIT,
    asked_field,
    bare,
    is_blank,
    is_civic_heading,
    is_civic_label,
    is_companion_label,
    is_label,
    is_short,
    split_label,
)

_SUBJECT = re.compile(
    "(?:授课|教学|讲授|本次课?|本讲|所属|学习)?(?:题目|课题|章节|章|单元|主题|项目|任务|模块)+(?:名称|标题|题目|[及与或]?(?:内容|主题))?"
    "|授课内容"
)
_WEAK_SUBJECT = re.compile("任务|项目|模块|主题|内容")
_PLAN_LABEL = re.compile(
    "教学反思|教学后记|课后(?:小结|反思|体会)|板书设计|教学过程|教学重点|课型|教学环节|授课班级|授课时间"
)
_COURSE_TITLE = re.compile("大纲|课程标准|申报|整体设计|日历|进度|授课计划")
_TITLE_LINES = 6
_MOST_LABELS_TRIED = 40
_LONGEST_OFFERED = 10  # A longer text is a row's content.
_NUMERALS = "一二三四五六七八九十"


def civic_slots(form: Form, heading: str = "") -> list[Slot]:
    """Return the form's civic cells, boxes and sections in order, or those with this heading or label."""
    search = _Search(heading)
    for at, block in enumerate(form.blocks):
        if isinstance(block, Line):
            search.pass_line(block)
            search.add(section_at(form.blocks, at, heading))
        else:
            search.pass_table(block)
    title = _title(form)
    is_course = bool(_COURSE_TITLE.search(title)) and "教案" not in title
    is_plan = not is_course and (search.has_plan_labels or "教案" in title)
    if is_plan:
        return search.slots
    # A label that a syllabus repeats is each unit's own, and not about the whole course.
    counts = Counter(bare(slot.label) for slot in search.slots if slot.shape in (Shape.BOX, Shape.SECTION))
    slots = []
    for number, (slot, unit) in enumerate(zip(search.slots, search.units, strict=True), 1):
        if slot.shape in (Shape.BOX, Shape.SECTION) and counts[bare(slot.label)] > 1:
            slots.append(replace(slot, plan=number, subjects=(*slot.subjects, *unit)))
        else:
            slots.append(replace(slot, plan=0))
    return slots


def fillable_labels(form: Form) -> tuple[str, ...]:
    """Return those of the form's first headings and labels that have a blank place, for the teacher to choose."""
    texts = [cell.text for table in form.tables for row in table for cell in distinct(row)]
    texts += [block.text for block in form.blocks if isinstance(block, Line)]
    labels = {
        bare(text): None for text in texts if is_short(text) and 1 < len(bare(text)) <= _LONGEST_OFFERED
    }
    return tuple(
        label
        for label in list(labels)[:_MOST_LABELS_TRIED]
        if any(not slot.cell.text for slot in civic_slots(form, label))
    )


def _title(form: Form) -> str:
    lines = (block.text for block in form.blocks if isinstance(block, Line) and block.text)
    return " ".join(bare(text) for text, _ in zip(lines, range(_TITLE_LINES), strict=False) if is_short(text))


class _Lesson:
    """What the fields and headings so far say of the lesson that is being read."""

    def __init__(self) -> None:
        self.number = 1
        self.has_slots = False
        self._fields: dict[str, str] = {}
        self._headings: list[Line] = []
        self._item = 0

    @property
    def subjects(self) -> tuple[str, ...]:
        texts = [*self._fields.values(), *(line.text for line in reversed(self._headings))]
        return tuple(text for text in texts if not is_blank(text) and not is_label(text))

    def note_field(self, label: str, value: str) -> None:
        if label in self._fields and (self.has_slots or label == next(iter(self._fields))):
            self._begin_another()
        self._fields.setdefault(label, value)

    def note_line(self, line: Line) -> None:
        is_chapter = bool(NUMBERINGS[0].match(line.text)) and len(line.text) < 50 and "。" not in line.text
        if line.level:
            self._headings = [each for each in self._headings if 0 < each.level < line.level]
        if item := NUMBERINGS[1].match(line.text):
            # 五、 after a chapter's own 一、 and 二、 belongs to the whole syllabus again.
            number = _NUMERALS.find(item[1]) + 1
            if number not in (1, self._item + 1):
                self._headings = [each for each in self._headings if each.level]
            self._item = number
        if is_chapter:
            self._headings = [each for each in self._headings if each.level]
            self._item = 0
            if self.has_slots:
                self._begin_another()
        if is_chapter or line.level:
            self._headings.append(line)

    def _begin_another(self) -> None:
        self.number += 1
        self.has_slots = False
        self._fields = {}


class _Search:
    def __init__(self, chosen: str) -> None:
        self.slots: list[Slot] = []
        self.units: list[tuple[str, ...]] = []
        """For each slot, the outermost numbered title since the slot before it."""
        self._unit: tuple[int, str] | None = None
        self.has_plan_labels = False
        self._chosen = chosen
        self._lesson = _Lesson()
        self._taken: set[int] = set()
        self._column: tuple[Header, Cell, Grid] | None = None
        self._is_adjacent = False
        self._latest_box: Cell | None = None

    def add(self, slot: Slot | None) -> None:
        if slot is None:
            return
        cell = slot.cell
        self._latest_box = cell if slot.shape == Shape.BOX else None
        if slot.shape != Shape.SECTION:
            self._taken.add(id(cell))
        if cell.text and is_blank(cell.text):
            cell = cell._replace(text="")
        subjects = (*slot.subjects, *self._lesson.subjects)
        self.slots.append(replace(slot, cell=cell, subjects=subjects, plan=self._lesson.number))
        self._lesson.has_slots = True
        self.units.append((self._unit[1],) if self._unit else ())
        self._unit = None

    def pass_line(self, line: Line) -> None:
        if columns.parts_tables(line):
            self._is_adjacent = False
        self._lesson.note_line(line)
        rank = next((at for at, number in enumerate((UNIT, *NUMBERINGS)) if number.match(line.text)), None)
        if (
            rank is not None
            and is_short(line.text.replace("：", " "))
            and not is_label(split_label(line.text)[0])
        ):
            self._unit = min((rank, line.text), self._unit or (rank, ""), key=lambda unit: unit[0])
        self._note_field(*split_label(line.text))

    def pass_table(self, table: Grid) -> None:
        if self._column:
            header, heading, earlier = self._column
            self._column = None
            if columns.continues(header, earlier, table, is_adjacent=self._is_adjacent):
                self._add_column(header, heading, table)
        for top, row in enumerate(table):
            for cell in distinct(row):
                if cell.text and id(cell) not in self._taken:
                    self._taken.add(id(cell))
                    self._pass_cell(table, top, cell)
        self._is_adjacent = True

    def _pass_cell(self, table: Grid, top: int, cell: Cell) -> None:
        row = table[top]
        if is_civic_heading(cell.text, self._chosen) and columns.heads_column(table, top, cell):
            header = Header.at(table, top)
            heading = header.civic_cell(self._chosen) or _cells_under(row, cell, header.cells)[0]
            self._taken.update(map(id, row))
            self._taken.update(map(id, header.cells))
            self.has_plan_labels |= header.is_of_steps
            self._add_column(header, heading, columns.rows_under(header, table))
            return
        if is_civic_label(cell.text, self._chosen) and (box := _box(table, top, cell)):
            if id(box) not in self._taken:
                self._add_boxes(table, top, cell, box)
            return
        beside = cell_beside(row, cell)
        if is_companion_label(cell.text) and beside is not None and self._follows_box(table, top):
            self._join(beside, cell.text)
            return
        if beside is not None and is_short(cell.text) and not is_label(beside.text):
            self._note_field(cell.text, beside.text)
        elif len(distinct(row)) == 1 and len(cell.lines) == 1:
            self._lesson.note_line(cell.lines[0])
        for at, line in enumerate(cell.lines):
            label, rest = split_label(line.text)
            if rest:
                self._note_field(label, rest)
            self.add(section_at(cell.lines, at, self._chosen, in_cell=True))

    def _add_boxes(self, table: Grid, top: int, label: Cell, box: Cell) -> None:
        """Add a label's box, and those of the further labels that it stands beside."""
        inner = cell_beside(table[top], label)
        if inner is None or inner is box:
            self.add(Slot(box, Shape.BOX, label.text))
            return
        self.add(Slot(box, Shape.BOX, label.text + inner.text))
        self._taken.add(id(inner))
        for at in range(top + 1, len(table)):
            if any(cell is label for cell in table[at]) and (inner := cell_beside(table[at], label)):
                further = _box(table, at, label)
                if further is not None and further is not inner and self._join(further, inner.text):
                    self._taken.add(id(inner))

    def _follows_box(self, table: Grid, top: int) -> bool:
        """Return whether the latest slot is a box in this row or the one above."""
        near = (cell for row in table[max(top - 1, 0) : top + 1] for cell in row)
        return any(cell is self._latest_box for cell in near)

    def _join(self, box: Cell, label: str) -> bool:
        """Make the box a companion of the latest slot, if it asks for another field, and return whether it did."""
        slot = self.slots[-1]
        is_free = not self._chosen and id(box) not in self._taken and not is_label(box.text)
        if not is_free or any(place.field == asked_field(label) for place in slot.places):
            return False
        self.slots[-1] = slot.joined(box, label)
        self._taken.add(id(box))
        self._latest_box = box
        return True

    def _add_column(self, header: Header, heading: Cell, rows: Grid) -> None:
        companions = [] if self._chosen else header.companions(heading)
        slots = columns.column_slots(header, heading, rows, companions)
        for slot in slots:
            self.add(slot)
        if slots and slots[0].shape == Shape.BOX:
            return
        self._column = (header, heading, rows)
        # A row of the schedule has its civic place, and names no lesson for what follows.
        for row in rows:
            if len(distinct(row)) >= len(distinct(header.cells)):
                self._taken.update(map(id, row))

    def _note_field(self, label: str, value: str) -> None:
        name = bare(label)
        if _SUBJECT.fullmatch(name):
            self._lesson.note_field(name, value)
            self.has_plan_labels |= not _WEAK_SUBJECT.search(name)
        elif _PLAN_LABEL.fullmatch(name):
            self.has_plan_labels = True


def _box(table: Grid, top: int, label: Cell) -> Cell | None:
    """Return the box beside a label, or else the one under it."""
    row = table[top]
    beside = cell_beside(row, label)
    if beside is not None:
        if not is_label(beside.text):
            return beside
        # 课程思政 may stand beside several labels of its own, each with a box.
        inner = cell_beside(row, beside)
        is_own = is_civic_label(f"思政{bare(beside.text)}")
        return inner if inner is not None and is_own and not is_label(inner.text) else None
    if top + 1 == len(table):
        return None
    under, *more = _cells_under(row, label, table[top + 1])
    return None if more or under is label or is_label(split_label(under.text)[0]) else under


def _cells_under(row: Row, cell: Cell, lower: Row) -> list[Cell]:
    return distinct(below for above, below in zip(row, lower, strict=True) if above is cell)
