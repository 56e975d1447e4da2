"""Passages laid end to end: what must know where one stops and the next begins."""

from collections.abc import Sequence
from itertools import chain, groupby

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional


class Packing:
    def __init__(self, passages: Sequence[Sequence[int]], device: torch.device, dtype: torch.dtype) -> None:
        lengths = np.array([len(tokens) for tokens in passages])
        bounds = np.r_[0, np.cumsum(lengths)]
        self.tokens = _sent(np.fromiter(chain.from_iterable(passages), np.int32, bounds[-1]), device)
        self.positions = _sent(np.arange(bounds[-1]) - np.repeat(bounds[:-1], lengths), device)
        self._bounds, self._longest = _sent(bounds, device), int(lengths.max())
        self._runs = [(length, len(list(run))) for length, run in groupby(lengths.tolist())]
        self._has_flash = (
            device.type == "cuda"
            and dtype == torch.float16
            and torch.backends.cuda.is_flash_attention_available()
            and torch.cuda.get_device_capability(device) >= (8, 0)
        )

    def attend(self, projected: Tensor, heads: int) -> Tensor:
        """From each token's query, key and value, side by side, to its context within its own passage."""
        if self._has_flash and projected.shape[1] // (3 * heads) % 8 == 0:
            from torch.nn.attention.varlen import varlen_attn

            query, key, value = projected.view(len(projected), 3, heads, -1).unbind(1)
            context = varlen_attn(query, key, value, self._bounds, self._bounds, self._longest, self._longest)
            assert isinstance(context, Tensor)
            return context.flatten(1)
        contexts = []
        for part in self._rectangles(projected):
            query, key, value = part.unflatten(2, (3, heads, -1)).permute(2, 0, 3, 1, 4)
            context = functional.scaled_dot_product_attention(query, key, value)
            contexts.append(context.transpose(1, 2).flatten(2).flatten(0, 1))
        return torch.cat(contexts)

    def means(self, hidden: Tensor) -> Tensor:
        if hidden.is_mps:
            return torch.cat([part.mean(1, dtype=torch.float32) for part in self._rectangles(hidden)])
        return torch.segment_reduce(hidden.float(), "mean", offsets=self._bounds, unsafe=True)

    def _rectangles(self, rows: Tensor) -> list[Tensor]:
        """Neighbours of one length need no mask."""
        parts = rows.split([length * count for length, count in self._runs])
        return [part.view(count, length, -1) for part, (length, count) in zip(parts, self._runs, strict=True)]


def _sent(numbers: NDArray[np.integer], device: torch.device) -> Tensor:
    tensor = torch.from_numpy(numbers.astype(np.int32))
    # From pinned memory, the copy does not wait for the batches that the GPU is still working on.
    return tensor.pin_memory().to(device, non_blocking=True) if device.type == "cuda" else tensor.to(device)
