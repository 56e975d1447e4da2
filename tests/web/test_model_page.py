import shutil

import pytest
from playwright.sync_api import expect

from resourcekg import ResourceKGError, Workspace
from resourcekg.scoring.encoder import DEFAULT_MODEL, model_files
from resourcekg.web import guard
from tests.mock_hub import FILES, contents, hub as hub
from tests.web.conftest import check_page


@pytest.fixture
def workspace(tmp_path, hub):
    with Workspace(tmp_path / "workspace") as opened:
        yield opened


@pytest.fixture
def started(site, workspace, hub, course, monkeypatch):
    """The courses whose scoring is started, after one has failed for want of the model."""
    hub.faults = ["busy"] * 3
    with pytest.raises(ResourceKGError, match="could not be downloaded"):
        workspace.score(course)
    courses = []
    monkeypatch.setattr(site.scoring, "start", courses.append)
    return courses


def test_she_mends_a_failed_download_and_scoring_goes_on(signed_in, hub, started):
    page = signed_in
    page.get_by_role("link", name="获取语言模型").click()
    page.get_by_label("镜像网址").fill(f"{hub.address}/missing")
    page.get_by_role("button", name="开始下载").click()
    expect(page.get_by_role("alert")).to_contain_text("没有这个模型", timeout=30_000)
    check_page(page)
    page.get_by_label("镜像网址").fill(hub.address)
    page.get_by_role("button", name="开始下载").click()
    expect(page.locator("#model:not([data-running])")).to_contain_text("模型已就绪", timeout=30_000)
    expect(page.get_by_label("镜像网址")).to_be_hidden()
    assert started == ["文学"]


def test_an_archive_from_one_page_is_taken_by_another(teacher, visitor, workspace, started, monkeypatch):
    monkeypatch.setattr(guard, "MAX_UPLOAD_BYTES", 1000)
    folder = workspace.model.download()
    archive = teacher.get("/model/archive").content
    assert visitor.get("/api/model/archive").status_code == 401
    shutil.rmtree(folder)
    assert "获取语言模型" in teacher.get("/").text
    assert teacher.put("/api/transfer/model?name=a.zip", content=archive[:-99]).status_code == 400
    assert teacher.put("/api/transfer/model?name=a.zip", content=archive).status_code == 200
    assert contents(model_files.own_folder(DEFAULT_MODEL)) == FILES
    assert started == ["文学"]
    assert "获取语言模型" not in teacher.get("/").text
