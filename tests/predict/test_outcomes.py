from datetime import date, timedelta

import numpy as np
import pytest

from resourcekg import ResourceKGError, Term
from resourcekg.activity.events import Events
from resourcekg.predict.outcomes import check_marks
from resourcekg.predict.term import Measure, Window, read_results
from resourcekg.training.checkpoint import Checkpoint
from resourcekg.training.run import Run

DAY = 86_400
PAST, NOW = date(2025, 9, 8), date(2026, 9, 7)


def term(table, start, size=120):
    """Synthetic: the keener a student, the more days they study and the likelier they pass."""
    random, events, results = np.random.default_rng(start.year), [], []
    for number, keenness in enumerate(np.linspace(0.05, 0.9, size)):
        student = f"{start.year}{number:03}"
        days = np.flatnonzero(random.random(70) < keenness).tolist()
        events += [f"{student},r{day // 7},{start + timedelta(day)} 10:00" for day in days]
        results.append(f"{student},{'及格' if keenness + random.normal(0, 0.1) > 0.4 else '不及格'}")
    return table("学号,资源,时间", *events, name=f"{start}.csv"), table(
        "学号,结果", *results, name=f"{start}-results.csv"
    )


@pytest.fixture
def two_terms(workspace, table):
    (past, past_results), (now, now_results) = term(table, PAST), term(table, NOW)
    for events in (past, now):
        workspace.import_table("events", events)
    return past_results, now_results


def test_weeks_equal_a_worked_example():
    events = Events.of(
        0, [1, 1, 2, 1, 1], time=np.array([-1, 0, 0.5, 13.99, 14]) * DAY, count=[1, 2, 3, 4, 99]
    )
    marks = Events.of(0, [0, 0], time=np.array([8, 14]) * DAY, rating=0.5)
    assert Window(0, 14).weeks(1, events, marks).tolist() == [
        [[1, 1, 1, 0, 0], [5, 1, 2, 0, 0], [4, 1, 1, 1, 0.5]]
    ]


def test_warnings_come_with_reasons_and_hold_on_the_next_term(two_terms, rows):
    past, now = two_terms
    [trained] = rows("outcomes", "train", past, "--start", PAST)
    assert trained["model"] == "logistic"
    [quality] = rows("outcomes", "evaluate", now, "--start", NOW)
    assert quality["auc"] > 0.9
    assert quality["calibration_error"] < 0.12
    first, *_, last = listed = rows("outcomes", "predict", "--start", NOW)
    assert {row["student"][:4] for row in listed} == {"2026"}
    assert (first["warning"], last["warning"], last["reason"]) == (True, False, "")
    assert "天" in first["reason"]
    assert first["catch_up"]


@pytest.mark.parametrize("model", ["logistic", "cnn-lstm"])
def test_later_events_cannot_change_a_prediction(two_terms, workspace, table, model):
    def add_from_the_cutoff_on():
        cutoffs = [(f"{start.year}{n:03}", start + timedelta(56)) for start in (PAST, NOW) for n in range(30)]
        workspace.import_table(
            "events",
            table("student,resource,time,count", *(f"{who},new,{day} 00:00,500" for who, day in cutoffs)),
        )
        workspace.import_table(
            "scores", table("student,resource,time,score", *(f"{who},quiz,{day},95" for who, day in cutoffs))
        )

    def predicted():
        workspace.outcomes.train(two_terms[0], Term(PAST), model=model, run=Run(device="cpu"))
        return workspace.outcomes.predict(Term(NOW))

    before = predicted()
    add_from_the_cutoff_on()
    assert predicted() == before
    workspace.import_table(
        "events", table("student,resource,time", f"2026000,new,{NOW + timedelta(55)} 23:59")
    )
    assert predicted() != before


def test_too_little_data_and_a_term_not_yet_at_its_cutoff_are_refused(workspace, table):
    events, results = term(table, PAST, size=30)
    with pytest.raises(ResourceKGError, match=r"30 students.*too few"):
        workspace.outcomes.train(results, Term(PAST, events))
    with pytest.raises(ResourceKGError, match="--start"):
        workspace.outcomes.train(results, Term(events=events))
    with pytest.raises(ResourceKGError, match="week before day 100"):
        workspace.outcomes.train(results, Term(PAST, events), cutoff=100)
    assert workspace.is_empty()


def test_results_as_words_or_marks_leave_out_early_withdrawals(table):
    path = table(
        "学号,总评成绩,withdrawn_day", "1,59.5,", "2,60,", "3,Withdrawn,56", "4,退课,57", "5,缓考,", "6,缺考,"
    )
    assert read_results(path, 56) == {"1": True, "2": False, "4": True, "6": True}


def test_a_term_without_marks_is_refused_only_by_a_model_that_learnt_from_marks():
    unmarked = np.zeros((3, 4, len(Measure)), np.float32)
    unmarked[..., Measure.CLICKS] = 5
    marked = unmarked.copy()
    marked[0, 2, Measure.HANDED_IN] = 1
    learnt_from_marks = Checkpoint({"usual": marked.mean(axis=0)}, {})
    learnt_without = Checkpoint({"usual": unmarked.mean(axis=0)}, {})

    check_marks(learnt_from_marks, marked)
    check_marks(learnt_without, marked)
    check_marks(learnt_without, unmarked)
    with pytest.raises(ResourceKGError, match="this term has none"):
        check_marks(learnt_from_marks, unmarked)
