"""Passages to mean-pooled BERT vectors, in batches of similar length."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from tokenizers import Tokenizer

from resourcekg.errors import ResourceKGError
from resourcekg.scoring.model_files import ModelSettings, model_folder
from resourcekg.scoring.packed_bert import PackedBert

MAX_TOKENS = 512
_BATCH_TOKENS = {"cpu": 1024, "mps": 8192, "cuda": 65_536}
# bert-base-chinese has no tokens for the marks on the left.
_KNOWN_MARKS = str.maketrans("“”‘’—…", "「」『』-.")


def choose_device(name: str) -> torch.device:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    kind, _, number = name.lower().partition(":")
    if kind == "auto":
        return torch.device(next(kind for kind in present if present[kind]))
    if not present.get(kind) or (
        number and not (number.isdigit() and int(number) < torch.cuda.device_count())
    ):
        found = ", ".join(kind for kind in present if present[kind])
        raise ResourceKGError(f"{name}: this computer has no such device. Use auto or {found}.")
    return torch.device(name.lower())


class Encoder:
    def __init__(self, settings: ModelSettings) -> None:
        self.device = choose_device(settings.device)
        self._budget = _BATCH_TOKENS[self.device.type]
        self._model: Callable[[Sequence[Sequence[int]]], torch.Tensor]
        folder = model_folder(settings.name)
        dtype = torch.float32 if self.device.type == "cpu" else torch.float16
        try:
            config = json.loads((folder / "config.json").read_bytes())
            layers = min(settings.layers, config.get("num_hidden_layers") or config["n_layers"])
            self._tokenizer = _tokenizer(folder)
            if PackedBert.fits(folder, config):
                self._model = PackedBert(folder, config, layers, settings.pool_embeddings, self.device, dtype)
            else:
                from resourcekg.scoring.plain_model import PlainModel

                self._model = PlainModel(folder, layers, settings.pool_embeddings, self.device, dtype)
        except (OSError, ValueError, KeyError, SafetensorError) as error:
            raise ResourceKGError(
                f"{settings.name}: not a whole text encoder ({type(error).__name__}). Download it again or use another."
            ) from error

    @torch.inference_mode()
    def encode(self, texts: Sequence[str]) -> NDArray[np.float16]:
        """One vector per folded text, the same whichever other texts come with it."""
        encodings = self._tokenizer.encode_batch_fast([text.translate(_KNOWN_MARKS) for text in texts])
        tokens = [encoding.ids for encoding in encodings]
        order = np.argsort([len(ids) for ids in tokens], kind="stable")
        vectors = torch.cat([self._model(batch) for batch in self._batches([tokens[at] for at in order])])
        return vectors.half().cpu().numpy()[np.argsort(order)]

    def _batches(self, shortest_first: list[list[int]]) -> Iterator[list[list[int]]]:
        batch: list[list[int]] = []
        for ids in shortest_first:
            if batch and (len(batch) + 1) * len(ids) > self._budget:
                yield batch
                batch = []
            batch.append(ids)
        yield batch


def _tokenizer(folder: Path) -> Tokenizer:
    if (folder / "tokenizer.json").exists():
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    else:
        from transformers import AutoTokenizer

        tokenizer = AutoTokenizer.from_pretrained(folder).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    return tokenizer
