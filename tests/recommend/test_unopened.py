"""How resources that nobody has opened are scored and explained."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from resourcekg.activity.events import ACTIONS, Events
from resourcekg.recommend import Dataset, Recommender, RecommendSettings, StudentState
from resourcekg.recommend.terms import unopened
from resourcekg.recommend.training import Training


def catalogue_of(texts, histories):
    """Return a synthetic class over resources that have only a text."""
    return Dataset(
        students=[f"s{number}" for number in range(len(histories))],
        resources=[f"r{number}" for number in range(len(texts))],
        titles=[""] * len(texts),
        texts=texts,
        catalogue=np.ones(len(texts), bool),
        events=Events.stack([Events.of(0, history) for history in histories]),
        profiles=[""] * len(histories),
        friends=csr_array((len(histories), len(histories))),
        links=csr_array((len(texts), 0)),
        entities=[],
    )


def part_of(dataset, student, cf=0):
    recommender = Recommender.unbalanced(Training.of(dataset, RecommendSettings()), "hybrid")
    batch = next(recommender.batches([student]))
    (part,) = recommender.model.unopened.parts(batch, np.full(batch.scope.shape, cf, np.float32))
    return part


def test_a_close_likeness_outranks_a_faint_one():
    texts = ["边塞征战将士思乡", "边塞征战将士", "乡村振兴电商物流"]
    dataset = catalogue_of(texts, [[0]])
    opened, close, faint = part_of(dataset, dataset.states()[0]).scores[0]
    assert opened == 0
    assert close > 5 * faint > 0


def test_many_copies_of_one_lesson_do_not_drown_another():
    texts = [*["边塞征战"] * 30, "田园耕作", "边塞征战 田园耕作"]
    dataset = catalogue_of(texts, [[number] for number in range(31)])
    weights = unopened.Unopened.fit(Training.of(dataset, RecommendSettings())).weights.toarray()[-1]
    assert weights[30] > weights[:30].sum() > 0


def test_the_class_outweighs_one_use_of_a_much_used_resource():
    dataset = catalogue_of(["边塞征战", "田园耕作", "边塞将士", "田园风光"], [[0, 1]] * 20)
    scores = part_of(dataset, StudentState("new", Events.of(0, [0])), cf=[0.1, 0.6, 0, 0]).scores[0]
    assert scores[3] > scores[2] > 0


def test_a_dislike_counts_against_what_is_like_it():
    dataset = catalogue_of(["边塞征战", "边塞将士"], [[0]] * 20)
    student = StudentState("new", Events.of(0, [0], action=ACTIONS.index("dislike")))
    assert part_of(dataset, student, cf=1).scores[0, 1] < 0


def test_a_reason_names_the_like_resource_and_what_they_share(course):
    dataset = course([0], [3])
    cell = (np.array([0]), np.array([2]), "zh")
    (linked,) = part_of(dataset, dataset.states()[0]).reasons(*cell)
    assert linked.startswith("内容：与你")
    assert linked.endswith("“示儿”都关联“爱国情怀”")

    bare = replace(dataset, links=dataset.links[:, :0], entities=[])
    (alike,) = part_of(bare, bare.states()[0]).reasons(np.array([0]), np.array([1]), "zh")
    assert alike.endswith("“示儿”相近")


def test_a_resource_with_nothing_in_common_never_speaks_for_another():
    # Along this chain the regression's weights alternate in sign, so the third link's would be positive.
    dataset = catalogue_of(["b c", "c d", "d e", "a b"], [[0], [1], [2]])
    assert part_of(dataset, dataset.states()[0]).scores[0, 3] > 0
    assert part_of(dataset, dataset.states()[2]).scores[0, 3] == 0


def test_a_large_catalogue_keeps_a_few_neighbours_instead(monkeypatch):
    monkeypatch.setattr(unopened, "EXACT_ROWS", 3)
    monkeypatch.setattr(unopened, "NEIGHBOURS", 1)
    dataset = catalogue_of(["边塞征战", "边关月色", "田园耕作", "边塞将士"], [[0], [1], [2]])
    weights = unopened.Unopened.fit(Training.of(dataset, RecommendSettings())).weights
    assert weights.nnz == 1
    assert weights[3, 0] == pytest.approx(0.5)
