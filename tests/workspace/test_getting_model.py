import json
import os
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from huggingface_hub import constants

from resourcekg import ResourceKGError, Workspace
from resourcekg.cli import main
from resourcekg.scoring.encoder import DEFAULT_MODEL, download, model_files
from resourcekg.scoring.encoder.settings import model_folder
from tests.mock_hub import FILES, PIECE, WEIGHTS, Hub, contents, hub as hub

OTHER = "school/bert"
ALTERED = FILES[WEIGHTS][:-1] + b"!"


class Killed(BaseException):
    pass


@pytest.fixture
def model(tmp_path, hub):
    with Workspace(tmp_path / "workspace") as workspace:
        yield workspace.model


@pytest.fixture
def second_hub():
    server = Hub()
    yield server
    server.stop()


def zipped(path, files, folder=DEFAULT_MODEL, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, body in files.items():
            archive.writestr(f"{folder}/{name}", body)
    return path


@pytest.mark.parametrize("name", [DEFAULT_MODEL, OTHER])
def test_only_the_needed_files_come_and_only_from_the_mirror(hub, name, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "secret")
    environment = dict(os.environ)
    reports = []
    assert contents(model_folder(name, lambda *report: reports.append(report))) == FILES
    assert reports[0] == ("download", 0, 3)
    assert reports[-1] == ("download", 3, 3)
    assert {path.rpartition("/")[2] for path, _ in hub.requests} - {"main"} == set(FILES)
    assert not any(headers["Authorization"] for _, headers in hub.requests)
    assert dict(os.environ) == environment
    hub.requests.clear()
    model_folder(name)
    assert hub.requests == []


def test_the_environment_goes_before_the_stored_mirror(model, hub, second_hub, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", f"{second_hub.address}/")
    model.download()
    assert second_hub.requests and not hub.requests


def test_a_redirect_to_another_host_is_followed_only_once_that_is_named(model, hub, second_hub):
    hub.storage = f"http://localhost:{second_hub.server_port}"
    with pytest.raises(ResourceKGError, match="on to localhost"):
        model.download()
    assert second_hub.requests == []
    model.set_mirror(hub.address, also=["localhost"])
    assert contents(model.download()) == FILES


@pytest.mark.parametrize("knows_ranges", [True, False])
def test_a_download_goes_on_after_cuts(model, hub, knows_ranges):
    hub.knows_ranges = knows_ranges
    hub.faults = ["cut", "busy", "cut"]
    assert contents(model.download()) == FILES
    last = 2 * PIECE if knows_ranges else PIECE
    assert hub.ranges() == [None, f"bytes={PIECE}-", f"bytes={PIECE}-", f"bytes={last}-"]


def test_a_stall_ends_the_download_and_the_next_goes_on(model, hub, monkeypatch):
    hub.faults = ["cut", "stall", "stall", "stall"]
    with monkeypatch.context() as patch, pytest.raises(ResourceKGError, match=r"127\.0\.0\.1 has stalled"):
        patch.setattr(download, "STALL_SECONDS", 0.3)
        model.download()
    assert not model.is_here()
    assert contents(model.download()) == FILES
    assert hub.ranges()[-1] == f"bytes={PIECE}-"


def test_a_wrong_beginning_left_by_a_kill_is_fetched_again(model, hub):
    def kill(stage, done, total):
        if hub.ranges():
            raise Killed

    hub.files = FILES | {WEIGHTS: bytes(len(FILES[WEIGHTS]))}
    hub.faults = ["cut"]
    with pytest.raises(Killed):
        model.download(progress=kill)
    hub.files = FILES
    assert contents(model.download()) == FILES
    assert hub.ranges() == [None, f"bytes={PIECE}-", None]


def test_a_mirror_named_during_a_download_takes_over(model, hub, second_hub):
    def change(stage, done, total):
        if hub.ranges():
            model.set_mirror(second_hub.address)

    hub.faults = ["cut"]
    assert contents(model.download(progress=change)) == FILES
    assert second_hub.ranges() == [f"bytes={PIECE}-"]


def test_two_downloads_at_once_fetch_it_once(hub):
    jobs = [download._Download(DEFAULT_MODEL, lambda *_: None) for _ in range(2)]
    with ThreadPoolExecutor() as pool:
        assert [contents(folder) for folder in pool.map(lambda job: job.run(), jobs)] == [FILES, FILES]
    for job in jobs:
        job.close()
    assert hub.ranges() == [None]


@pytest.mark.parametrize("name", [DEFAULT_MODEL, OTHER])
@pytest.mark.parametrize(
    "wrong", [{WEIGHTS: ALTERED}, {"config.json": b"<html>Sign in to the campus network"}]
)
def test_a_wrong_file_is_discarded(model, hub, name, wrong):
    hub.files = FILES | wrong
    with pytest.raises(ResourceKGError, match="not the genuine file"):
        model.download(name)
    assert not model.is_here(name)


def test_a_missing_model_or_folder_is_named_at_once(model, hub, tmp_path):
    with pytest.raises(ResourceKGError, match="no such model"):
        model.download("school/missing")
    with pytest.raises(ResourceKGError, match="not a folder"):
        model.download(str(tmp_path / "bert"))
    assert len(hub.requests) == 1


def test_offline_asks_nothing(model, hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(ResourceKGError, match="offline"):
        model.download()
    assert hub.requests == []


def test_hugging_faces_cache_serves_until_it_is_damaged(model, hub):
    cached = constants.HF_HUB_CACHE / "models--google-bert--bert-base-chinese"
    snapshot = cached / "snapshots" / "abc"
    snapshot.mkdir(parents=True)
    (cached / "refs").mkdir()
    (cached / "refs" / "main").write_text("abc")
    for name, body in FILES.items():
        (snapshot / name).write_bytes(body)
    assert model_folder(DEFAULT_MODEL) == model.download() == snapshot
    assert hub.requests == []
    (snapshot / WEIGHTS).write_bytes(ALTERED)
    model.download()
    assert contents(model_folder(DEFAULT_MODEL)) == FILES


@pytest.mark.parametrize("typed", ["mirror.example", " https://mirror.example/ ", "ｍirror。example"])
def test_a_mirror_may_be_typed_loosely(model, typed):
    model.set_mirror(typed)
    assert model.state().source == "https://mirror.example"


@pytest.mark.parametrize(
    "typed", ["ftp://a.example", "a b", "https://me:secret@a.example", "a.example:99999"]
)
def test_what_is_no_address_is_refused(model, hub, typed):
    with pytest.raises(ResourceKGError, match="not the address") as refusal:
        model.set_mirror(typed)
    assert "secret" not in str(refusal.value)
    assert model.state().source == hub.address


@pytest.mark.parametrize("name", [DEFAULT_MODEL, OTHER])
def test_the_commands_take_a_model_to_a_colleague(hub, tmp_path, name):
    def run(*words):
        line = ["--workspace", tmp_path / "workspace", "model", *words, "--model", name]
        result = CliRunner().invoke(main, list(map(str, line)))
        assert result.exit_code == 0, result.output
        return result.stdout

    run("download")
    run("export", tmp_path / "模型.zip")
    shutil.rmtree(model_files.own_folder(name))
    hub.requests.clear()
    assert not json.loads(run("show", "--format", "json"))[0]["is_here"]
    run("import", tmp_path / "模型.zip")
    assert contents(model_folder(name)) == FILES
    assert hub.requests == []


@pytest.mark.parametrize("name", [DEFAULT_MODEL, OTHER])
def test_an_import_takes_nothing_but_the_models_files(model, tmp_path, name):
    extras = {"pytorch_model.bin": b"pickle", "modeling.py": b"code", "../../../vocab.txt": b"x"}
    archive = zipped(tmp_path / "model.zip", FILES | extras, name, zipfile.ZIP_DEFLATED)
    assert contents(model.import_archive(archive, name)) == FILES
    assert list(tmp_path.rglob("vocab.txt")) == []


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        (DEFAULT_MODEL, lambda path: zipped(path, FILES | {WEIGHTS: ALTERED}), "not the genuine"),
        (DEFAULT_MODEL, lambda path: zipped(path, {"config.json": FILES["config.json"]}), "not hold all"),
        (DEFAULT_MODEL, lambda path: os.truncate(zipped(path, FILES), PIECE), "cut off"),
        (DEFAULT_MODEL, lambda path: zipped(path, {f"{n:060000}": b"" for n in range(20)}), "not a model"),
        (DEFAULT_MODEL, lambda path: None, "cannot be read"),
        (OTHER, lambda path: zipped(path, FILES), "not hold all"),
        (OTHER, lambda path: zipped(path, FILES | {WEIGHTS: b"pickle"}, OTHER), "damaged"),
        (OTHER, lambda path: zipped(path, {WEIGHTS: b"0"}, OTHER, zipfile.ZIP_BZIP2), "not a model"),
    ],
)
def test_a_refused_archive_changes_nothing(model, tmp_path, name, make, cause):
    model.import_archive(zipped(tmp_path / "good.zip", FILES, name), name)
    make(tmp_path / "bad.zip")
    with pytest.raises(ResourceKGError, match=rf"bad\.zip: .*{cause}"):
        model.import_archive(tmp_path / "bad.zip", name)
    assert contents(model_folder(name)) == FILES


def test_a_model_past_the_limit_is_refused_either_way(model, hub, tmp_path, monkeypatch):
    monkeypatch.setattr(model_files, "MOST_MODEL_BYTES", PIECE)
    with pytest.raises(ResourceKGError, match="larger than"):
        model.import_archive(zipped(tmp_path / "model.zip", FILES, OTHER), OTHER)
    with pytest.raises(ResourceKGError, match="larger than"):
        model.download(OTHER)
    assert hub.ranges() == []
