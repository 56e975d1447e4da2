"""The class's progress, previews of imports, and leaving one course. All the students are synthetic."""

import pytest

from resourcekg import ResourceKGError

POEM, CHARCOAL, POLE = "第一章/示儿.md", "第一章/卖炭翁.md", "第二章/立木.md"


@pytest.fixture
def taught(workspace, course, table):
    workspace.score(course)
    workspace.import_table("students", table("student", "001", "002", "003"), course="文学")
    log = table(
        "student,resource,action,time",
        f"001,{POEM},view,2025-09-01 08:00",
        f"001,{POEM},finish,2025-09-02 08:00",
        f"001,{CHARCOAL},finish,",
        f"002,{POEM},finish,",
        f"002,{POLE},view,",
        f"003,{POLE},search,2025-09-03 08:00",
    )
    workspace.import_table("events", log, course="文学")
    return workspace


def counts(workspace, course="文学"):
    return {
        each.student: (each.opened, each.finished) for each in workspace.progress(course=course).students()
    }


def test_opening_is_not_finishing_and_searching_is_neither(taught, rows):
    assert rows("progress", "--course", "文学") == [
        {"student": "001", "opened": 2, "finished": 2, "last": "2025-09-02T08:00:00+08:00"},
        {"student": "002", "opened": 2, "finished": 1, "last": ""},
        {"student": "003", "opened": 0, "finished": 0, "last": ""},
    ]
    assert [row["student"] for row in rows("progress", "--not-started")] == ["003"]
    chapters = rows("progress", "--by", "chapter")
    assert [(row["opened"], row["finished"], row["students"]) for row in chapters] == [(2, 1, 3), (1, 0, 3)]
    taught.marks.clear("001", POEM, "finish")
    assert counts(taught)["001"] == (2, 1)


def test_civic_material_follows_her_decisions(taught, rows):
    def studied(by):
        found = rows("progress", "--by", by)
        return {(row["opened"], row["finished"]) for row in found if row["element"] == "patriotism"}

    for entry in taught.progress().entries():
        if entry.resource != POEM:
            taught.review.reject(entry.resource, entry.element)
    taught.review.accept(POEM, "patriotism")
    assert studied("entry") == studied("element") == {(2, 2)}
    taught.review.reject(POEM, "patriotism")
    assert studied("entry") == studied("element") == set()


def test_a_student_leaves_one_course_and_keeps_the_other(taught, course, table, run):
    taught.course("文学").copy("诗歌")
    taught.import_table("events", table("student,resource", f"001,{POLE}"), course="诗歌")
    taught.import_table("scores", table("student,resource,score", f"001,{POLE},50"), course="文学")
    taught.import_table("students", table("student", "009"))
    taught.record("001", f"文学/{POLE}", "finish")
    assert counts(taught, "诗歌") == {"001": (1, 0), "009": (0, 0)}
    assert run("forget", "001", "--course", "文学").exit_code == 0
    assert list(counts(taught)) == ["002", "003", "009"]
    assert counts(taught, None)["001"] == (1, 0)
    with pytest.raises(ResourceKGError, match="no other"):
        taught.imports.unenrol("001", "诗歌")


def test_a_preview_foretells_the_import_and_stores_nothing(taught, table, run):
    log = table("学号,资源", f"20230155,{POEM}", "001,没有的课件")
    before = (counts(taught), taught.imports.list(), taught.progress().unmatched())
    preview = taught.imports.preview(log, course="文学")
    assert "没有的课件" in run("import", "auto", log, "--preview").output
    assert (counts(taught), taught.imports.list(), taught.progress().unmatched()) == before
    assert preview.outcome == taught.import_table(preview.kind, log, course="文学")
    assert (preview.outcome.new_students, preview.outcome.unmatched) == (1, ("没有的课件",))
    assert taught.access.share([each.resource for each in taught.marks.history("001")]) == 2


@pytest.mark.parametrize(
    ("kind", "lines"),
    [
        ("students", ["序号,学号,姓名,班级,学院", "1,2023001,张三,1班,文学院"]),
        ("students", ["名单", "学号,姓名,专业,年级", "2023001,张三,中文,2023"]),
        ("scores", ["学号,姓名,专业,测验一,测验二", "2023001,张三,中文,80,90"]),
        ("events", ["学号,任务点,详情", "2023001,示儿,已完成"]),
        ("friends", ["student,friend", "1,2"]),
        ("relations", ["head,relation,tail", "a,requires,b"]),
    ],
)
def test_the_kind_is_told_from_the_file(workspace, table, kind, lines):
    assert workspace.imports.kind_of(table(*lines)) == kind


def test_an_unmatched_title_is_not_found_in_the_graph_of_the_material(taught, table):
    taught.import_table("events", table("学号,资源", "001,没有的课件"), course="文学")
    names = {node.name for node in taught.graph.build(students=False).nodes.values()}
    assert "示儿" in names
    assert "没有的课件" not in names
