from concurrent.futures import ThreadPoolExecutor

import pytest
from pptx import Presentation

from benchmarks.asking import measure_works
from resourcekg import Workspace
from resourcekg.study.passage_index import PassageIndex
from resourcekg.workspace import questions


@pytest.fixture(scope="module")
def ask(demo_folder):
    with Workspace(demo_folder) as workspace:
        yield workspace.ask


@pytest.mark.parametrize(
    ("question", "resource"),
    [
        ("陆游临终前最放不下的是什么？", "示儿"),
        ("“留取丹心照汗青”出自哪首诗？", "过零丁洋"),
        ("陆游的遗愿", "示儿"),
        ("什么是词牌？", "词牌"),
        ("蘇東坡的定風波表达了什么", "定风波"),
        ("卖炭翁为什么希望天冷？", "卖炭翁"),
        ("近体诗的平仄有什么讲究", "近体诗"),
    ],
)
def test_the_best_passage_comes_with_its_place(ask, sample_course, question, resource):
    best = ask(question)[0]
    assert resource in best.resource
    assert best.where
    assert best.passage[-8:] in (sample_course / best.resource).read_text("utf-8")


@pytest.mark.parametrize(
    "question",
    [
        "量子力学的测不准原理是什么",
        "如何用 Python 写快速排序",
        "李白用什么手机",
        "疫苗",
        "我周末想和同学坐高铁去杭州看演唱会，门票酒店地铁外卖加起来预算两千，天气预报说有台风，退票手续费和保险理赔怎么算",
        "股票怎么买",
        "什么是区块链",
        "是什么？",
        "([",
    ],
)
def test_what_the_course_lacks_gets_no_answer(ask, question):
    assert ask(question) == []


@pytest.mark.parametrize(
    "question", ["《琵琶行》表达了什么感情？", "《示儿》是哪一年写的", "纳兰性德的爱国诗", "第三十章讲了什么"]
)
def test_a_name_or_a_fact_that_the_course_lacks_gets_no_answer(ask, question):
    assert ask(question) == []


def test_a_named_work_is_found_whatever_the_phrasing(demo_folder):
    with Workspace(demo_folder) as workspace:
        for phrasing, found, appreciated in measure_works(workspace):
            assert found >= 0.9, phrasing
            assert appreciated >= 0.9 or "{line}" in phrasing, phrasing


@pytest.mark.parametrize(
    ("question", "resource", "opening"),
    [
        ("木兰辞讲了什么道理", "木兰诗", "讲解"),
        ("送杜少府那首诗想表达啥", "送杜少府", "讲解"),
        ("《天净沙·秋思》的主旨", "天净沙", "讲解"),
        ("《渔家傲·秋思》的主旨", "渔家傲", "讲解"),
        ("石灰吟是谁写的", "石灰吟", "石灰吟\n作者"),
        ("长风破浪会有时的下一句", "行路难", "原文"),
    ],
)
def test_a_work_goes_by_other_names_and_the_fitting_part_is_quoted(ask, question, resource, opening):
    answers = ask(question)
    assert all(resource in answer.resource for answer in answers)
    assert answers[0].passage.startswith(opening)


@pytest.mark.parametrize(
    ("question", "chapter"),
    [
        ("第五章里的用典", "第五章"),
        ("第6章 百姓", "第六章"),
        ("唐代那一章的百姓", "第五章"),
        ("宋代文学里的爱国", "第六章"),
        ("第三章讲了什么", "第三章"),
    ],
)
def test_a_named_chapter_narrows_the_search(ask, question, chapter):
    assert {answer.resource[:3] for answer in ask(question, k=10)} == {chapter}


def test_asking_words_change_nothing(ask):
    assert ask("请问到底什么是词牌呢")[0].passage == ask("词牌")[0].passage


def test_a_students_word_finds_the_textbooks(workspace, course):
    (course / "链表.md").write_text("链表的优点：插入很快。", "utf-8")
    (course / "链表二.md").write_text("链表的缺点：查找很慢。", "utf-8")
    workspace.score(course)
    assert workspace.ask("链表有啥坏处")[0].matched == ("链表", "缺点")
    assert workspace.ask("链表有啥好处")[0].matched == ("链表", "优点")


def test_a_latin_word_is_found_only_whole(workspace, course):
    (course / "缓存.md").write_text("Cache\n\nLRU evicts", "utf-8")
    workspace.score(course)
    assert workspace.ask("lru")[0].matched == ("LRU",)
    assert workspace.ask("ache") == []


def test_one_index_serves_until_the_text_changes(workspace, course, monkeypatch):
    built = []
    monkeypatch.setattr(questions, "PassageIndex", lambda sources: built.append(1) or PassageIndex(sources))
    lesson = course / "青弋江.md"
    text = "青弋江发源于黄山北麓，流经泾县，在芜湖注入长江，沿岸多古镇，自古是皖南的水路。"
    lesson.write_text(text, "utf-8")
    workspace.score(course)
    workspace.access.share(["青弋江.md"])

    def ask(question):
        with Workspace(workspace.folder) as own:
            return own.ask(question, shared_only=True)

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(ask, ["青弋江"] * 8))
    (course / "别的.md").write_text("没有开放的材料。", "utf-8")
    workspace.score(course)
    assert ask("青弋江")
    assert len(built) == 1

    lesson.write_text(text + "盛产宣纸。", "utf-8")
    workspace.score(course)
    assert ask("宣纸")
    workspace.access.share(["青弋江.md"], shared=False)
    assert ask("宣纸") == []


def test_places_and_chapters_skip_the_notes_that_students_do_not_see(workspace, tmp_path):
    deck = Presentation()
    for title, body in (("第一章 河流", "长江的航运很发达。"), ("第二章 湖泊", "太湖的航运历史悠久。")):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = title
        slide.placeholders[1].text = body
        slide.notes_slide.notes_text_frame.text = "航运是期末考题。"
    (tmp_path / "地理").mkdir()
    deck.save(tmp_path / "地理" / "课件.pptx")
    workspace.score(tmp_path / "地理")
    workspace.access.share(["课件.pptx"], notes=True)
    assert workspace.ask("期末考题", shared_only=True)
    workspace.access.share(["课件.pptx"], notes=False)
    assert workspace.ask("期末考题", shared_only=True) == []
    (answer,) = workspace.ask("第二章 航运", shared_only=True)
    assert "太湖" in answer.passage
    assert answer.at == 1
