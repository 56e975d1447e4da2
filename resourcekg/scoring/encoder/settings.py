"""Which language model to use, how much of it, and where its files are."""

import hashlib
import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.progress import Progress, no_progress
from resourcekg.scoring.encoder import model_files
from resourcekg.scoring.encoder.model_files import ASK_FOR_MODEL, DEFAULT_MODEL as DEFAULT_MODEL
from resourcekg.scoring.judge import fitted

PRECISIONS = ("auto", "int8", "full")
# Rounding errors add up from layer to layer.
_MOST_INT8_LAYERS = 2
CLOSE_LAYERS = 8
_TELLING_WEIGHTS = f"encoder.layer.{CLOSE_LAYERS - 1}.output.dense.bias"
_DEFAULT_DIGEST = "70f816e42d29fc0a"
"""Of those weights in the default model. It tells a copy under any name."""
MODEL_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]


@dataclass(frozen=True)
class ModelSettings:
    name: str = DEFAULT_MODEL
    """A name on Hugging Face, or a folder."""
    layers: int = 2
    """How many of the model's layers to run."""
    pool_embeddings: int = 1
    """Above 1, token embeddings are average-pooled with this kernel and padded back with zeros."""
    device: str = "auto"
    precision: str = "auto"
    """`full` is 32 bits. Otherwise a GPU uses 16, and an x86 processor 8 if `is_int8`."""
    head: str = ""
    """The digest of the judge's head, if the output is its logits and not the mean vector."""

    def __post_init__(self) -> None:
        if self.layers < 1 or self.pool_embeddings < 1:
            raise ResourceKGError(
                "layers" if self.layers < 1 else "pool-embeddings",
                Phrase("不能小于 1。", "it counts from 1."),
                Phrase("请填一个更大的数。", "Give a larger number."),
            )
        if self.precision not in PRECISIONS:
            raise ResourceKGError(
                "",
                Phrase(f"精度不能是“{self.precision}”。", f"precision cannot be “{self.precision}”."),
                Phrase(f"可选的值有：{'、'.join(PRECISIONS)}。", f"Give one of {', '.join(PRECISIONS)}."),
            )

    @property
    def is_int8(self) -> bool:
        return self.precision == "int8" or (self.precision == "auto" and self.layers <= _MOST_INT8_LAYERS)

    @property
    def possible_bits(self) -> tuple[int, ...]:
        """The precisions that these settings can lead to, finest first. Which one it is, only torch can tell."""
        if self.precision == "full":
            return (32,)
        device = self.device.lower().partition(":")[0]
        if device == "cpu":
            return (32, 8) if self.is_int8 else (32,)
        return (32, 16, 8) if device == "auto" else (16,)

    def for_close_reading(self, progress: Progress = no_progress) -> Self | None:
        """Return the settings of the judge's close reading, or None if its head does not fit this model."""
        if self.name != DEFAULT_MODEL and _digest(model_folder(self.name, progress)) != _DEFAULT_DIGEST:
            return None
        precision = "full" if self.precision == "full" else "int8"
        return replace(
            self, layers=CLOSE_LAYERS, pool_embeddings=1, precision=precision, head=fitted.digest()
        )

    def fingerprint(self) -> str:
        """Return a key for the model's files and all settings but the device. Loads no model."""
        folder = Path(self.name).expanduser()
        files = sorted(file for pattern in MODEL_FILES for file in folder.glob(pattern) if file.is_file())
        model = [(file.name, _stamp(file)) for file in files] or self.name
        described = (model, self.layers, self.pool_embeddings, self.is_int8, self.precision == "full")
        return hashlib.sha256((repr(described) + self.head).encode()).hexdigest()[:16]


def _digest(folder: Path) -> str:
    from safetensors import safe_open

    if not (folder / "model.safetensors").exists():
        return ""
    with safe_open(folder / "model.safetensors", framework="numpy") as file:
        for name in file.keys():  # noqa: SIM118 (not a dict)
            if name.endswith(_TELLING_WEIGHTS) and file.get_slice(name).get_dtype() == "F32":
                return hashlib.sha256(file.get_tensor(name).tobytes()).hexdigest()[:16]
    return ""


def _stamp(file: Path) -> object:
    if file.suffix == ".safetensors":
        return (file.stat().st_size, file.stat().st_mtime_ns)
    return hashlib.sha256(file.read_bytes()).hexdigest()


def model_folder(name: str, progress: Progress = no_progress) -> Path:
    """Return the folder with the model's files, downloaded only if this computer does not have them."""
    folder = model_files.find(name)
    if folder is None:
        from resourcekg.scoring.encoder.download import download

        folder = download(name, progress)
    check_folder(name, folder)
    return folder


def check_folder(name: str, folder: Path) -> None:
    """Refuses a model that lacks a file, or whose weights are cut off."""
    if not model_files.has_weights(folder):
        raise ResourceKGError(
            model_subject(name),
            Phrase("缺少 config.json 或 model.safetensors。", "no config.json and model.safetensors."),
            Phrase("请换用同时带有这两个文件的模型。", "Use a model that has both."),
            on_page=ASK_FOR_MODEL,
        )
    if not model_files.has_vocabulary(folder):
        raise broken_model(
            name, Phrase("缺少 tokenizer.json，也没有词表文件。", "no tokenizer.json and no vocabulary.")
        )
    for weights in folder.glob("model*.safetensors"):
        _check_weights(name, weights)


def read_config(name: str, folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / "config.json").read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise _cut_off(name, "config.json") from error


def broken_model(name: str, cause: Phrase) -> ResourceKGError:
    if not Path(name).expanduser().is_dir():
        return ResourceKGError(
            name,
            cause,
            Phrase(
                "请运行 resourcekg model download 重新下载。", "Run `resourcekg model download` to mend it."
            ),
            on_page=Phrase("请在“语言模型”页重新获取。", "Get it again on the Language model page."),
        )
    return ResourceKGError(
        model_subject(name),
        cause,
        Phrase(
            "请重新复制或下载整个模型，或换一个模型。", "Copy or download all of it again, or use another."
        ),
        on_page=ASK_FOR_MODEL,
    )


def model_subject(name: str) -> str | Path:
    """Return the model as an error names it: a folder as a path, which a page then shortens."""
    return Path(name) if Path(name).expanduser().is_absolute() else name


def _check_weights(name: str, file: Path) -> None:
    from safetensors import SafetensorError, safe_open

    try:
        # Opening it compares its size with what its header promises.
        with safe_open(file, framework="numpy"):
            pass
    except (OSError, SafetensorError) as error:
        raise _cut_off(name, file.name) from error


def _cut_off(name: str, file: str) -> ResourceKGError:
    return broken_model(name, Phrase(f"{file} 不完整或已损坏。", f"{file} is cut off or damaged."))
