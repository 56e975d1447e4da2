"""A student's list and its search box."""

import re


def test_a_student_finds_a_finished_lesson_without_an_element_and_opens_it_at_the_match(page, links):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(links["001"])
    assert page.locator(".listed b", has_text="矩阵").count() == 0
    page.fill("[name=query]", "向量")
    page.click(".search button")
    page.wait_for_url("**/*query=*")
    assert "向量" in page.inner_text(".listed .reason")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.click(".listed")
    page.wait_for_url(re.compile(r"/resource\?id=.*&at=\d"))


def test_no_query_ends_in_an_error_or_finds_what_is_not_shared(visitor, links):
    for query in ("卖炭翁", "<script>alert(1)</script>", "？！", "长" * 1000, "\0", "İ的 ß"):
        answer = visitor.get(links["002"], params={"query": query})
        assert answer.status_code == 200
        assert "没有找到" in answer.text
        assert "<script>alert" not in answer.text
    assert visitor.get(f"/api{links['002']}/list", params={"query": "卖炭翁"}).json() == []
    assert visitor.get(f"/api{links['002']}/list", params={"query": "长" * 101}).is_client_error


def test_shared_links_and_videos_follow_the_civic_material(visitor, links, workspace, course):
    (course / "慕课.url").write_text("[InternetShortcut]\nURL=https://example.org/mooc\n")
    (course / "讲座.mp4").write_bytes(b"\0\0\0\x18ftypmp42" + bytes(100))
    workspace.score(course)
    workspace.access.share(["慕课.url", "讲座.mp4"])
    listed = [row["resource"] for row in visitor.get(f"/api{links['001']}/list").json()]
    assert set(listed[:2]) == {"第一章/示儿.md", "第二章/立木.md"}
    assert set(listed[2:]) == {"慕课.url", "讲座.mp4"}
