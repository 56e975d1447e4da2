"""Which files make up a named model, and where this account keeps them."""

import hashlib
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase

DEFAULT_MODEL = "google-bert/bert-base-chinese"
DEFAULT_REVISION = "8f23c25b06e129b6c986331a13d8d025a92cf0ea"
MOST_MODEL_BYTES = 4 * 2**30
MEGABYTE = 2**20
ASK_FOR_MODEL = Phrase(
    "请联系管理员检查语言模型。", "Ask whoever runs this site to check the language model."
)
_NAME = re.compile(r"(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}", re.ASCII)
# Data alone: no code, and no pickle.
_NEEDED = re.compile(
    r"(config|tokenizer|tokenizer_config|special_tokens_map|added_tokens|vocab)\.json|(vocab|merges)\.txt"
    r"|(spiece|spm|tokenizer|sentencepiece\.bpe)\.model"
    r"|model(-\d{1,5}-of-\d{1,5})?\.safetensors|model\.safetensors\.index\.json",
    re.ASCII,
)
_VOCABULARIES = ("tokenizer.json", "vocab.txt", "vocab.json", "*.model")
_GIT_DIGEST_LENGTH = 40


@dataclass(frozen=True)
class ModelFile:
    name: str
    size: int
    digest: str
    """SHA-256, or git's id of the blob, which is all that a hub gives for a small file."""

    def matches(self, path: Path) -> bool:
        if not path.is_file() or path.stat().st_size != self.size:
            return False
        is_git = len(self.digest) == _GIT_DIGEST_LENGTH
        start = hashlib.sha1(b"blob %d\0" % self.size) if is_git else hashlib.sha256()
        with path.open("rb") as file:
            return hashlib.file_digest(file, lambda: start).hexdigest() == self.digest


PINNED: dict[str, tuple[ModelFile, ...]] = {
    DEFAULT_MODEL: (
        ModelFile("config.json", 624, "88af762cfb15fa9ce183c84dcbfdc9d635196ba635dfe81f265fdd21d67f4c4c"),
        ModelFile(
            "tokenizer_config.json", 49, "0f6d13e6f4da6f9e24f22ada6bc3be571123d858d7c0c05a8a7cd55a9c23c2e8"
        ),
        ModelFile(
            "tokenizer.json", 268_943, "55c5edcfb8936895e019b2d8f97dcb547734f25b29f95009155f4c8c15649aae"
        ),
        ModelFile(
            "model.safetensors",
            411_553_788,
            "3404a1ffd8da507042e8161013ba2a4fc49858b4e3f8fbf5ce5724f94883aec3",
        ),
    )
}
"""The files of DEFAULT_REVISION. No mirror and no archive is believed about them."""


def is_model_name(name: str) -> bool:
    """Return whether a hub could have a model of this name. Anything else is meant as a folder."""
    return bool(_NAME.fullmatch(name)) and ".." not in name and "--" not in name


def is_needed(file_name: str) -> bool:
    return bool(_NEEDED.fullmatch(file_name))


def needed_files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.iterdir() if is_needed(file.name) and file.is_file())


def has_weights(folder: Path) -> bool:
    return (folder / "config.json").exists() and any(folder.glob("model*.safetensors"))


def has_vocabulary(folder: Path) -> bool:
    return any(any(folder.glob(pattern)) for pattern in _VOCABULARIES)


def is_genuine(name: str, folder: Path) -> bool:
    """Return whether the folder has every file that is pinned for this model. It reads them all."""
    return all(file.matches(folder / file.name) for file in PINNED.get(name, ()))


def home() -> Path:
    """Return our part of the place that Hugging Face sets aside for other programs. HF_HOME moves it."""
    from huggingface_hub import constants

    return Path(constants.HF_ASSETS_CACHE, "resourcekg")


def own_folder(name: str) -> Path:
    """Return where a download or an import puts the model. It is there whole, or not at all."""
    return home() / "models" / name.replace("/", "--")


def find(name: str) -> Path | None:
    """Return the model's folder: the one so named, our own or Hugging Face's. It never uses the network."""
    folder = Path(name).expanduser()
    if folder.is_dir():
        return folder
    if not is_model_name(name):
        return None
    if has_weights(own_folder(name)):
        return own_folder(name)
    return _in_hub_cache(name)


def install(name: str, ready: Path) -> Path:
    """Return the model's own folder, after moving a folder of checked files to there."""
    target = own_folder(name)
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.exists():
        shutil.rmtree(target)
    return ready.rename(target)


def check_name(name: str) -> None:
    if not is_model_name(name):
        raise ResourceKGError(
            Path(name),
            Phrase("没有这个模型文件夹。", "not a folder, and not the name of a model."),
            Phrase("请核对路径，或用 --model 另行指定。", "Check the path, or pass another with --model."),
            on_page=ASK_FOR_MODEL,
        )


def check_room(name: str, size: int) -> None:
    """Refuses a model that is too large, or whose `size` bytes still to come do not fit on the disk."""
    if size > MOST_MODEL_BYTES:
        limit = MOST_MODEL_BYTES // 2**30
        raise ResourceKGError(
            name,
            Phrase(f"模型超过了 {limit} GB。", f"the model is larger than {limit} GB."),
            Phrase("请换用较小的模型。", "Use a smaller one."),
        )
    if size > shutil.disk_usage(home()).free:
        disk = home().anchor
        raise ResourceKGError(
            name,
            Phrase(
                f"磁盘 {disk} 的空间不够，还需存入 {megabytes(size)} MB。",
                f"the disk {disk} has no room for {megabytes(size)} MB more.",
            ),
            Phrase("请清理出空间后重试。", "Free some space and try again."),
        )


def cannot_keep(error: OSError) -> ResourceKGError:
    return ResourceKGError(
        home(),
        Phrase(f"无法保存模型（{error.strerror}）。", f"the model cannot be kept here ({error.strerror})."),
        Phrase("请检查剩余空间和访问权限后重试。", "Check its free space and permissions, and try again."),
    )


def megabytes(size: int) -> int:
    """Return the size rounded up, so that no total is 0."""
    return -(-size // MEGABYTE)


def _in_hub_cache(name: str) -> Path | None:
    from huggingface_hub import constants

    cached = Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}")
    try:
        folder = cached / "snapshots" / (cached / "refs" / "main").read_text("utf-8").strip()
    except (OSError, ValueError):
        return None
    # Another program may have fetched only some of the files.
    has_main_files = all((folder / file).exists() for file in ("model.safetensors", "tokenizer_config.json"))
    return folder if has_main_files and has_weights(folder) and has_vocabulary(folder) else None
