from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from resourcekg.activity.events import Events
from resourcekg.recommend import Recommender, RecommendSettings, StudentState, holdout
from resourcekg.recommend.batch import total
from resourcekg.recommend.matrices import nearest, top
from resourcekg.recommend.terms import clicks
from resourcekg.recommend.terms.peers import Ratings
from resourcekg.recommend.text import TextIndex

BASKETS = (np.random.default_rng(0).random((200, 8)) < np.linspace(0.7, 0.3, 8)).astype(np.float32)


def test_click_weights_equal_one_ridge_regression_per_resource():
    found = clicks.click_weights(csr_array(BASKETS)).toarray()
    for target in range(8):
        others = np.delete(BASKETS, target, axis=1)
        ridge = np.linalg.solve(
            others.T @ others + np.diag(30 + 6 * others.sum(0)), others.T @ BASKETS[:, target]
        )
        assert found[:, target] == pytest.approx(np.insert(ridge, target, 0), abs=1e-6)


def test_resources_past_the_exact_limit_take_first_order_weights(monkeypatch):
    monkeypatch.setattr(clicks, "EXACT_RESOURCES", 3)
    found = clicks.click_weights(csr_array(BASKETS)).toarray()
    assert found[7, :7] == pytest.approx(BASKETS[:, 7] @ BASKETS[:, :7] / (30 + 7 * BASKETS[:, 7].sum()))


def test_sharpening_raises_strong_pairs_most_and_leaves_negative_ones():
    found = clicks.sharpened(csr_array(np.array([[0.1, 0.01, -0.1]], np.float32)))
    assert found.toarray()[0] == pytest.approx([0.4, 0.013, -0.1])


def test_mean_centred_prediction_equals_the_worked_example():
    peers = csr_array(np.array([[5, 1, 0, 3], [4, 1, 0, 4], [1, 5, 0, 5]], np.float32))
    _, predicted = Ratings.fit(peers).predict(csr_array(np.array([[5, 3, 0, 0]], np.float32)))
    # Centred, the student is (1, −1), and the like-minded peers (2, −2, 0) and (1, −2, 1).
    first, second = 4 / np.sqrt(2 * 8), 3 / np.sqrt(2 * 6)
    assert predicted[0, 2:] == pytest.approx([4, 4 + (first * 0 + second * 1) / (first + second + 0.3)])


def test_text_vectors_equal_the_worked_example(course):
    dataset = replace(course(), titles=[""] * 3, texts=["moon moon river", "river", "wine"])
    vectors = TextIndex.of(dataset).resources.toarray()
    moon, river = (1 + np.log(2)) * np.log(4 / 1.5), np.log(4 / 2.5)
    assert vectors[:, 0] @ vectors[:, 1] == pytest.approx(river / np.hypot(moon, river))


def test_graph_term_sums_cf_over_neighbours_with_own_taste_for_used_ones(course):
    recommender = Recommender.fit(course([0]))
    weights = np.zeros((7, 7), np.float32)
    weights[1, [0, 2]], weights[3, 2] = (0.25, 0.75), 1
    graph = replace(recommender.model.graph, weights=csr_array(weights))
    (batch,) = recommender.batches([StudentState("x", Events.of(0, [0]))])
    cf = np.array([[0, 0, 0.4, 0, 0, 0, 0]], np.float32)
    best = 0.25 * 1 + 0.75 * 0.4
    assert graph.part(batch, cf).scores[0] == pytest.approx([0, 1, 0, 0.4 / best, 0, 0, 0])


def test_hybrid_is_the_weighted_sum_of_the_three_terms(school):
    def scores(model):
        recommender = Recommender.fit(school, RecommendSettings(alpha=0.5, beta=0.3, gamma=0.2), model)
        return total(recommender.model.parts(next(recommender.batches(school.states()[:9]))))

    blended = 0.5 * scores("content") + 0.3 * scores("collaborative") + 0.2 * scores("graph")
    opened = np.unique(school.events.resource[~(school.events.rating < 2.5)])
    assert scores("hybrid")[:, opened] == pytest.approx(blended[:, opened], abs=1e-5)


def test_nearest_equals_the_dense_product():
    vectors = np.random.default_rng(1).random((30, 5), np.float32)
    dense = vectors @ vectors.T * (1 - np.eye(30))
    dense[dense < np.sort(dense, axis=1)[:, [-4]]] = 0
    assert nearest(csr_array(vectors), csr_array(vectors), 4).toarray() == pytest.approx(dense, abs=1e-5)


def test_ties_go_to_the_earlier_resource():
    scores = np.array([[1, 2, 9, 2, 2]], np.float32)
    assert top(scores, scores < 9, 2)[1].tolist() == [1, 3]


def test_measures_equal_the_worked_examples():
    hits = np.array([[False, True, True]])
    assert holdout.ndcg(hits, np.array([2])) == pytest.approx((1 / np.log2(3) + 0.5) / (1 + 1 / np.log2(3)))
    assert holdout.auc(np.array([3, 1]), np.array([0, 1, 2])) == pytest.approx((3 + 1.5) / 6)
    assert holdout.gini(np.array([2, 2, 2, 2])) == 0
    assert holdout.gini(np.array([0, 8, 0, 0])) == 0.75
