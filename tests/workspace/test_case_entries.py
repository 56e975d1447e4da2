import json
from dataclasses import replace

import pytest

from resourcekg import Case
from resourcekg.cases.model import Maker
from tests.conftest import LESSONS

RANK = "矩阵的秩等于其列向量组的极大线性无关组所含向量的个数。"
CHAPTERS = {
    "第一章 甲乙丙.md": RANK,
    "第二章 丁戊己.md": RANK * 2,
    "第三章 甲乙丙的故事.md": LESSONS["第二章/立木.md"][8:],
}
FIRST = Case(
    "first",
    "第一个故事",
    "事实一。",
    ("甲乙丙", "丁戊己"),
    ("honesty",),
    source="某书",
    tie="相通。",
    activity="算一算。",
)
SECOND = replace(
    FIRST, id="second", title="第二个故事", points=("其他", "丁戊己"), elements=("honesty", "friendship")
)


@pytest.fixture
def offered(workspace, tmp_path, monkeypatch):
    from resourcekg.cases import matching

    monkeypatch.setattr(matching, "shipped_cases", lambda: (FIRST, SECOND))
    monkeypatch.setattr("resourcekg.workspace.cases.shipped_cases", lambda: (FIRST, SECOND))
    matching.matcher_with.cache_clear()
    (tmp_path / "线性代数").mkdir()
    for name, text in CHAPTERS.items():
        (tmp_path / "线性代数" / name).write_text(text, "utf-8")
    workspace.score(tmp_path / "线性代数")
    yield workspace
    matching.matcher_with.cache_clear()


def placed(workspace):
    return [(entry.number, entry.case or entry.origin) for entry in workspace.hand_in.entries()]


def test_a_case_fills_only_a_chapter_without_a_good_passage_and_never_twice(offered):
    assert placed(offered) == [(1, "first"), (2, "second"), (3, "passage")]


def test_a_case_is_to_be_checked_until_it_is_confirmed(offered, rows):
    row = rows("entries")[0]
    assert (row["origin"], row["source"], row["where"]) == ("case", "某书", "案例（待核实） · 某书")
    offered.review.accept(entry=row["entry"])
    assert [rows("entries")[0][field] for field in ("entry", "status", "where")] == [
        row["entry"],
        "confirmed",
        "案例 · 某书",
    ]


def test_a_rejected_case_gives_way_and_undoing_brings_it_back(offered):
    id = offered.hand_in.entries()[0].entry
    offered.review.reject(entry=id)
    assert placed(offered) == [(2, "second"), (3, "passage")]
    offered.review.undo(entry=id)
    assert placed(offered)[0] == (1, "first")


def test_a_confirmed_case_outlasts_a_change_of_the_book(offered):
    offered.review.edit(offered.hand_in.entries()[0].entry, goal="我的目标")
    offered._store.cases.save([replace(FIRST, facts="改写了。", maker=Maker.TEACHER)])
    entry = offered.hand_in.entries()[0]
    assert (entry.passage, entry.goal) == ("第一个故事：事实一。", "我的目标")


def test_she_can_put_any_case_in_any_chapter(offered, run):
    added = run("review", "add", "--chapter", 3, "--case", "第二个故事", "friendship")
    assert added.exit_code == 0, added.output
    assert placed(offered) == [(1, "first"), (3, "second"), (3, "passage")]


def test_a_design_names_its_point_and_ground_in_the_disciplines_terms(offered, run, rows):
    case, _, passage = offered.hand_in.entries()
    assert case.method == "讲“甲乙丙”时引入案例“第一个故事”：相通。课堂任务：算一算。"
    assert "商鞅言而有信" in passage.method and passage.point in passage.method and "例题" in passage.method
    assert "诚实守信" in passage.goal and "解题" in passage.assessment
    assert run("courses", "discipline", "线性代数", "法学").exit_code == 0
    assert rows("courses", "list")[0]["discipline"] == "law"
    assert "依法说理" in offered.hand_in.entries()[2].assessment


def test_suggestions_for_a_file_of_topics(offered, run, rows, table):
    path = table(
        json.dumps({"course": "线性代数", "topic": "甲乙丙"}), "", '{"topic": "无关"}', name="topics.jsonl"
    )
    [row] = rows("cases", "suggest", "--file", path, "-k", 1)
    assert [row[field] for field in ("topic", "rank", "case", "element", "source")] == [
        "甲乙丙",
        1,
        "first",
        "honesty",
        "某书",
    ]
    broken = run("cases", "suggest", "--file", table('{"course": "x"}', name="broken.jsonl"))
    assert broken.exit_code == 1 and "第 1 行" in broken.stderr
