"""Handing in, her own forms and packs, through the API and in a real browser."""

import io
import re
import zipfile
from email import message_from_bytes
from urllib.parse import unquote

import pytest
from docx import Document
from playwright.sync_api import expect

from tests.web.conftest import check_page

SCHEDULE = "|周次|教学内容|\n|-|-|\n|1|第一章|\n|2|第二章|\n"
UNUSUAL = "|周次|教学内容|价值引领|\n|-|-|-|\n|1|第二章||\n|2|机动||\n"
PLAN = "# 教案\n\n|教学重点|朗读|\n|-|-|\n|思政元素||\n|教学反思||\n"


@pytest.fixture
def scored(workspace, course):
    workspace.score(course)
    workspace.review.write(2, "honesty", "讲曾子杀彘。")
    return workspace


def name_of(response):
    return unquote(response.headers["content-disposition"].split("''")[1])


def parts_of(response):
    assert response.status_code == 200, response.text
    head = f"Content-Type: {response.headers['content-type']}\r\n\r\n".encode()
    return {
        part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
        for part in message_from_bytes(head + response.content).get_payload()
    }


def upload(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def downloaded(page, control):
    with page.expect_download() as started:
        control.click()
    return started.value


def test_every_download_is_named_for_the_course(scored, teacher, address):
    scored.course("文学").rename("C:C++ & 诗")
    for document, name in {
        "matrix.xlsx": "课程思政表.xlsx",
        "design.docx": "课程思政教学设计.docx",
        "slides.pptx": "课程思政课件.pptx",
        "report.html": "课程思政报告.html",
    }.items():
        assert name_of(teacher.get(f"/api{address('C:C++ & 诗')}/hand-in/{document}")) == f"C_C++ & 诗-{name}"
    assert name_of(teacher.get("/api/transfer/matrix.docx")) == "C_C++ & 诗-课程思政表.docx"
    assert name_of(teacher.get("/api/transfer/report.html")) == "C_C++ & 诗-课程思政报告.html"


def test_a_course_without_files_is_sent_to_add_some(workspace, teacher, address):
    workspace.add_course("文学")
    page = teacher.get(f"{address()}/hand-in")
    assert page.status_code == 200
    assert "前往“文件”页" in page.text
    assert "下载 Word" not in page.text


def test_a_form_leaves_nothing_behind_and_its_errors_name_no_path(scored, teacher, site, address):
    def put(name, text, **options):
        return teacher.put(f"/api/transfer{address()}/form", params={"name": name, **options}, content=text)

    answer = put("../进度 表.md", UNUSUAL + "\n独一无二的备注\n", column="价值引领")
    assert name_of(answer) == "进度 表（文学，已填）.md"
    assert "曾子杀彘" in parts_of(answer)["file"].decode()
    for name in ("坏.docx", "旧.doc", "图.png", "..", ""):
        refused = put(name, "broken")
        assert refused.status_code == 400
        assert not any(mark in refused.json()["detail"] for mark in (str(site.folder), "draft", "--"))
    for path in filter(lambda path: path.is_file(), site.folder.rglob("*")):
        assert "进度" not in path.name
        assert "独一无二".encode() not in path.read_bytes()


def test_a_bad_pack_is_refused_under_its_own_name(teacher, site):
    refused = teacher.put("/api/transfer/pack/preview", params={"name": "我的 包.kgpack"}, content=b"no zip")
    assert refused.status_code == 400
    assert refused.json()["detail"].startswith("我的 包.kgpack：")


def test_she_chooses_downloads_and_has_her_forms_filled(scored, signed_in, address):
    page = signed_in
    page.goto(f"{address()}/hand-in")
    page.get_by_label("写入").select_option("true")
    expect(page.locator("#readiness")).to_contain_text("哪些章空着")
    word = downloaded(page, page.get_by_role("link", name="下载 Word"))
    [table] = Document(io.BytesIO(word.path().read_bytes())).tables
    assert [row.cells[4].text for row in table.rows[1:]] == ["", "讲曾子杀彘。"]

    forms = {"坏.docx": "broken", "进度.md": SCHEDULE, "<b>引领.md": UNUSUAL, "教案.md": PLAN}
    page.set_input_files("#forms", [upload(name, text) for name, text in forms.items()])
    broken, schedule, unusual, plan = (page.locator("#filled article").nth(at) for at in range(4))
    expect(broken.locator(".problem")).to_be_visible()
    unusual.get_by_label("写在哪里").select_option("价值引领")
    plan.get_by_label("哪一章").select_option("2")
    for card in (schedule, unusual, plan):
        card.get_by_role("button", name="填写", exact=True).click()
        expect(card).to_contain_text("填了 1 处")
    expect(unusual).to_contain_text("机动")
    assert "--" not in page.inner_text("main")
    check_page(page)
    assert downloaded(page, plan.get_by_role("button")).suggested_filename == "教案（文学，已填）.md"
    with zipfile.ZipFile(downloaded(page, page.get_by_text("全部下载")).path()) as archive:
        assert [archive.read(name).decode().count("曾子杀彘") for name in archive.namelist()] == [1, 1, 1]


def test_a_chapter_goes_out_as_a_pack_and_comes_in_as_a_course(scored, signed_in, address, tmp_path):
    page = signed_in
    page.goto(f"{address()}/hand-in")
    with zipfile.ZipFile(downloaded(page, page.get_by_text("下载清单")).path()) as archive:
        assert len(archive.namelist()) == 3
    expect(page.locator("#reading-account")).to_contain_text("尚未向学生开放")
    page.get_by_text("导出课程包…").click()
    page.get_by_label("整门课").uncheck()
    export = page.get_by_role("button", name="导出", exact=True)
    export.click()
    expect(page.locator("#notice")).to_contain_text("至少勾选一项")
    page.get_by_role("checkbox", name="第二章").check()
    page.get_by_label("署名").fill("<i>王老师")
    pack = tmp_path / "文学.kgpack"
    downloaded(page, export).save_as(pack)
    expect(page.locator("#pack-account")).to_contain_text("1 章、2 份材料、1 条审阅结果")

    page.goto("/packs")
    page.set_input_files("#pack-file", pack)
    expect(page.locator("#pack")).to_contain_text("<i>王老师")
    check_page(page)
    assert len(scored.course_names()) == 1
    page.get_by_role("button", name="导入", exact=True).click()
    expect(page.locator("#pack")).to_contain_text("新增 2 份材料、1 章、1 条审阅结果")
    while (job := page.request.get("/api/scoring").json())["running"]:
        page.wait_for_timeout(200)
    assert not job["error"]
    page.goto(f"{address('文学 (2)')}/hand-in")
    expect(page.locator("main > details")).to_contain_text("<i>王老师")
    expect(page.get_by_role("link", name="下载思政课件")).to_be_visible()


def test_the_report_names_no_command_path_or_english_term(scored, teacher, course, address):
    (course / "坏.docx").write_text("broken")
    (course / "表.csv").write_text("a,b\n1,2\n")
    scored.score(course)
    page = teacher.get(f"/api{address()}/hand-in/report.html").text
    shown = re.sub(r"(?s)<style.*?</style>|<[^>]+>", " ", page)
    assert "坏.docx" in shown
    assert set(re.findall(r"(?<![.\w])[A-Za-z]{3,}", shown, re.ASCII)) <= {"Word", "WPS", "Office", "Excel"}
