import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from resourcekg.activity.events import ACTIONS, Events
from resourcekg.errors import ResourceKGError
from resourcekg.recommend import Recommender, RecommendSettings, StudentState, archive


def listed(dataset, used=(), *, model="hybrid", student="new", profile="", scope=None, k=6, **options):
    events = used if isinstance(used, Events) else Events.of(0, used)
    recommender = Recommender.fit(dataset, model=model)
    mask = None if scope is None else np.isin(np.arange(7), scope)
    rows = recommender.recommend([StudentState(student, events, profile, mask)], k=k, **options)
    return {row.resource: row.reason for row in rows}


def test_content_names_the_similar_resource(course):
    assert listed(course(), [3, 0], model="content", k=1) == {
        "r1": "内容：与你看过的“示儿”相近，都涉及“爱国情怀”"
    }


def test_collaborative_names_the_resource_that_led_there(course):
    rows = listed(course(*[[3, 5]] * 4, [0]), [0, 3], k=1, language="en")
    assert rows == {"r5": "Collaborative: it was also read by readers of “悯农”, which you viewed"}


def test_graph_names_the_path(course):
    rows = listed(course(direct=[(5, "先修", 3)]), [0, 3], model="graph")
    assert rows["r1"] == "图谱：与你看过的“示儿”都关联“陆游”"
    assert rows["r4"] == "图谱：与你看过的“悯农”同样体现“关心民生”"
    assert rows["r5"] == "图谱：与你看过的“悯农”有“先修”关系"


def test_a_row_without_evidence_claims_none(course):
    rows = listed(course())
    assert (rows["r0"], rows["r5"]) == ("思政：体现“爱国情怀”", "拓展：你还没有看过")


def test_one_friends_history_is_not_given_away(course):
    dataset = course([], [3, 5], [3], friends=[(0, 1), (2, 0)])
    rows = listed(dataset, student="s0")
    assert rows["r3"] == "协同：你的好友中有多人看过"
    assert "好友" not in rows["r5"]


@pytest.mark.parametrize("query", ["爱国", "愛國", "报国", "PATRIOTISM"])
def test_a_query_reaches_resources_through_their_element(course, query):
    rows = listed(course([3, 4], [3, 4]), [3], query=query, k=3)
    assert set(rows) == {"r0", "r1", "r2"}
    assert all(reason.startswith("搜索：涉及“爱国情怀”") for reason in rows.values())


def test_a_new_students_interests_beat_popularity(course):
    rows = listed(course([0], [0]), profile="机械工程；English verse", k=1)
    assert rows == {"r5": "专业或兴趣：文中提到“English verse”"}


def test_recent_events_count_for_more(course):
    for recent, expected in ((0, "r1"), (3, "r4")):
        events = Events.of(0, [recent, 3 - recent], time=[200 * 86_400, 0])
        assert list(listed(course(), events, k=1)) == [expected]


@pytest.mark.parametrize("verdict", [{"action": ACTIONS.index("dislike")}, {"action": 3, "rating": 1}])
def test_a_dislike_or_a_low_rating_pushes_similar_resources_down(course, verdict):
    dataset = course(Events.of(0, [5], rating=5))
    assert list(listed(dataset, Events.of(0, [0], **verdict)))[-1] == "r1"


def test_like_minded_raters_decide_between_equally_used_resources(course):
    peers = [Events.of(0, [0, 5, 3, 4], rating=[5, 3, 3, 5])] * 3
    own = Events.of(0, [0, 5], rating=[5, 3])
    assert list(listed(course(*peers), own, model="collaborative", k=2)) == ["r4", "r3"]


def test_element_narrows_the_list(course):
    assert list(listed(course(), element="livelihood")) == ["r3", "r4"]


def test_revisit_ranks_used_resources_by_interest(course):
    assert list(listed(course(), [2, 4, 4, 6], revisit=True)) == ["r4", "r2"]


def test_a_scope_does_not_open_what_is_outside_the_catalogue(course):
    assert list(listed(course(), scope=[3, 6])) == ["r3"]
    assert listed(course(), scope=[]) == {}


@pytest.mark.parametrize(
    ("options", "message"),
    [({"query": "爱国"}, "No resource matches"), ({"element": "patriotism"}, "carries the element")],
)
def test_a_request_that_finds_nothing_in_scope_is_refused(course, options, message):
    with pytest.raises(ResourceKGError, match=message):
        listed(course(), scope=[3, 4], **options)


