import numpy as np
import pytest

from resourcekg.activity.events import ACTIONS, Events
from resourcekg.activity.interest import InterestSettings, interest
from resourcekg.errors import ResourceKGError

DAY = 86_400
VIEW, FINISH, LIKE, DISLIKE = map(ACTIONS.index, ("view", "finish", "like", "dislike"))


def test_interest_equals_the_worked_example():
    events = Events.of(0, [0, 0, 1], [VIEW, LIKE, FINISH], np.array([20, 10, 0]) * DAY, count=[2, 1, 1])
    found = interest(events, (1, 2), InterestSettings(half_life_days=10)).toarray()
    assert found[0] == pytest.approx([2 * 1 + 3 / 2, 2 / 4])


def test_age_counts_from_each_students_own_newest_event():
    events = Events.of([0, 1], [0, 0], time=[0, 900 * DAY])
    assert interest(events, (2, 1), InterestSettings()).toarray().tolist() == [[1], [1]]


def test_window_drops_older_events_and_keeps_undated_ones():
    events = Events.of(0, [0, 1, 2, 3], time=[0, DAY, 8 * DAY, np.nan])
    settings = InterestSettings(half_life_days=None, window_days=7)
    assert interest(events, (1, 4), settings).toarray().tolist() == [[0, 1, 1, 1]]


def test_setting_one_weight_keeps_the_others():
    events = Events.of(0, [0, 1], [VIEW, DISLIKE])
    assert interest(events, (1, 2), InterestSettings({"view": 5})).toarray().tolist() == [[5, -3]]


@pytest.mark.parametrize(
    "wrong",
    [{"weights": {"watch": 1}}, {"weights": {"view": np.nan}}, {"half_life_days": 0}, {"window_days": -1}],
)
def test_impossible_settings_are_refused(wrong):
    with pytest.raises(ResourceKGError):
        InterestSettings(**wrong)


def test_a_log_splits_into_histories_and_joins_again():
    histories = Events.of([2, 0, 2], [5, 6, 7]).by_student(3)
    assert [history.resource.tolist() for history in histories] == [[6], [], [5, 7]]
    assert Events.stack(histories[::-1]).student.tolist() == [0, 0, 2]


def test_reopening_never_outweighs_a_dislike():
    events = Events.of(
        [0, 0, 0, 1], 4 * [0], [FINISH, DISLIKE, VIEW, VIEW], [0, 1, 90 * DAY, 0], count=[1, 1, 50, 2]
    )
    found = interest(events, (2, 1), InterestSettings(half_life_days=None)).toarray()
    assert found.tolist() == [[-3], [2]]


@pytest.mark.parametrize(
    ("times", "expected"), [([1, 2], -3), ([2, 1], 3), ([1, np.nan], 3), ([np.nan] * 2, -3)]
)
def test_of_a_like_and_a_dislike_the_later_holds(times, expected):
    events = Events.of(0, [0, 0], [LIKE, DISLIKE], times)
    assert interest(events, (1, 1), InterestSettings(half_life_days=None)).sum() == expected
