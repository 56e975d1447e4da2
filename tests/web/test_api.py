import time

import pytest

from resourcekg.web import guard
from tests.conftest import LESSONS


def scored(teacher, course):
    teacher.post("/api/scoring", params={"course": course})
    while (job := teacher.get("/api/scoring").json())["running"]:
        time.sleep(0.05)
    return job


def test_every_teachers_route_in_the_openapi_description_needs_the_token(visitor):
    paths = visitor.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path in paths for method in paths[path] if not path.startswith("/api/s/")]
    assert len(routes) > 15
    assert {visitor.request(method, path).status_code for method, path in routes} == {401}


def test_every_listing_of_the_api_answers(teacher, links):
    for path in (
        "files",
        "findings",
        "keywords",
        "graph",
        "matrix",
        "resources",
        "links",
        "recommendations?student=001",
        "answers?question=商鞅",
    ):
        assert teacher.get(f"/api/{path}").raise_for_status().json()
    assert "没有这名学生。请先导入学生名单" in teacher.get("/api/recommendations?student=9").json()["detail"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "other.example"}, 400),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_other_sites_and_foreign_hosts_are_refused(teacher, headers, status):
    assert teacher.get("/api/files", headers=headers).status_code == status


def test_uploads_are_limited_in_size_and_to_their_folder(teacher, workspace, monkeypatch):
    def put(name, content=b"x", course="课"):
        return teacher.put(
            "/api/transfer/file", params={"course": course, "name": name}, content=content
        ).status_code

    monkeypatch.setattr(guard, "MAX_UPLOAD_BYTES", 100)
    assert (put("a.txt", bytes(101)), put("a.txt", iter([b"x"]))) == (413, 411)
    assert {put("../a.txt"), put("/a.txt"), put("a\\..\\b.txt"), put("a.txt", course="..")} == {400}
    assert not list(workspace.folder.rglob("a.txt"))


def test_an_uploaded_roster_is_not_kept(teacher, workspace):
    roster = "|学号|姓名|\n|-|-|\n" + "\n".join(
        f"|2026000{n}|学生{name}|" for n, name in enumerate("甲乙丙丁戊己")
    )
    for name, text in (("名单.md", roster), ("立木.md", LESSONS["第二章/立木.md"])):
        teacher.put("/api/transfer/file", params={"course": "课", "name": name}, content=text)
    assert scored(teacher, "课")["scored"] == 1
    assert [path.name for path in workspace.folder.rglob("*.md")] == ["立木.md"]


def test_a_resource_that_is_not_shared_is_never_named(visitor, links):
    for address in ("list", "path", "answers?question=可怜身上衣正单"):
        assert "卖炭翁" not in visitor.get(f"/api{links['002']}/{address}").raise_for_status().text
    deed = {"resource": "第一章/卖炭翁.md", "action": "view"}
    assert visitor.post(f"/api{links['001']}/events", json=deed).status_code == 404
    assert visitor.get(f"{links['001']}/file?id=第二章/立木.md").text == LESSONS["第二章/立木.md"]


def test_links_and_sharing_from_the_command_line(run, rows, links, visitor):
    [renewed] = rows("links", "--renew", "001", "--url", "")
    assert (visitor.get(links["001"]).status_code, visitor.get(renewed["link"]).status_code) == (404, 200)
    run("share", "--all", "--stop")
    assert visitor.get(f"/api{renewed['link']}/list").json() == []
    run("links", "--revoke", "002")
    assert rows("links")[1] == {"student": "002", "link": ""}
