"""Many students at once, slow and hasty ones, and lists that learn meanwhile."""

import json
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
import pytest

from resourcekg import Workspace
from resourcekg.recommend import Recommender
from resourcekg.web import guard, refitting
from resourcekg.web.guard import RateLimit

FEW_FILES = """
import resource, sys
from resourcekg.cli import main
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
main(["serve", "--no-browser", "--port", "0", "--workspace", sys.argv[1]])
"""


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def mark(visitor, link, resource, action="like"):
    return visitor.post(f"/api{link}/events", json={"resource": resource, "action": action})


def test_200_students_lose_no_event_during_scoring_with_256_open_files(links, workspace, table):
    workspace.import_table("students", table("student", *(f"s{n}" for n in range(198))))
    poems = "\n".join(json.dumps({"id": n, "text": f"第{n}首：同情百姓，言而有信"}) for n in range(3000))
    students = [f"/s/{link.token}" for link in workspace.access.links()]
    workspace.refit()
    with subprocess.Popen(
        [sys.executable, "-c", FEW_FILES, workspace.folder], stdout=subprocess.PIPE
    ) as server:
        try:
            link = urlsplit(server.stdout.readline().decode().strip())
            with httpx.Client(
                base_url=f"http://{link.netloc}",
                headers={"Authorization": f"Bearer {link.query.partition('=')[2]}", "Connection": "close"},
                limits=httpx.Limits(
                    max_connections=None, max_keepalive_connections=None, keepalive_expiry=None
                ),
                trust_env=False,
                timeout=120,
            ) as client:

                def study(student):
                    client.get(f"{student}/path").raise_for_status()
                    first, *_ = client.get(f"/api{student}/list").raise_for_status().json()
                    mark(client, student, first["resource"]).raise_for_status()

                client.put("/api/transfer/file", params={"course": "诗", "name": "诗.jsonl"}, content=poems)
                client.post("/api/scoring", params={"course": "诗"})
                with ThreadPoolExecutor(200) as pool:
                    studying = pool.map(study, students)
                    assert client.get("/api/scoring").json()["running"]
                    list(studying)
                until(lambda: not client.get("/api/scoring").json()["running"])
                job = client.get("/api/scoring").json()
        finally:
            server.kill()
    assert (job["scored"], job["error"]) == (3000, "")
    assert workspace._store.events.count() == 202


def test_what_the_class_does_on_the_pages_reaches_the_lists(workspace, table, monkeypatch, request):
    monkeypatch.setattr(refitting, "CHECK_SECONDS", 0.05)
    rows = (f"r{n},{title}" for n, title in enumerate("甲乙丙丁戊己庚辛壬癸"))
    workspace.import_table("resources", table("resource,title", *rows))
    workspace.import_table("students", table("student", *(f"s{n}" for n in range(41))))
    workspace.access.share([f"r{n}" for n in range(10)])
    *others, last = [f"/s/{link.token}" for link in workspace.access.links()]
    workspace.refit()
    visitor = request.getfixturevalue("visitor")
    monkeypatch.setattr(Recommender, "fit", lambda *_: pytest.fail("The server itself fitted."))

    def first():
        rows = visitor.get(f"/api{last}/list").raise_for_status().json()
        return next(row["resource"] for row in rows if row["resource"] != "r3")

    mark(visitor, last, "r3", "view")
    assert first() != "r7"
    for student in others:
        mark(visitor, student, "r3")
        mark(visitor, student, "r7")
    until(lambda: first() == "r7")


def test_a_decision_makes_no_student_wait(workspace, links, monkeypatch):
    workspace.refit()
    workspace.review.accept("第一章/示儿.md", "patriotism")
    assert workspace.is_refit_due()
    monkeypatch.setattr(
        "resourcekg.workspace.graph.KnowledgeGraph.build", lambda *_, **__: pytest.fail("Waited.")
    )
    with Workspace(workspace.folder, waits=False) as served:
        assert list(served.recommend("001", shared_only=True))
        assert served.path("001", shared_only=True).steps


