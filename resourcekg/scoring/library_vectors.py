"""The default model's vectors of the shipped library, which `python -m tools.library_vectors` writes.

Encoding them would take most of a user's first run.
"""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from resourcekg.scoring.encoder.settings import ModelSettings
from resourcekg.scoring.formula import Vectors

FILE = Path(__file__).with_suffix(".npz")
MODEL = ModelSettings()
_BITS = 8


def shipped_vectors(model: ModelSettings, texts: Sequence[str]) -> dict[str, Vectors]:
    """Return the vector of each folded text that has one, if these settings could have computed it."""
    if not _fits(model):
        return {}
    with np.load(FILE) as arrays:
        if arrays["model"] != _described(model):
            return {}
        by_digest = dict(zip(arrays["digests"].tolist(), arrays["vectors"], strict=True))
    return {text: by_digest[digest] for text in texts if (digest := _digest(text)) in by_digest}


def write_vectors(texts: Sequence[str], vectors: Vectors) -> None:
    digests = np.array([_digest(text) for text in texts], np.uint64)
    np.savez(FILE, model=_described(MODEL), digests=digests, vectors=vectors)


def _fits(model: ModelSettings) -> bool:
    # The close reading is offered for the default weights alone, under whichever name they lie.
    return model.is_int8 and _BITS in model.possible_bits and model.for_close_reading() is not None


def _described(model: ModelSettings) -> str:
    return f"{MODEL.name}, {model.layers} layers, pooled by {model.pool_embeddings}"


def _digest(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])
