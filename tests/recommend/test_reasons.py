"""A reason is true, and a list is good before anyone has done anything."""

from dataclasses import replace

import numpy as np
import pytest

from resourcekg.activity.events import ACTIONS, Events
from resourcekg.recommend import MODELS, Entity, Recommender, StudentState
from resourcekg.recommend.words import mentions, words_of


def rows_for(dataset, events=None, *, model="hybrid", profile="", opened=(), **options):
    state = StudentState("new", events or Events.of(), profile, opened=opened)
    return list(Recommender.fit(dataset, model=model).recommend([state], k=10, **options))


def did(*pairs):
    resources, actions = zip(*pairs, strict=True)
    return Events.of(0, resources, [ACTIONS.index(action) for action in actions], np.arange(len(pairs)))


def with_last_lesson(dataset, title, text):
    return replace(dataset, titles=[*dataset.titles[:5], title, ""], texts=[*dataset.texts[:5], text, ""])


@pytest.mark.parametrize(
    ("word", "text", "times"),
    [
        ("数学", "多数学者认为", 0),
        ("数学", "数学家讲高等数学", 2),
        ("理学", "心理学和物理学", 0),
        ("art", "a party about art", 1),
        ("家祭无忘", "家祭无忘告乃翁", 1),
    ],
)
def test_only_a_whole_word_is_a_mention(word, text, times):
    assert mentions(word, text) == times


def test_a_major_is_cut_into_the_words_that_name_its_subject():
    assert words_of("计算机科学与技术") == ["计算机"]
    assert words_of("历史学") == ["历史"]


@pytest.mark.parametrize(
    ("major", "title", "text"),
    [
        ("数学", "春江花月夜", "多数学者认为它孤篇盖全唐。"),
        ("汉语言文学", "大语言模型", "大语言模型生成文本。"),
    ],
)
def test_a_major_does_not_fit_by_a_fragment(course, major, title, text):
    rows = rows_for(with_last_lesson(course(), title, text), profile=major)
    assert not any("专业" in row.reason for row in rows)


def test_a_query_is_not_led_by_its_asking_words_or_its_commonest(course):
    dataset = with_last_lesson(course(), "死锁", "银行家算法避免死锁。")
    dataset = replace(dataset, texts=["什么是算法？算法就是算法。", *dataset.texts[1:]])
    rows = rows_for(dataset, query="什么是银行家算法")
    assert [row.resource for row in rows] == ["r5", "r0"]
    assert rows[0].reason == "搜索：文中提到“银行家算法”"


@pytest.mark.parametrize(("action", "said"), [("view", "看过"), ("finish", "学过"), ("like", "觉得有用")])
def test_a_reason_says_what_the_student_really_did(course, action, said):
    assert f"你{said}的“示儿”" in rows_for(course(), did((0, action)))[0].reason


@pytest.mark.parametrize("model", MODELS)
def test_a_lesson_marked_unhelpful_is_never_cited(course, model):
    dataset = replace(course(*[[0, 1, 2]] * 4, *[[3, 5]] * 4), courses=[list(range(6))])
    history = did((3, "finish"), *[(0, "view")] * 5, (0, "finish"), (0, "dislike"))
    rows = rows_for(dataset, history, model=model)
    assert len(rows) == 4
    assert not any("示儿" in row.title + row.reason for row in rows)


def test_what_was_only_opened_heads_the_list_and_is_not_called_studied(course):
    dataset = replace(course(), courses=[list(range(6))])
    first, *others = rows_for(dataset, did((0, "view")), opened=(0,))
    assert (first.resource, first.opened) == ("r0", True)
    assert first.reason.startswith("继续")
    assert others[0].reason == "顺序：紧接在你打开过的“示儿”之后"
    assert not any("学过" in row.reason or "紧接" in row.reason for row in others[1:])


def test_a_students_own_view_is_not_called_popularity(course):
    assert not any("热度" in row.reason for row in rows_for(course([5])))


def test_a_first_week_follows_the_outline_and_a_clear_interest(course):
    dataset = replace(course(), courses=[[4, 3, 2, 1, 0, 5]])
    rows = rows_for(dataset)
    assert [row.resource for row in rows] == ["r4", "r3", "r2", "r1", "r0", "r5"]
    assert rows[0].reason == "顺序：课程从这里开始"
    assert [row.resource for row in rows_for(dataset, profile="sonnets")[:2]] == ["r5", "r4"]


def test_a_word_that_every_lesson_has_does_not_reorder_the_course(course):
    dataset = course()
    texts = ["计算机。" * (3 + number) for number in range(7)]
    rows = rows_for(replace(dataset, texts=texts, courses=[list(range(6))]), profile="计算机科学与技术")
    assert [row.resource for row in rows[:4]] == ["r0", "r1", "r2", "r3"]


def test_a_row_without_evidence_names_the_topics_that_its_text_dwells_on(course):
    dataset = with_last_lesson(course(), "第三章", "互斥。死锁，死锁，死锁。信号量，信号量，信号量。")
    topics = [Entity("KnowledgePoint", name, name) for name in ("互斥", "死锁", "信号量")]
    links = dataset.links.tolil()
    links[:] = 0
    links[5] = 1
    rows = rows_for(replace(dataset, links=links.tocsr(), entities=topics))
    assert rows[-1].reason == "课程：讲到“信号量”“死锁”"


def test_a_look_at_a_late_lesson_does_not_hide_the_start_of_the_course(course):
    dataset = replace(course(), courses=[[5, 2, 1, 0, 3, 4]])
    rows = rows_for(dataset, did((3, "view")), opened=(3,))
    assert [row.resource for row in rows[:3]] == ["r3", "r4", "r5"]
    assert rows[2].reason == "顺序：课程从这里开始"
