import numpy as np
import pytest
import torch

from resourcekg import ResourceKGError
from resourcekg.predict import classifying
from resourcekg.predict.cnn_lstm import CnnLstm

WORDS = {
    "边塞": "烽火 大漠 将军 战马 长城",
    "田园": "桑麻 菊花 南山 耕种 鸡犬",
    "送别": "长亭 折柳 故人 孤帆 离愁",
}


@pytest.fixture
def labelled(table):
    def write(count, seed, labels=tuple(WORDS)):
        random = np.random.default_rng(seed)
        rows = (
            f"{'的'.join(random.choice(WORDS[label].split(), 2))}和{random.choice(['明月', '春风', '秋水'])},{label}"
            for label in labels * count
        )
        return table("文本,类别", *rows, name=f"{seed}.csv")

    return write


@pytest.mark.parametrize(
    "options", [["--model", name] for name in classifying.MODELS] + [["--model", "cnn-lstm", "--cbow"]]
)
def test_each_model_labels_new_texts_in_their_order(labelled, rows, table, options):
    rows("classify", "train", labelled(30, 0), *options)
    texts = ["長亭折柳", "大漠烽火", "南山菊花", "大漠烽火"]
    found = rows("classify", "predict", table("text", *texts))
    assert found == [
        {"text": t, "label": label} for t, label in zip(texts, ["送别", "边塞", "田园", "边塞"], strict=True)
    ]


@pytest.mark.parametrize(("options", "tried"), [([], ["linear"]), (["--cbow"], ["linear", "cnn-lstm"])])
def test_a_network_is_tried_only_on_request_and_kept_only_if_it_wins(labelled, rows, run, options, tried):
    trials = rows("classify", "train", labelled(20, 0, ("边塞", "田园")), "--epochs", "1", *options)
    assert [trial["model"] for trial in trials] == tried
    assert rows("classify", "evaluate", labelled(5, 1, ("边塞", "田园")))[0]["accuracy"] == 1
    assert (
        "classify train --model cnn-lstm"
        in run("classify", "predict", labelled(1, 2), "--model", "cnn-lstm").output
    )


def test_search_and_five_folds(labelled, rows):
    counts = [
        len(rows("classify", "train", labelled(10, 0), "--model", "linear", "--search", how, "--folds", "5"))
        for how in ("grid", "random")
    ]
    assert counts == [6, 4]
    overall, *labels = rows("classify", "evaluate", labelled(10, 0), "--folds", "5")
    assert overall["texts"] == sum(sum(label["confusion"].values()) for label in labels) > 25


def test_measures_equal_a_worked_example():
    overall, a, b = classifying.quality(list("aaab"), list("aabb"))
    assert (a.precision, a.recall, a.f1, a.confusion) == (1, pytest.approx(2 / 3), 0.8, {"a": 2, "b": 1})
    assert (b.precision, b.recall, overall.accuracy, overall.precision) == (0.5, 1, 0.75, 0.75)


def test_review_decisions_teach_labels_for_the_workspaces_resources(demo):
    with pytest.raises(ResourceKGError, match="too little"):
        demo.classifier.train(model="linear")
    for element in ("patriotism", "livelihood"):
        for finding in list(demo.findings(element=element, top=4)):
            demo.review.accept(finding.resource, element)
    demo.classifier.train(model="linear")
    labels = {row.resource: row.label for row in demo.classifier.predict()}
    assert (labels["第六章 宋代文学/33 示儿.md"], labels["第五章 唐代文学/23 卖炭翁.md"]) == (
        "patriotism",
        "livelihood",
    )


@pytest.mark.parametrize("parts", [{}, {"cnn": False}, {"lstm": False}])
def test_padding_has_no_effect(parts):
    torch.manual_seed(0)
    network, sequence = CnnLstm(3, 4, 2, 0.5, **parts).eval(), torch.randn(1, 9, 3)
    torch.testing.assert_close(
        network(sequence, torch.arange(9)[None] < 5), network(sequence[:, :5], torch.ones(1, 5) > 0)
    )


def test_a_missing_extra_gives_the_install_command(labelled, run, monkeypatch):
    monkeypatch.setattr("resourcekg.extras.find_spec", lambda name: None)
    assert '"gensim>=' in run("classify", "train", labelled(5, 0), "--model", "cnn-lstm").output
