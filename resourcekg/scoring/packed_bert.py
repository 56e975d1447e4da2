"""BERT's forward pass over passages laid end to end, so that no work goes to padding."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

Layer = Callable[[Tensor], Tensor]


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
    ) -> None:
        self._device, self._heads = device, config["num_attention_heads"]
        with safe_open(folder / "model.safetensors", framework="pt") as file:
            stored = {
                name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): name
                for name in file.keys()  # noqa: SIM118 (not a dict)
            }

            def load(*names: str) -> Tensor:
                return torch.cat([file.get_tensor(stored[name]) for name in names]).to(device, dtype)

            def linear(*names: str) -> Layer:
                weight, bias = (load(*(f"{name}.{part}" for name in names)) for part in ("weight", "bias"))
                return lambda x: functional.linear(x, weight, bias)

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
                    linear(f"{at}.intermediate.dense"),
                    linear(f"{at}.output.dense"),
                    norm(f"{at}.output"),
                )
                for at in (f"encoder.layer.{number}" for number in range(layers))
            ]

    def __call__(self, passages: Sequence[Sequence[int]]) -> Tensor:
        """The mean of each passage's token vectors."""
        lengths = [len(tokens) for tokens in passages]
        runs = [(length, len(list(run))) for length, run in groupby(lengths)]
        tokens = torch.from_numpy(np.concatenate(passages)).to(self._device)
        positions = torch.from_numpy(np.concatenate([np.tile(np.arange(n), times) for n, times in runs]))
        hidden = self._embedding_norm(self._words[tokens] + self._positions[positions.to(self._device)])
        for block in self._blocks:
            context = self._attend(block.query_key_value(hidden), runs)
            hidden = block.attention_norm(block.attention_output(context).add_(hidden))
            hidden = block.output_norm(block.narrow(functional.gelu(block.widen(hidden))).add_(hidden))
        parts = hidden.split([length * count for length, count in runs])
        return torch.cat(
            [
                p.view(count, n, -1).mean(1, dtype=torch.float32)
                for p, (n, count) in zip(parts, runs, strict=True)
            ]
        )

    def _attend(self, projected: Tensor, runs: list[tuple[int, int]]) -> Tensor:
        """Passages of one length form a rectangle, which needs no mask."""
        contexts = []
        for part, (length, count) in zip(
            projected.split([n * count for n, count in runs]), runs, strict=True
        ):
            query, key, value = part.view(count, length, 3, self._heads, -1).permute(2, 0, 3, 1, 4)
            context = functional.scaled_dot_product_attention(query, key, value)
            contexts.append(context.transpose(1, 2).reshape(count * length, -1))
        return torch.cat(contexts)