def test_one_students_scope_does_not_fail_a_request_for_the_class(course):
    students = [StudentState("a", scope=np.arange(7) == 3), StudentState("b", scope=np.arange(7) == 2)]
    rows = Recommender.fit(course()).recommend(students, k=3, element="patriotism")
    assert [(row.student, row.resource) for row in rows] == [("b", "r2")]


def test_a_reason_does_not_name_an_unused_resource_out_of_scope(course):
    dataset = course(*[[5, 3]] * 4)
    assert "可能适合你的“悯农”" in listed(dataset, [5], model="graph")["r4"]
    assert "悯农" not in listed(dataset, [5], model="graph", scope=[4, 5])["r4"]


def test_a_boost_does_not_lift_a_resource_into_scope(school):
    recommender = Recommender.fit(school)
    is_boosted = (recommender.boosts > 1).any(axis=0)
    states = [replace(state, scope=~is_boosted) for state in school.states()]
    rows = list(recommender.recommend(states, k=10))
    assert is_boosted.any()
    assert len(rows) == 10 * len(states)
    assert not any(is_boosted[int(row.resource[1:])] for row in rows)


def test_balancing_lists_what_would_reach_nobody_and_says_so(school):
    recommender, states = Recommender.fit(school), school.states()
    plain, balanced = (list(recommender.recommend(states, k=10, balance=on)) for on in (False, True))
    rescued = {row.resource for row in balanced} - {row.resource for row in plain}
    assert len({row.resource for row in balanced}) == 119
    assert rescued
    assert any("提前" in row.reason for row in balanced if row.resource in rescued)
    assert not any("提前" in row.reason for row in plain)


def test_a_class_too_small_to_cover_the_catalogue_keeps_its_lists(school):
    dataset = replace(school, events=school.events[school.events.student < 3])
    assert (Recommender.fit(dataset).boosts == 1).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 0}, "1 or more"),
        ({"element": "honesty"}, "carries the element"),
        ({"query": "量子"}, "No resource matches"),
        ({"query": "？！"}, "No resource matches"),
        ({"model": "magic"}, "hybrid, popularity"),
    ],
)
def test_a_bad_request_says_how_to_go_on(course, options, message):
    with pytest.raises(ResourceKGError, match=message):
        listed(course(), **options)


def test_an_empty_catalogue_and_senseless_weights_are_refused(course):
    with pytest.raises(ResourceKGError, match="nothing to recommend"):
        Recommender.fit(replace(course(), catalogue=np.zeros(7, bool)))
    with pytest.raises(ResourceKGError, match="0 or more"):
        RecommendSettings(alpha=-1)


def test_a_damaged_model_file_is_named(course, tmp_path):
    path = tmp_path / "model.npz"
    Recommender.fit(course()).save(path)
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(ResourceKGError, match=r"model\.npz.*Delete it"):
        Recommender.load(path)


def test_a_model_saved_in_an_older_format_is_refused_in_both_languages(course, tmp_path, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(archive, "FORMAT", archive.FORMAT - 1)
        Recommender.fit(course()).save(tmp_path / "model.npz")
    with pytest.raises(ResourceKGError, match="another version") as caught:
        Recommender.load(tmp_path / "model.npz")
    assert caught.value.say("zh", on_page=True) == "model.npz：这个模型是其他版本生成的。请删除该文件后重试。"


def test_a_saved_model_is_private_to_its_owner(course, tmp_path):
    path = tmp_path / "models" / "model.npz"
    Recommender.fit(course()).save(path)
    assert path.stat().st_mode & 0o777 == 0o600


def test_listing_imports_nothing_heavy(school, tmp_path):
    Recommender.fit(school).save(tmp_path / "model.npz")
    script = """
import pathlib, sys
from resourcekg.recommend import Recommender, StudentState
rows = Recommender.load(pathlib.Path(sys.argv[1])).recommend([StudentState("x")], k=3, query="田园")
print(len(list(rows)), {"torch", "sklearn", "pandas", "jieba"} & set(sys.modules))
"""
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path / "model.npz"], text=True)
    assert printed.strip() == "3 set()"
