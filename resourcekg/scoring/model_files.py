"""Which language model to use, how much of it, and where its files are."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from resourcekg.errors import ResourceKGError

DEFAULT_MODEL = "google-bert/bert-base-chinese"
PRECISIONS = ("auto", "int8", "full")
# Rounding errors add up from layer to layer.
_MOST_INT8_LAYERS = 2
_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]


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

    def __post_init__(self) -> None:
        if self.layers < 1 or self.pool_embeddings < 1:
            raise ResourceKGError("layers and pool-embeddings count from 1. Give a larger number.")

        if self.precision not in PRECISIONS:
            raise ResourceKGError(
                f"precision cannot be “{self.precision}”. Give one of {', '.join(PRECISIONS)}."
            )

    @property
    def is_int8(self) -> bool:
        return self.precision == "int8" or (self.precision == "auto" and self.layers <= _MOST_INT8_LAYERS)

    def fingerprint(self) -> str:
        """The same for settings that give the same vectors. Loads no model."""
        folder = Path(self.name).expanduser()
        stamps = [
            (file.stat().st_size, file.stat().st_mtime_ns) for file in sorted(folder.glob("*.safetensors"))
        ]
        described = (stamps or self.name, self.layers, self.pool_embeddings, self.is_int8)
        return hashlib.sha256(repr(described).encode()).hexdigest()[:16]


def model_folder(name: str) -> Path:
    """The folder with the model's files, downloaded only if this computer does not have them."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        folder = _snapshot(name)
    if not _is_whole(folder):
        raise ResourceKGError(f"{name}: no config.json and model.safetensors. Use a model that has both.")
    return folder


def needed_files(folder: Path, layers: int) -> dict[str, bytes]:
    """A model's files, without the weights of the layers that are not run."""
    from safetensors.torch import load_file, save

    def is_run(name: str) -> bool:
        layer = re.search(r"\blayer\.(\d+)\.", name)
        return not name.startswith("cls.") and not (layer and int(layer[1]) >= layers)

    def content(file: Path) -> bytes:
        if file.name != "model.safetensors":
            return file.read_bytes()
        return save(
            {name: tensor for name, tensor in load_file(file).items() if is_run(name)}, {"format": "pt"}
        )

    return {file.name: content(file) for pattern in _FILES for file in folder.glob(pattern)}


def _is_whole(folder: Path) -> bool:
    return (folder / "config.json").exists() and any(folder.glob("model*.safetensors"))


def _snapshot(name: str) -> Path:
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    try:
        cached = [
            try_to_load_from_cache(name, file) for file in ("model.safetensors", "tokenizer_config.json")
        ]
        if all(isinstance(path, str) for path in cached):
            return Path(str(cached[0])).parent
        return Path(snapshot_download(name, allow_patterns=_FILES))
    except Exception as error:  # The hub's client raises whatever its HTTP library does.
        raise ResourceKGError(
            f"{name}: not a folder, and it could not be downloaded ({type(error).__name__}). "
            "Check the name, set HF_ENDPOINT to a mirror, or pass --model FOLDER."
        ) from error
