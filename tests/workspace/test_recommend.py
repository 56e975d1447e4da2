from dataclasses import replace

import pytest

from resourcekg import ResourceKGError
from resourcekg.recommend import Recommender
from resourcekg.workspace.recommend import Lists

CIVIC = {"第一章/示儿.md", "第一章/卖炭翁.md", "第二章/立木.md"}


@pytest.fixture
def class_of_one(workspace, course, table):
    workspace.score(course)
    workspace.import_table("events", table("student,resource", "007,第一章/示儿.md"))
    return workspace


def listed(workspace, *args, **options):
    return [row.resource for row in workspace.recommend(*args, **options)]


def test_a_class_of_one_gets_the_unused_civic_resources_and_then_the_rest(class_of_one):
    *civic, last = listed(class_of_one, "007")
    assert (set(civic), last) == (CIVIC - {"第一章/示儿.md"}, "第二章/矩阵.md")


def test_a_new_student_is_served_from_interests_or_a_query(class_of_one, table):
    class_of_one.import_table("students", table("student,interests", "008,诚信"))
    assert listed(class_of_one, "008")[0] == "第二章/立木.md"
    assert listed(class_of_one, "nobody", query="百姓疾苦")[0] == "第一章/卖炭翁.md"


@pytest.mark.parametrize(("student", "fix"), [("99", "import students"), ("7", "Did you mean 007")])
def test_an_unknown_student_is_told_how_to_go_on(class_of_one, student, fix):
    with pytest.raises(ResourceKGError, match=fix):
        class_of_one.recommend(student)


def test_a_single_event_changes_the_list_without_a_refit(class_of_one, monkeypatch):
    first, *others = listed(class_of_one, "007")
    monkeypatch.delattr(Recommender, "fit")
    class_of_one.record("007", first, "finish")
    assert listed(class_of_one, "007") == others


def test_an_imported_resource_counts_as_chosen(class_of_one, table):
    assert "v1" not in listed(class_of_one, "007")
    class_of_one.import_table("resources", table("resource,title", "v1,线性代数"))
    class_of_one.import_table("relations", table("head,relation,tail", "v1,covers,行列式"))
    assert set(listed(class_of_one, "007", k=3)) == CIVIC - {"第一章/示儿.md"} | {"v1"}


def test_importing_twice_counts_nothing_twice(workspace, table):
    path = table("student,resource,time", "1,a,2025-09-01", "1,a,2025-09-01", "1,b,")
    assert [workspace.import_table("events", path).changed for _ in range(2)] == [2, 0]
    assert [(row.resource, row.score) for row in workspace.recommend("1", revisit=True)] == [
        ("a", 2),
        ("b", 1),
    ]


def test_a_failed_import_changes_nothing(workspace, table):
    with pytest.raises(ResourceKGError, match="line 3"):
        workspace.import_table("events", table("student,resource,time", "1,a,2025-09-01", "2,b,soon"))
    assert workspace.is_empty()


def test_a_course_with_nothing_civic_still_has_a_list(workspace, course, table):
    algebra = course.parent / "代数"
    algebra.mkdir()
    (course / "第二章/矩阵.md").rename(algebra / "矩阵.md")
    workspace.score(course, algebra)
    workspace.import_table("students", table("student", "01"), course="代数")
    assert [row.resource for row in workspace.recommend("01")] == ["矩阵.md"]


@pytest.mark.parametrize("ending", ["finish", "dislike"])
def test_opening_on_the_pages_keeps_a_resource_listed_until_it_is_ended(class_of_one, ending):
    class_of_one.record("007", "第一章/示儿.md")
    class_of_one.record("007", "第二章/立木.md")
    rows = list(class_of_one.recommend("007"))
    assert [(row.resource, row.opened) for row in rows[:2]] == [
        ("第二章/立木.md", True),
        ("第一章/卖炭翁.md", False),
    ]
    assert "第一章/示儿.md" not in listed(class_of_one, "007")
    class_of_one.record("007", "第二章/立木.md", ending)
    assert "第二章/立木.md" not in listed(class_of_one, "007")
    assert listed(class_of_one, "007", query="商鞅") == ["第二章/立木.md"]


def test_a_row_points_at_its_entry_or_at_the_match(workspace, course, table):
    filler = "## 预备\n\n矩阵的秩等于其列向量组的极大线性无关组所含向量的个数，行列式也由此可知。\n\n"
    lesson = course / "第二章/立木.md"
    lesson.write_text(lesson.read_text("utf-8").replace("\n\n", f"\n\n{filler}## 故事\n\n"), "utf-8")
    workspace.score(course)
    workspace.import_table("students", table("student", "01"))
    passages = workspace.lists()._store.contents.passages
    (usual,) = [row for row in workspace.recommend("01") if row.resource == "第二章/立木.md"]
    (found,) = workspace.recommend("01", query="行列式")
    texts = [
        each.text for each in passages(workspace.lists()._store.resources.index().get(usual.resource).id)
    ]
    assert "商鞅" in texts[usual.at]
    assert "行列式" in texts[found.at]
    assert usual.at > found.at
    assert "第二章" in usual.chapter


def test_a_model_fitted_earlier_serves_the_course_as_it_is_now(class_of_one, course, table, monkeypatch):
    earlier = class_of_one.lists().fitted("hybrid")
    monkeypatch.setattr(Lists, "fitted", lambda *_: earlier)
    (course / "第二章/立木.md").unlink()
    (course / "第二章/死锁.md").write_text("# 第三节\n\n银行家算法可以避免死锁。", "utf-8")
    class_of_one.score(course)
    class_of_one.import_table("students", table("student", "008"))
    rows = list(class_of_one.recommend("008"))
    assert [row.rank for row in rows] == [1, 2, 3, 4]
    assert rows[-1].resource == "第二章/死锁.md"
    assert not any("立木" in row.resource + row.reason for row in rows)
    assert listed(class_of_one, "008", query="银行家") == ["第二章/死锁.md"]
    class_of_one.access.share(["第一章/示儿.md"])
    assert listed(class_of_one, "008", shared_only=True) == ["第一章/示儿.md"]


def test_students_get_a_list_though_the_settings_name_an_untrained_network(class_of_one):
    class_of_one.access.share(["第二章/立木.md"])
    settings = replace(class_of_one.settings, collaborative="lightgcn")
    assert listed(class_of_one, "007", shared_only=True, settings=settings) == ["第二章/立木.md"]
