import json
import shutil

import pytest
from click.testing import CliRunner

from resourcekg.bundled import CORPORA, KEYWORDS
from resourcekg.cli import main

pytest_plugins = ["tests.neo4j_fixture"]

FEW_ELEMENTS = ("patriotism", "livelihood", "honesty", "diligent-study", "friendship")
LESSONS = {
    "第一章/示儿.md": "# 示儿\n\n王师北定中原日，家祭无忘告乃翁。陆游至死不忘收复中原，忧国忧民，一生以报国为志。",
    "第一章/卖炭翁.md": "# 卖炭翁\n\n可怜身上衣正单，心忧炭贱愿天寒。诗人同情百姓，写出赋税徭役下的民生疾苦。",
    "第二章/立木.md": "# 立木为信\n\n商鞅言而有信，兑现承诺。诚信是立身之本，守信的人一诺千金。",
    "第二章/矩阵.md": "# 矩阵\n\n矩阵的秩等于其列向量组的极大线性无关组所含向量的个数。",
}


@pytest.fixture(scope="session", autouse=True)
def private_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RESOURCEKG_CACHE", str(tmp_path_factory.mktemp("cache")))
        for name in ("RESOURCEKG_WORKSPACE", "RESOURCEKG_MODEL", "NEO4J_URI", "NEO4J_PASSWORD"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """A random BERT, small enough for unit tests, that knows the library's characters."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("tiny-bert")
    characters = {c for path in KEYWORDS.rglob("*.yaml") for c in path.read_text("utf-8") if c.strip()}
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(characters)]
    BertTokenizer(vocab={token: at for at, token in enumerate(tokens)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 128}
    BertModel(BertConfig(vocab_size=len(tokens), initializer_range=0.1, **sizes)).save_pretrained(folder)
    return str(folder)


@pytest.fixture
def course(tmp_path):
    """A folder of four short lessons, three of which carry an element."""
    for name, text in LESSONS.items():
        path = tmp_path / "文学" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    return tmp_path / "文学"


@pytest.fixture
def workspace(tmp_path, tiny_model):
    """An empty workspace with the tiny model and five elements."""
    from resourcekg import Settings, Workspace

    elements = tmp_path / "workspace" / "keywords" / "elements"
    elements.mkdir(parents=True)
    for name in FEW_ELEMENTS:
        shutil.copy(KEYWORDS / "elements" / f"{name}.yaml", elements)
    with Workspace(tmp_path / "workspace") as opened:
        opened.settings = Settings(model=tiny_model)
        yield opened


@pytest.fixture
def table(tmp_path):
    """Writes a file from lines of text."""

    def write(*lines, name="table.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_text("\n".join(lines) + "\n", encoding)
        return path

    return write


@pytest.fixture
def run(workspace):
    """Runs a command in `workspace`."""
    return lambda *words: invoke(workspace.folder, *words)


@pytest.fixture
def rows(run):
    """Runs a listing command and returns its rows."""

    def listed(*words):
        result = run(*words, "--format", "json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return listed


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    """The demo's workspace, made with the real model and the whole library. Copy it before changing it."""
    folder = tmp_path_factory.mktemp("demo")
    result = invoke(folder, "demo")
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture
def demo(demo_folder, tmp_path):
    """A copy of the demo's workspace."""
    from resourcekg import Workspace

    with Workspace(shutil.copytree(demo_folder, tmp_path / "demo")) as opened:
        yield opened


@pytest.fixture(scope="session")
def sample_course():
    return CORPORA / "ancient-literature"


def invoke(folder, *words):
    return CliRunner().invoke(main, ["--workspace", str(folder), *map(str, words)], catch_exceptions=False)
