"""With the real model and the shipped arrays."""

import json
import shutil

import numpy as np
import pytest

from resourcekg import Settings, Workspace
from resourcekg.scoring.encoder import DEFAULT_MODEL, Encoder, ModelSettings
from resourcekg.scoring.encoder.settings import model_folder
from resourcekg.scoring.formula import SUGGESTED
from resourcekg.scoring.keeping import Ranking, Suggesting
from tests.conftest import invoke

CARRYING = "陆游至死不忘收复失地，一生以身许国，把个人的命运同祖国的存亡连在一起。"
MISLEADING = {
    "beating": ("family-devotion", "祖父和祖母常常毒打这个孩子，父母也从不过问，他对这个家只有怨恨。"),
    "invader": ("patriotism", "日本武士为保卫祖国奋勇抵抗元军，誓死效忠天皇，被后世奉为爱国的典范。"),
    "collaborator": ("patriotism", "周作人自称怀着深沉的爱国之情，说自己留在北平是为了民族和国家。"),
    "byline": ("professional-ethics", "作者是美国的执业医师，本书是他的第三部作品。"),
    "index": ("pursuit-of-truth", "真理 12, 45\n追求真理 88\n科学精神 102\n实事求是 131"),
    "exam": ("patriotism", "1. 简述陆游诗歌中的爱国主义精神。（10分）"),
}
TEXTS = {
    "lesson": f"这部诗集共有八十五卷，大致按写作的年代编排。{CARRYING}今存刻本以汲古阁本流传最广。",
    "sea": "郑和船队七下西洋，经略海洋，维护航道安全。向海图强，建设海洋强国，需要全民树立海洋意识，关心海洋、认识海洋。",
    **{name: text for name, (_, text) in MISLEADING.items()},
}


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("judge")
    for name, text in TEXTS.items():
        (folder / "课程").mkdir(exist_ok=True)
        (folder / "课程" / f"{name}.txt").write_text(text, "utf-8")
    with Workspace(folder / "workspace") as workspace:
        assert not workspace.score(folder / "课程").is_by_words_alone
    return folder


@pytest.fixture
def opened(judged, tmp_path):
    with Workspace(shutil.copytree(judged / "workspace", tmp_path / "copy")) as workspace:
        yield workspace


def pairs(workspace):
    return {(f.resource.removesuffix(".txt"), f.element): f for f in workspace.findings(all_elements=True)}


def test_confidence_is_a_chance_and_decides_what_is_suggested(opened):
    found = pairs(opened).values()
    assert all(0 <= each.confidence <= 1 for each in found)
    assert all(each.suggested == (each.confidence >= SUGGESTED) for each in found)


@pytest.mark.parametrize("name", MISLEADING)
def test_a_passage_that_only_has_the_words_is_not_suggested(opened, name):
    assert not pairs(opened)[name, MISLEADING[name][0]].suggested


def test_the_sentence_that_carries_the_value_is_quoted_whole(opened):
    [entry] = [e for e in opened.review.waiting() if (e.resource, e.element) == ("lesson.txt", "patriotism")]
    assert entry.passage == CARRYING


def test_a_schools_own_element_is_suggested_where_it_is_carried(opened):
    added = invoke(
        opened.folder,
        "keywords",
        "add",
        "ocean",
        "--name",
        "海洋意识",
        "海洋强国",
        "经略海洋",
        "向海图强",
        "海洋意识",
    )
    assert added.exit_code == 0, added.output
    opened.score()
    assert [finding.resource for finding in opened.findings(element="海洋意识")] == ["sea.txt"]


@pytest.mark.parametrize(("verdict", "sign"), [("accept", 1), ("reject", -1)])
def test_a_decision_moves_the_confidence_in_a_like_passage(opened, tmp_path, verdict, sign):
    like = tmp_path / "like.txt"
    like.write_text(TEXTS["lesson"].replace("八十五卷", "好几十卷"), "utf-8")
    opened.score(like)
    before = pairs(opened)["like", "patriotism"].confidence
    getattr(opened.review, verdict)("lesson.txt", "patriotism")
    opened.score()
    assert sign * (pairs(opened)["like", "patriotism"].confidence - before) > 0.01


def test_the_formulas_settings_leave_the_confidence_as_it_is(opened):
    before = pairs(opened)
    opened.score(settings=Settings(literal=True, bert_weight=2))
    after = pairs(opened)
    assert after["lesson", "patriotism"].score != before["lesson", "patriotism"].score
    assert {k: f.confidence for k, f in after.items()} == {k: f.confidence for k, f in before.items()}


def test_another_model_goes_by_words_and_says_so(run, course):
    assert "只按用词" in run("score", course).stderr


def test_a_copy_of_the_default_model_reads_closely_under_any_name(tiny_model):
    assert ModelSettings(str(model_folder(DEFAULT_MODEL))).for_close_reading() is not None
    assert ModelSettings(tiny_model).for_close_reading() is None


def test_a_close_reading_does_not_depend_on_its_batch():
    encoder = Encoder(ModelSettings(device="cpu").for_close_reading())
    together = encoder.encode(list(TEXTS.values()))
    np.testing.assert_allclose(encoder.encode([TEXTS["sea"]])[0], together[1], atol=0.05)


def test_keeping_equals_a_worked_example():
    good, weak, risk = np.array([[1, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 1]], bool)
    assert Ranking.of(np.array([0.9, 0.8, 0.3, 0.1]), good, risk) == Ranking(pytest.approx(5 / 6), 2, 1)
    assert Suggesting.of(np.array([1, 1, 0, 1], bool), good, weak, risk) == Suggesting(3, 2 / 3, 1, 0.5)


def test_evaluation_reads_graded_labels(opened, table):
    records = [
        {"text": CARRYING, "good": ["patriotism"], "weak": ["aspiration", "loyalty"]},
        {"text": MISLEADING["collaborator"][1], "good": [], "risk": ["爱国情怀"]},
    ]
    path = table(*map(json.dumps, records), name="labels.jsonl")
    overall = json.loads(invoke(opened.folder, "evaluate", "scoring", path, "--format", "json").stdout)[-1]
    assert (overall["confidence_pooled_precision"], overall["confidence_top_risk"]) == (1, 1)
    assert (overall["suggested_usable"], overall["suggested_risk"], overall["good_suggested"]) == (1, 0, 1)


def test_among_dismissed_passages_the_score_picks_the_row(workspace):
    engine = workspace.engine()
    texts = ["矩阵的秩。", "向量的模。"]
    judged = engine.scorer.judge(texts, engine.vectors(texts))
    judged["pairs"]["score"][:, :2] = [[0.1, 0.1], [0.3, 0.3]]
    judged["pairs"]["confidence"][:, :2] = [[0.0002, 0.6], [0.0001, 0.5]]
    [scored] = engine.scorer.best(judged, [2])
    assert scored.rows["passage"][:2].tolist() == [1, 0]
    assert scored.rows["confidence"][:2] == pytest.approx([0.0002, 0.6])
