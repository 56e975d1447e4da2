"""What every model promises."""

from dataclasses import replace

import numpy as np
import pytest

from resourcekg.activity.events import Events
from resourcekg.recommend import MODELS, Recommender, RecommendSettings, StudentState, neural
from resourcekg.recommend.neural.learned import learned_from
from resourcekg.recommend.training import Training
from resourcekg.training.run import Run


def fit(dataset, model):
    if model in MODELS:
        return Recommender.fit(dataset, model=model)
    checkpoint = neural.train(model, Training.of(dataset, RecommendSettings()), Run(device="cpu", epochs=10))
    return Recommender.fit(dataset, model=model, learned=learned_from(checkpoint, dataset))


@pytest.fixture(scope="module", params=[*MODELS, *neural.NEURAL_MODELS])
def model(request):
    return request.param


@pytest.fixture(scope="module")
def fitted(school, model):
    return fit(school, model)


def test_lists_are_full_ordered_new_to_the_student_and_explained(fitted, school):
    states = school.states()
    rows = list(fitted.recommend(states, k=10))
    assert len(rows) == 10 * len(states)
    for number, state in enumerate(states):
        own = rows[10 * number : 10 * number + 10]
        listed = {row.resource for row in own}
        assert [(row.student, row.rank) for row in own] == [(state.id, rank) for rank in range(1, 11)]
        assert [row.score for row in own] == sorted((row.score for row in own), reverse=True)
        assert len(listed) == 10
        assert not listed & {"r1", *(f"r{resource}" for resource in state.events.resource)}
    assert all(row.reason and np.isfinite(row.score) for row in rows)
    assert not any(student in row.reason for row in rows for student in school.students)


def test_a_list_is_the_same_alone_as_in_a_batch(fitted, school):
    states = [*school.states()[:25], StudentState("new"), StudentState("keen", profile="田园")]
    alone = [row for state in states for row in fitted.recommend([state], k=8)]
    assert alone == list(fitted.recommend(states, k=8))


def test_a_refitted_saved_and_loaded_model_gives_the_same_lists(fitted, school, model, tmp_path):
    fit(school, model).save(tmp_path / "model.npz")
    loaded, states = Recommender.load(tmp_path / "model.npz"), school.states()
    assert list(loaded.recommend(states, k=5)) == list(fitted.recommend(states, k=5))
    assert [path.name for path in tmp_path.iterdir()] == ["model.npz"]


@pytest.mark.parametrize(
    "options", [{}, {"balance": False}, {"query": "送别"}, {"element": "patriotism"}, {"revisit": True}]
)
def test_each_student_is_listed_only_their_own_scope(fitted, school, options):
    halves = [np.arange(120) // 4 % 2 == half for half in (0, 1)]
    states = [replace(state, scope=halves[at % 2]) for at, state in enumerate(school.states()[:8])]
    states.append(school.states()[8])
    together = list(fitted.recommend(states, k=120, **options))
    assert together == [row for state in states for row in fitted.recommend([state], k=120, **options)]
    for state in states:
        everything = {
            row.resource for row in fitted.recommend([replace(state, scope=None)], k=120, **options)
        }
        inside = {name for name in everything if state.scope is None or state.scope[int(name[1:])]}
        assert {row.resource for row in together if row.student == state.id} == inside


def test_a_student_with_nothing_gets_the_most_used(fitted, school):
    (row,) = fitted.recommend([StudentState("new")], k=1)
    assert row.resource in {"r0", "r2", "r3"}
    assert row.reason.startswith("热度")


def test_a_query_dominates_the_history(fitted, school):
    rows = list(fitted.recommend(school.states()[:1], k=10, query="送别"))
    assert [int(row.resource[1:]) % 4 for row in rows] == [2] * 10
    assert {row.reason.partition("；")[0] for row in rows} == {"搜索：文中提到“送别”"}


def test_a_new_event_changes_the_list_without_a_refit(fitted):
    (before,) = fitted.recommend([StudentState("new")], k=1)
    events = Events.of(0, [fitted.resources.index(before.resource)])
    (after,) = fitted.recommend([StudentState("new", events)], k=1)
    assert after.resource != before.resource


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("histories", [(), ([],), ([0],), ([0, 1, 2, 3, 4, 5],)])
def test_a_class_of_one_or_none_gets_whatever_is_left(course, model, histories):
    dataset = course(*histories)
    rows = Recommender.fit(dataset, model=model).recommend(dataset.states() or [StudentState("x")], k=50)
    used = set(dataset.events.resource)
    assert sorted(row.resource for row in rows) == [f"r{i}" for i in range(6) if i not in used]


@pytest.mark.parametrize("model", MODELS)
def test_bare_ids_without_text_or_graph_are_enough(course, model):
    dataset = course([0, 1], [0])
    dataset = replace(dataset, titles=[""] * 7, texts=[""] * 7, links=dataset.links[:, :0], entities=[])
    (row,) = Recommender.fit(dataset, model=model).recommend([StudentState("x", profile="诗")], k=1)
    assert (row.resource, row.title) == ("r0", "r0")
