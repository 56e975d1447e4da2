"""Which kind of table a file holds, so that it is not imported as another."""

from collections.abc import Sequence
from dataclasses import replace

from resourcekg.activity import event_table, quiz_table
from resourcekg.activity.cells import marks
from resourcekg.activity.exports import NAME_COLUMNS, RENAME_COLUMNS, Source
from resourcekg.activity.misplaced_names import are_names, check_not_transposed, check_titles, first_cells
from resourcekg.activity.people import DETAILS, FRIEND, IDS, STUDENT
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.tables import Column, Table
from resourcekg.tables.reading import choose_headings, find_tables, no_header, plain_heading
from resourcekg.tables.sheets import Sheet

CALLED = {
    "events": Phrase("学习记录", "learning events"),
    "scores": Phrase("成绩", "marks"),
    "students": Phrase("学生名单", "a class list"),
    "friends": Phrase("好友关系", "friendships"),
    "resources": Phrase("资源目录", "a list of resources"),
    "relations": Phrase("资源关系", "relations"),
    "knowledge": Phrase("知识点", "knowledge points"),
}
_NUMBERED_STUDENT = Column("student", (*IDS, "学生", "姓名", "学生姓名", "student name"), required=True)
_PERSONAL = Column("personal", ("major", "专业", "性别", "gender", "sex", "班级"), required=True)
_PLATFORM_LOGS = (
    (STUDENT, Column("event context", ("事件情境", "事件上下文", "事件背景"), required=True)),
    (STUDENT, Column("title", required=True), Column("views", required=True)),
)
_WITHOUT_STUDENTS = {
    "relations": (Column("head", ("头实体",), required=True), Column("tail", ("尾实体",), required=True)),
    "knowledge": (Column("一级知识点", required=True),),
    "resources": (event_table.RESOURCE, Column("title", ("标题", "名称", "资源标题"), required=True)),
}


def only_of_kind(kind: str, source: Source, columns: Sequence[Column]) -> Source:
    """Return the source without its sheets of other kinds, or raise an error if that leaves nothing to read."""
    kept = []
    other_kinds = []
    for sheet in source.sheets:
        other = _other_kind(kind, replace(source, chosen_sheets=[sheet]), columns)
        if other:
            other_kinds.append(other)
        else:
            kept.append(sheet)
    rest = replace(source, chosen_sheets=kept)
    key = choose_headings(columns, source.columns)[:1]
    if other_kinds and not (kept and kept[0].name and find_tables(kept, key)):
        raise _wrong_kind(source, kind, other_kinds[0])
    for table in rest.tables(columns):
        check_titles(table)
    if columns[0] is STUDENT:
        for table in find_tables(kept, key):
            check_not_transposed(table)
    return rest


def unrecognised(kind: str, source: Source, columns: Sequence[Column], likely: str = "") -> ResourceKGError:
    """Return the error that names the missing columns, and the kind that the file seems to be."""
    wanted = choose_headings(columns, source.columns)
    likely = kind_by_headings(source.sheets, STUDENT) or likely or likely_kind(source.sheets)
    if likely in ("", kind):
        return no_header(source.path, source.sheets, wanted, NAME_COLUMNS, RENAME_COLUMNS)
    called = CALLED[likely]
    remedy = Phrase(
        f"{NAME_COLUMNS.zh}如果这是{called.zh}，请改用 `import {likely}`。",
        f"{NAME_COLUMNS.en} If the file holds {called.en}, use `import {likely}`.",
    )
    on_page = Phrase(
        f"{RENAME_COLUMNS.zh}如果这是{called.zh}，请作为{called.zh}导入。",
        f"{RENAME_COLUMNS.en} If the file holds {called.en}, import it as {likely}.",
    )
    return no_header(source.path, source.sheets, wanted, remedy, on_page)


def _other_kind(kind: str, source: Source, columns: Sequence[Column]) -> str:
    """Return the kind of the source's one sheet, if it would be misread as `kind`."""
    if not source.names_only_student:
        return ""
    student = choose_headings([STUDENT], source.columns if columns[0] is STUDENT else {})[0]
    found = kind_by_headings(source.sheets, student)
    tables = source.tables(columns)
    if kind == "resources":
        return (found or "students") if tables and _lists_people(tables[0]) else ""
    if kind == "students":
        return "" if tables and _describes_students(tables[0]) else found
    if kind == "scores":
        is_quiz_table = tables and {"resource", "knowledge point"} & tables[0].positions.keys()
        return "" if is_quiz_table or found == kind else found
    return found if (kind, found) == ("events", "scores") else ""


def kind_by_headings(sheets: Sequence[Sheet], student: Column) -> str:
    """Return "events", "scores" or "friends" if the headings show it, else ""."""
    logs = find_tables(sheets, (student, *event_table.COLUMNS[1:]))
    if logs and _is_weighted_mark(logs[0]):
        return "scores"
    quizzes = find_tables(sheets, (student, *quiz_table.COLUMNS[1:]))
    says_what_was_done = logs and {"action", "rating", "count"} & logs[0].positions.keys()
    if quizzes and not says_what_was_done and _is_quiz_table(quizzes[0]):
        return "scores"
    if logs or any(find_tables(sheets, columns) for columns in _PLATFORM_LOGS):
        return "events"
    return "friends" if find_tables(sheets, (student, FRIEND)) else ""


def likely_kind(sheets: Sequence[Sheet]) -> str:
    for kind, columns in _WITHOUT_STUDENTS.items():
        if find_tables(sheets, columns):
            return kind
    rosters = find_tables(sheets, (STUDENT, *DETAILS))
    if not rosters:
        return ""
    header = rosters[0].header
    others = set(map(plain_heading, header)) - {"", *STUDENT.plain_headings, *STUDENT.labelled_under}
    return "students" if len(rosters[0].positions) > 1 or others <= set(_PERSONAL.plain_headings) else ""


def _is_weighted_mark(log: Table) -> bool:
    """A grade sheet may head a part of its mark 课件(10%)."""
    return "%" in log.headings["resource"]


def _is_quiz_table(table: Table) -> bool:
    if not {"resource", "knowledge point"} & table.positions.keys():
        return False
    numbers = [marks(cell)[0] for cell in first_cells(table, "score")]
    if plain_heading(table.headings["score"]) == "grade" and "out_of" not in table.positions:
        # A grade is also a year of study.
        return any(12 < number < 1900 for number in numbers)
    return any(number >= 0 for number in numbers)


def _describes_students(table: Table) -> bool:
    students = first_cells(table, "student")
    has_details = any(column.name in table.positions for column in DETAILS)
    return has_details and len(set(students)) == len(students)


def _lists_people(catalogue: Table) -> bool:
    sheets = [catalogue.sheet]
    if any(table.line == catalogue.line for table in find_tables(sheets, [_NUMBERED_STUDENT])):
        return not {"text", "url"} & catalogue.positions.keys()
    if plain_heading(catalogue.headings["title"]) != "name" or len(catalogue.positions) > 2:
        return False
    return bool(find_tables(sheets, [_PERSONAL])) or are_names(first_cells(catalogue, "title"))


def _wrong_kind(source: Source, asked: str, found: str) -> ResourceKGError:
    called = CALLED[found]
    return ResourceKGError(
        source.path,
        Phrase(
            f"表格的内容是{called.zh}，不是{CALLED[asked].zh}。",
            f"the table holds {called.en}, not {CALLED[asked].en}.",
        ),
        Phrase(f"请改用 `import {found}`。", f"Use `import {found}`."),
        on_page=Phrase(f"请作为{called.zh}导入。", f"Import it as {found}."),
    )
