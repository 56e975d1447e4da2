"""BERT's forward pass over passages laid end to end, so that no work goes to padding."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, groupby
from pathlib import Path
from typing import Any, Literal

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from resourcekg.scoring.encoder.dense import Layer, dense

_SIZE_STEP = 32


def pooled_embeddings(embeddings: Tensor, kernel: int) -> Tensor:
    """Return each embedding average-pooled along its dimensions, then padded with zeros to its old width."""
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
        self._device = device
        self._dtype = dtype
        self._heads = config["num_attention_heads"]
        with safe_open(folder / "model.safetensors", framework="pt") as file:
            stored = {
                name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): name
                for name in file.keys()  # noqa: SIM118 (not a dict)
            }

        def load(*names: str) -> Tensor:
            # Opened each time, so that the pages that were read do not stay in memory.
            with safe_open(folder / "model.safetensors", framework="pt") as file:
                return torch.cat([file.get_tensor(stored[name]) for name in names]).to(device, dtype)

        def linear(*names: str, gelu: bool = False) -> Layer:
            weight = load(*(f"{name}.weight" for name in names))
            bias = load(*(f"{name}.bias" for name in names))
            return dense(weight, bias, int8=int8, gelu=gelu)

        def norm(name: str) -> Layer:
            weight = load(f"{name}.LayerNorm.weight")
            bias = load(f"{name}.LayerNorm.bias")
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
        """Return the mean of each passage's token vectors."""
        hidden, packing = self.token_vectors(passages)
        return packing.pooled(hidden, "mean")[: len(passages)]

    def token_vectors(self, passages: Sequence[Sequence[int]]) -> tuple[Tensor, "Packing"]:
        """Return them end to end, with their packing, which may end in passages of filler."""
        # oneDNN keeps a kernel and its buffers for each size that it meets, so sizes are rounded up.
        filler = [0] * (-sum(map(len, passages)) % _SIZE_STEP)
        longest = len(self._positions)
        fillers = [filler[at : at + longest] for at in range(0, len(filler), longest)]
        packing = Packing([*passages, *fillers], self._device)
        words = functional.embedding(packing.tokens, self._words)
        hidden = self._embedding_norm(words.add_(functional.embedding(packing.positions, self._positions)))
        for block in self._blocks:
            context = packing.attend(block.query_key_value(hidden), self._heads)
            hidden = block.attention_norm(block.attention_output(context).add_(hidden))
            hidden = block.output_norm(block.narrow(block.widen(hidden)).add_(hidden))
        return hidden, packing


class Packing:
    """Passages laid end to end: what must know where one stops and the next begins."""

    def __init__(self, passages: Sequence[Sequence[int]], device: torch.device) -> None:
        lengths = np.array([len(tokens) for tokens in passages])
        bounds = np.r_[0, np.cumsum(lengths)]
        self.tokens = _sent(np.fromiter(chain.from_iterable(passages), np.int32, bounds[-1]), device)
        self.positions = _sent(np.arange(bounds[-1]) - np.repeat(bounds[:-1], lengths), device)
        self._bounds = _sent(bounds, device)
        self._longest = int(lengths.max())
        self._runs = [(length, len(list(run))) for length, run in groupby(lengths.tolist())]

    def attend(self, projected: Tensor, heads: int) -> Tensor:
        """Return each token's context within its own passage, from its query, key and value side by side."""
        head_width = projected.shape[1] // (3 * heads)
        if projected.is_cuda and projected.dtype == torch.float16 and has_flash(projected.device, head_width):
            return self.attend_at_once(projected, heads)
        return self.attend_by_length(projected, heads)

    def attend_at_once(self, projected: Tensor, heads: int) -> Tensor:
        from torch.nn.attention.varlen import varlen_attn

        query, key, value = projected.view(len(projected), 3, heads, -1).unbind(1)
        # On some GPUs torch would prefer cuDNN, which builds a plan for each new shape.
        with sdpa_kernel(SDPBackend.FLASH_ATTENTION):
            context = varlen_attn(query, key, value, self._bounds, self._bounds, self._longest, self._longest)
        assert isinstance(context, Tensor)
        return context.flatten(1)

    def attend_by_length(self, projected: Tensor, heads: int) -> Tensor:
        contexts = []
        for part in self._rectangles(projected):
            query, key, value = part.unflatten(2, (3, heads, -1)).permute(2, 0, 3, 1, 4)
            context = functional.scaled_dot_product_attention(query, key, value)
            contexts.append(context.transpose(1, 2).flatten(2).flatten(0, 1))
        return torch.cat(contexts)

    def pooled(self, rows: Tensor, by: Literal["mean", "max"]) -> Tensor:
        """Return a row for each passage, from a row for each token."""
        if rows.is_mps:
            reduce = torch.mean if by == "mean" else torch.amax
            return torch.cat([reduce(part, 1) for part in self._rectangles(rows.float())])
        return torch.segment_reduce(rows.float(), by, offsets=self._bounds, unsafe=True)

    def _rectangles(self, rows: Tensor) -> list[Tensor]:
        """Return a block for each run of passages of one length, which needs no mask."""
        parts = rows.split([length * count for length, count in self._runs])
        return [part.view(count, length, -1) for part, (length, count) in zip(parts, self._runs, strict=True)]


@cache
def has_flash(device: torch.device, head_width: int) -> bool:
    """Return whether variable-length flash attention runs on the device and agrees with plain attention.

    It needs sm_80, a torch that was built with it, and heads of certain widths.
    """
    packing = Packing([[0] * 3, [0] * 5], device)
    random = torch.Generator().manual_seed(0)
    projected = torch.randn(8, 3 * 2 * head_width, generator=random).to(device, torch.float16)
    try:
        found = packing.attend_at_once(projected, heads=2)
        return torch.allclose(found, packing.attend_by_length(projected, heads=2), atol=0.01)
    except (ImportError, RuntimeError, TypeError):
        return False


def _sent(numbers: NDArray[np.integer], device: torch.device) -> Tensor:
    tensor = torch.from_numpy(numbers.astype(np.int32))
    # From pinned memory, the copy does not wait for the batches that the GPU is still working on.
    return tensor.pin_memory().to(device, non_blocking=True) if device.type == "cuda" else tensor.to(device)