def test_a_newly_shared_file_is_served_before_the_refit(workspace, course, links):
    workspace.refit()
    (course / "第二章" / "报国.md").write_text("# 报国\n\n位卑未敢忘忧国。他忧国忧民。他立志报国。", "utf-8")
    workspace.score(course)
    workspace.access.share(["第二章/报国.md"])
    with Workspace(workspace.folder, waits=False) as served:
        assert "报国" in {row.title for row in served.recommend("001", shared_only=True)}
        assert "报国" in {step.title for step in served.path("001", shared_only=True).steps}


def test_a_fit_that_a_forgetting_overtakes_is_not_kept(workspace, links, monkeypatch):
    fit = Recommender.fit

    def overtaken(*given):
        with Workspace(workspace.folder) as other:
            other.forget("002")
        return fit(*given)

    monkeypatch.setattr(Recommender, "fit", overtaken)
    workspace.refit()
    assert not list(workspace.folder.glob("models/*.npz"))
    assert workspace.is_refit_due()


def test_a_slow_page_holds_up_neither_marks_nor_the_style_sheet(visitor, links, monkeypatch):
    asked = threading.Event()
    go_on = threading.Event()
    path = Workspace.path
    monkeypatch.setattr(
        Workspace,
        "path",
        lambda *given, **options: asked.set() or (go_on.wait(60) and path(*given, **options)),
    )
    with ThreadPoolExecutor(60) as pool:
        paths = pool.map(visitor.get, [f"/api{links['001']}/path"] * 60)
        asked.wait(60)
        assert visitor.get("/style.css").status_code == 200
        assert mark(visitor, links["002"], "第一章/示儿.md").status_code == 204
        go_on.set()
        assert {each.status_code for each in paths} == {200}


def test_a_rate_limit_allows_a_burst_and_then_its_rate():
    limit = RateLimit(burst=3, per_second=2)
    assert [limit.allows("a", 10) for _ in range(4)] == [True, True, True, False]
    assert limit.allows("b", 10)
    assert [limit.allows("a", 10.5) for _ in range(2)] == [True, False]
    assert [limit.allows("a", 99) for _ in range(4)] == [True, True, True, False]


def test_a_flood_of_marks_is_refused_and_others_go_on(visitor, links):
    answers = (mark(visitor, links["001"], "第一章/示儿.md", "view") for _ in range(3000))
    refused = next(answer for answer in answers if answer.status_code != 204)
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "2")
    assert "太频繁" in refused.json()["detail"]
    assert mark(visitor, links["002"], "第一章/示儿.md").status_code == 204


@pytest.mark.parametrize(
    "body", [b'{"resource":NaN}', b"{", b"\xff", b'{"resource":"\\ud800","action":"view"}']
)
def test_a_senseless_request_gets_one_chinese_line(visitor, links, body):
    answer = visitor.post(
        f"/api{links['001']}/events", content=body, headers={"Content-Type": "application/json"}
    )
    assert answer.status_code in (400, 404, 422)
    assert "请" in answer.json()["detail"]


@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        ("", b""),
        ("GET / HT", b""),
        ("POST /api/s/x/events HTTP/1.1\r\nHost: {host}\r\nContent-Length: 9\r\n\r\n{{", b"HTTP/1.1 408"),
        (
            "PUT /api/transfer/file?course=a&name=a.md HTTP/1.1\r\nHost: {host}\r\n"
            "Authorization: Bearer {token}\r\nContent-Length: 9\r\n\r\na",
            b"HTTP/1.1 408",
        ),
    ],
)
def test_a_stalled_request_is_closed(site, monkeypatch, sent, answer):
    monkeypatch.setattr(guard, "STALL_SECONDS", 0.3)
    address = urlsplit(site.addresses[0])
    with socket.create_connection((address.hostname, address.port), timeout=60) as connection:
        connection.sendall(sent.format(host=address.netloc, token=site.token).encode())
        assert connection.makefile("rb").read()[:12] == answer
