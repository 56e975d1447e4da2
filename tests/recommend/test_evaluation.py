from dataclasses import asdict

import numpy as np
import pytest

from resourcekg.activity.events import Events
from resourcekg.errors import ResourceKGError
from resourcekg.recommend import evaluate
from resourcekg.recommend.holdout import split


def test_evaluation_equals_the_worked_example(course):
    # By popularity the lists are s0: r5 r1, s1: r1 r2 and s2: r2 r3.
    dataset = course([0], [0, 5], [0, 5, 1])
    (found,) = evaluate(dataset, k=2, test=Events.of([0, 0, 1], [1, 4, 3]), models=["popularity"])
    gain = 1 / np.log2(3)
    assert asdict(found) == pytest.approx(
        {
            "model": "popularity",
            "k": 2,
            "students": 2,
            "coverage": 4 / 6,
            "coverage_ceiling": 1,
            "precision": (1 / 2 + 0) / 2,
            "civic_share": 5 / 6,
            "auc": (3 / 6 + 1 / 3) / 2,
            "recall": (1 / 2 + 0) / 2,
            "ndcg": gain / (1 + gain) / 2,
            "gini": 4 / 9,
            "listed_once": 2 / 6,
            "rmse": None,
        }
    )


def test_hybrid_beats_popularity_where_tastes_differ(school):
    found = {row.model: row for row in evaluate(school, k=10)}
    assert found["hybrid"].ndcg > found["popularity"].ndcg
    assert found["hybrid"].coverage > found["popularity"].coverage


def test_a_dated_log_is_split_by_time():
    train, test = split(Events.of(0, np.arange(10), time=np.arange(10)[::-1]))
    assert (train.time.max(), sorted(test.time)) == (7, [8, 9])


@pytest.mark.parametrize("time", [np.nan, 5])
def test_a_log_without_useful_times_is_split_by_pair_and_repeatably(time):
    events = Events.of(0, np.arange(100) % 50, time=time)
    train, test = split(events)
    assert len(test) == 20
    assert not set(train.resource) & set(test.resource)
    assert test.resource.tolist() == split(events)[1].resource.tolist()


@pytest.mark.parametrize("histories", [(), ([0, 1],)])
def test_too_little_activity_is_a_clear_error(course, histories):
    with pytest.raises(ResourceKGError, match="too little activity"):
        evaluate(course(*histories), k=3)
