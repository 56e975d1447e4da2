from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge

from resourcekg.activity.events import Events
from resourcekg.recommend import Recommender, RecommendSettings, StudentState, evaluate, matrices
from resourcekg.recommend.settings import Mix
from resourcekg.recommend.terms.factors import Factors
from resourcekg.recommend.terms.patterns import Patterns
from resourcekg.recommend.training import Training
from resourcekg.recommend.tuning import tuned

DAY = 86_400


@pytest.fixture(scope="module")
def in_step(school):
    """Sixty students who each take a random third of 120 lessons, one lesson a day."""
    student, lesson = np.nonzero(np.random.default_rng(0).random((60, 120)) < 1 / 3)
    return replace(school, events=Events.of(student, lesson, time=lesson * DAY), courses=[list(range(120))])


def test_a_class_in_step_is_offered_what_lies_ahead_not_what_it_skipped(in_step):
    hybrid, collaborative = evaluate(in_step, k=5, models=["hybrid", "collaborative"])
    assert collaborative.auc < 0.5 < 0.8 < hybrid.auc


def test_tuning_raises_the_weight_of_course_order_for_a_class_in_step(in_step):
    mix, default = tuned(Training.of(in_step, RecommendSettings())).mix, Mix()
    assert mix.gamma * mix.ahead / mix.beta > default.gamma * default.ahead / default.beta
    assert mix.alpha + mix.beta + mix.gamma == pytest.approx(1)


def test_a_weight_set_by_hand_is_not_tuned(in_step):
    assert tuned(Training.of(in_step, RecommendSettings(beta=0.7))).mix.beta == 0.7


def test_a_small_class_keeps_the_defaults(in_step):
    few = replace(in_step, events=in_step.events[in_step.events.student < 10])
    assert tuned(Training.of(few, RecommendSettings())).mix == Mix()


def test_what_comes_next_counts_from_the_lesson_studied_last(course):
    recommender = Recommender.fit(replace(course(), courses=[[0, 3, 5, 2]]))
    state = StudentState("x", Events.of(0, [2, 3], time=[0, DAY]))
    (row,) = recommender.recommend([state], k=1)
    assert (row.resource, row.reason) == ("r5", "顺序：紧接在你看过的“悯农”之后")


def test_patterns_equal_the_exact_singular_vectors():
    circles = np.arange(200)[:, None] % 2 == np.arange(20) % 2
    baskets = (np.random.default_rng(0).random((200, 20)) < 0.1 + 0.7 * circles).astype(np.float32)
    root = np.sqrt(baskets.sum(0))
    leading = np.linalg.svd(baskets / np.sqrt(baskets.sum(1, keepdims=True)) / root).Vh[:2]
    found = Patterns.fit(csr_array(baskets))
    assert found.into @ found.out_of.T == pytest.approx((leading / root).T @ (leading * root), abs=1e-4)


def test_a_large_catalogue_finds_neighbours_through_each_terms_chief_holders(monkeypatch):
    monkeypatch.setattr(matrices, "EXACT_ROWS", 2)
    monkeypatch.setattr(matrices, "HOLDERS", 2)
    vectors = csr_array(np.array([[3], [2], [1]], np.float32))
    assert matrices.nearest(vectors, vectors, 2).toarray().tolist() == [[0, 6, 0], [6, 0, 0], [3, 2, 0]]


@pytest.mark.parametrize("uses", [2, 9], ids=["fewer uses than factors", "more"])
def test_factors_solve_a_students_weighted_least_squares(uses):
    circles = np.arange(200)[:, None] % 2 == np.arange(40) % 2
    baskets = (np.random.default_rng(0).random((200, 40)) < 0.02 + 0.3 * circles).astype(np.float32)
    factors = Factors.fit(csr_array(baskets))
    row = (circles[0] & (np.arange(40) < 2 * uses)).astype(np.float32)
    q, used = factors.columns, np.flatnonzero(row)
    ridge = Ridge((factors.base - q.T @ q)[0, 0], fit_intercept=False).fit(
        q, row, 1 + factors.confidence * row
    )
    assert factors.pulls(used, row[used]).sum(0) == pytest.approx(ridge.coef_, abs=1e-4)
    unused = (q @ ridge.coef_)[row == 0]
    assert unused[circles[0, row == 0]].mean() > 2 * unused[~circles[0, row == 0]].mean()
