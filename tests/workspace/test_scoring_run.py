import shutil

import pytest

from resourcekg import ResourceKGError
from resourcekg.scoring.encoder import Encoder

POEM = "第一章/示儿.md"


def scores(workspace, resource):
    return {f.element: f.score for f in workspace.findings(all_elements=True) if f.resource == resource}


def used(workspace, student="01"):
    return [row.resource for row in workspace.recommend(student, revisit=True)]


def test_each_lesson_gets_its_element_and_the_technical_one_none(workspace, course):
    workspace.score(course)
    best = {finding.resource: finding.element for finding in reversed(list(workspace.findings()))}
    assert best == {POEM: "patriotism", "第一章/卖炭翁.md": "livelihood", "第二章/立木.md": "honesty"}


def test_every_row_satisfies_the_formula(workspace, course):
    findings = list(workspace.findings(workspace.score(course), all_elements=True))
    assert len(findings) == 4 * 5
    for f in findings:
        assert f.score == pytest.approx(0.6 * (0.3 * f.overlap + 0.7 * f.tfidf) + 0.4 * f.bert, abs=1e-5)


def test_scores_depend_neither_on_other_files_nor_on_the_name(workspace, course, tmp_path):
    (tmp_path / "alone").mkdir()
    shutil.copy(course / POEM, tmp_path / "alone" / "诚信.md")
    workspace.score(tmp_path / "alone")
    alone = scores(workspace, "诚信.md")
    (workspace.folder / "vectors.sqlite").unlink()
    workspace.score(course)
    assert len(alone) == 5
    assert scores(workspace, POEM) == pytest.approx(alone, abs=2e-5)


def test_a_second_run_redoes_only_new_changed_and_deleted_files(workspace, course):
    workspace.score(course)
    (course / "新.txt").write_text("海内存知己，天涯若比邻。", "utf-8")
    (course / POEM).write_text("读书破万卷。", "utf-8")
    (course / "第二章/矩阵.md").unlink()
    run = workspace.score(course)
    assert (run.files_read, run.files_unchanged, run.scored, run.removed) == (2, 2, 2, 1)
    passages = {f.resource: f.passage for f in workspace.findings(all_elements=True)}
    assert passages[POEM] == "读书破万卷。"
    assert "第二章/矩阵.md" not in passages


def test_an_unchanged_folder_does_not_load_the_model(workspace, course, monkeypatch):
    workspace.score(course)
    monkeypatch.delattr(Encoder, "__init__")
    assert workspace.score(course).scored == 0


def test_an_unreadable_file_is_named_and_keeps_its_earlier_scores(workspace, course):
    workspace.score(course)
    before = scores(workspace, POEM)
    (course / POEM).write_bytes(b"")
    (course / "坏.docx").write_bytes(b"PK\x03\x04 broken")
    run = workspace.score(course)
    assert sorted(problem.split(":")[0] for problem in run.problems) == sorted([POEM, "坏.docx"])
    assert scores(workspace, POEM) == before != {}


def test_a_folder_that_turns_up_empty_erases_nothing(workspace, course):
    workspace.score(course)
    shutil.rmtree(course)
    course.mkdir()
    with pytest.raises(ResourceKGError, match="nothing was changed"):
        workspace.score(course)
    assert len(list(workspace.findings(all_elements=True))) == 20


def test_a_renamed_file_and_a_moved_folder_keep_their_history(workspace, course, table, tmp_path):
    workspace.score(course)
    workspace.import_table("events", table("student,resource", f"01,{POEM}"))
    (course / POEM).rename(course / "陆游.md")
    (tmp_path / "elsewhere").mkdir()
    workspace.score(course.rename(tmp_path / "elsewhere" / course.name))
    assert used(workspace) == ["陆游.md"]
    assert len(list(workspace.findings(all_elements=True))) == 20


def test_activity_imported_before_scoring_joins_the_scored_file(workspace, course, table):
    workspace.import_table("events", table("student,resource", f"01,文学/{POEM}"))
    workspace.score(course)
    assert used(workspace) == [POEM]


def test_one_file_of_a_known_course_is_updated_in_place(workspace, course):
    workspace.score(course)
    run = workspace.score(course / POEM)
    assert {(f.course, f.resource) for f in workspace.findings(run)} == {("文学", POEM)}
    assert len(list(workspace.findings(all_elements=True))) == 20


def test_two_courses_with_one_path_stay_apart(workspace, course, table, tmp_path):
    workspace.score(course, shutil.copytree(course, tmp_path / "历史"))
    with pytest.raises(ResourceKGError, match=f"Write 文学/{POEM} or 历史/{POEM}"):
        workspace.import_table("events", table("student,resource", f"01,{POEM}"))
    workspace.import_table("events", table("student,resource", f"01,历史/{POEM}"))
    assert used(workspace) == [f"历史/{POEM}"]


def test_another_folder_of_the_same_name_does_not_replace_a_course(workspace, course, tmp_path):
    workspace.score(course)
    with pytest.raises(ResourceKGError, match="--course"):
        workspace.score(shutil.copytree(course, tmp_path / "other" / course.name))


def test_a_jsonl_file_is_many_resources_whose_ids_keep_their_zeros(workspace, table):
    path = table(
        '{"id": "007", "title": "甲", "text": "诚信"}', '{"id": "7", "text": "爱国"}', name="诗.jsonl"
    )
    findings = workspace.findings(workspace.score(path), all_elements=True)
    assert {(f.course, f.resource) for f in findings} == {("诗", "007"), ("诗", "7")}
