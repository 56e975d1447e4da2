import socket
import tempfile
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from resourcekg.web.worker import Worker
from tests.conftest import LESSONS
from tests.web.conftest import check_page
from tests.web.test_resuming import wait
from tests.workspace.test_students_files import ESSAY, plan, states, traces


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_an_interrupted_upload_leaves_nothing(site, teacher, workspace):
    teacher.get("/api/files")
    address = urlsplit(site.addresses[0])
    head = (
        f"PUT /api/transfer/file?course=a&name=a.md HTTP/1.1\r\nHost: {address.netloc}\r\n"
        f"Authorization: Bearer {site.token}\r\nContent-Length: 900000\r\n\r\n"
    )
    with socket.create_connection((address.hostname, address.port)) as connection:
        connection.sendall((head + ESSAY * 200).encode())
        until(lambda: list(workspace.folder.glob(".draft-*/*")))
        assert not list(workspace.folder.glob("uploads/*"))
    until(lambda: not list(workspace.folder.glob(".draft-*")))
    assert traces(workspace.folder) == []


def test_a_table_is_staged_in_the_workspace_and_gone_after_a_bad_row(teacher, workspace, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(workspace.folder / "no such folder"))
    for rating, status in (("很好", 400), ("4", 200)):
        table = f"student,resource,rating\n001,a.md,{rating}\n"
        assert (
            teacher.put("/api/transfer/table", params={"name": "a.csv"}, content=table).status_code == status
        )
        assert not list(workspace.folder.glob(".draft-*"))


def test_a_course_of_which_all_was_discarded_lists_it(teacher, workspace, address):
    teacher.put("/api/transfer/file", params={"course": "课", "name": "张三.md"}, content=ESSAY)
    teacher.post("/api/scoring", params={"course": "课"})
    assert wait(teacher)["error"] == ""
    assert "***.md" in teacher.get(f"{address('课')}/files").text
    assert traces(workspace.folder) == []


@pytest.fixture
def scores_in_thread(workspace, monkeypatch):
    """Spares the start of a process."""

    def run(self, task, course=None):
        with type(workspace)(workspace.folder) as own:
            if task == "score":
                own.score(course=course)
        return iter(())

    monkeypatch.setattr(Worker, "run", run)


def test_a_dropped_folder_becomes_a_course_through_a_cut_connection_and_a_reload(
    scores_in_thread, signed_in, workspace, course
):
    page = signed_in
    (course / "坏.zip").write_bytes(b"no zip")
    page.route("**/api/transfer/**", lambda route: route.abort())
    page.route("**/api/scoring", lambda route: route.abort())
    page.locator("#folder").set_input_files(course)
    expect(page.locator("#sending")).to_contain_text("连接断了")
    page.reload()
    expect(page.locator("#sending")).to_contain_text("还剩 5 个")
    page.unroute_all()
    expect(page.get_by_role("link", name="去审阅思政表")).to_be_visible(timeout=60_000)
    expect(page.locator("#missing")).to_contain_text("坏.zip：压缩包已损坏")
    assert states(workspace) == dict.fromkeys(LESSONS, "read")
    check_page(page)


def test_teacher_replaces_deletes_restores_and_admits(
    scores_in_thread, signed_in, workspace, tmp_path, address
):
    page = signed_in

    def choose(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        page.locator("#chosen").set_input_files(tmp_path / name)

    workspace.add_course("C/C++程序设计")
    page.goto(f"{address('C/C++程序设计')}/files")
    choose("教案.md", plan(1))
    expect(page.locator("#files")).to_contain_text("教案.md")
    choose("教案 (1).md", LESSONS["第一章/示儿.md"])
    page.get_by_role("button", name="用新的替换").click()
    expect(page.locator("#onwards")).to_be_visible(timeout=60_000)
    until(lambda: "示儿" in {finding.title for finding in workspace.findings(all_elements=True)})
    assert list(states(workspace)) == ["教案.md"]
    page.get_by_role("button", name="删除 教案.md").click()
    expect(page.get_by_role("button", name="恢复 教案.md")).to_be_visible()
    page.get_by_role("button", name="撤销").click()
    expect(page.locator("#onwards")).to_be_visible(timeout=60_000)
    choose("范文.md", ESSAY)
    expect(page.locator("#missing")).to_contain_text("署名的学生作业")
    page.locator("#admit").check()
    choose("范文.md", ESSAY)
    page.wait_for_selector("text=由你指定为教学材料")
    until(lambda: states(workspace) == {"教案.md": "read", "范文.md": "read"})
    page.get_by_role("button", name="撤回").click()
    page.get_by_role("button", name="确定").click()
    expect(page.locator("#notice")).to_contain_text("已撤回", timeout=60_000)
    expect(page.locator("#files")).to_contain_text("署名的学生作业")
    assert traces(workspace.folder) == []
