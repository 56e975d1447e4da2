"""BERT's forward pass over passages laid end to end, so that no work goes to padding."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from resourcekg.scoring.linear import Layer, dense
from resourcekg.scoring.packing import Packing

_SIZE_STEP = 32


def pooled_embeddings(embeddings: Tensor, kernel: int) -> Tensor:
    """Each embedding average-pooled along its dimensions, then padded with zeros to its old width."""
    pooled = functional.avg_pool1d(embeddings[:, None], kernel)[:, 0]
    return functional.pad(pooled, (0, embeddings.shape[1] - pooled.shape[1]))


@dataclass(frozen=True)
class _Block:
    query_key_value: Layer
    attention_output: Layer
    attention_norm: Layer
    widen: Layer
    narrow: Layer
    output_norm: Layer


class PackedBert:
    @staticmethod
    def fits(folder: Path, config: dict[str, Any]) -> bool:
        return (
            config.get("model_type") == "bert"
            and config.get("hidden_act", "gelu") == "gelu"
            and config.get("position_embedding_type", "absolute") == "absolute"
            and (folder / "model.safetensors").exists()
        )

    def __init__(
        self,
        folder: Path,
        config: dict[str, Any],
        layers: int,
        kernel: int,
        device: torch.device,
        dtype: torch.dtype,
        int8: bool,
    ) -> None:
        self._device, self._dtype, self._heads = device, dtype, config["num_attention_heads"]
        with safe_open(folder / "model.safetensors", framework="pt") as file:
            stored = {
                name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): name
                for name in file.keys()  # noqa: SIM118 (not a dict)
            }

            def load(*names: str) -> Tensor:
                return torch.cat([file.get_tensor(stored[name]) for name in names]).to(device, dtype)

            def linear(*names: str, gelu: bool = False) -> Layer:
                weight, bias = (load(*(f"{name}.{part}" for name in names)) for part in ("weight", "bias"))
                return dense(weight, bias, int8=int8, gelu=gelu)

            def norm(name: str) -> Layer:
                weight, bias = load(f"{name}.LayerNorm.weight"), load(f"{name}.LayerNorm.bias")
                return lambda x: functional.layer_norm(
                    x, weight.shape, weight, bias, config.get("layer_norm_eps", 1e-12)
                )

            words = load("embeddings.word_embeddings.weight")
            self._words = pooled_embeddings(words, kernel) if kernel > 1 else words
            first_segment = load("embeddings.token_type_embeddings.weight")[0]
            self._positions = load("embeddings.position_embeddings.weight") + first_segment
            self._embedding_norm = norm("embeddings")
            self._blocks = [
                _Block(
                    linear(*(f"{at}.attention.self.{part}" for part in ("query", "key", "value"))),
                    linear(f"{at}.attention.output.dense"),
                    norm(f"{at}.attention.output"),
                    linear(f"{at}.intermediate.dense", gelu=True),
                    linear(f"{at}.output.dense"),
                    norm(f"{at}.output"),
                )
                for at in (f"encoder.layer.{number}" for number in range(layers))
            ]

    def __call__(self, passages: Sequence[Sequence[int]]) -> Tensor:
        """The mean of each passage's token vectors."""
        # oneDNN keeps a kernel and its buffers for each size that it meets, so sizes are rounded up.
        filler = [0] * (-sum(map(len, passages)) % _SIZE_STEP)
        packing = Packing([*passages, filler] if filler else passages, self._device, self._dtype)
        words = functional.embedding(packing.tokens, self._words)
        hidden = self._embedding_norm(words.add_(functional.embedding(packing.positions, self._positions)))
        for block in self._blocks:
            context = packing.attend(block.query_key_value(hidden), self._heads)
            hidden = block.attention_norm(block.attention_output(context).add_(hidden))
            hidden = block.output_norm(block.narrow(block.widen(hidden)).add_(hidden))
        return packing.means(hidden)[: len(passages)]
