"""Dense layers: in 8 bits by oneDNN's private operators where those are known to be fast and right, else by plain torch."""

import math
import os
from collections.abc import Callable
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

Layer = Callable[[Tensor], Tensor]

TESTED_TORCH = ("2.16",)
"""Private operators may change in any release. Add one when the encoder's tests and speed hold with it."""
# Without VNNI, x86 adds pairs of products in 16 bits, which full 8-bit inputs would overflow.
_INPUT_LEVELS = 127
_ROTATED_TOGETHER = 64
_PROBE_TOLERANCE = 0.03


def dense(weight: Tensor, bias: Tensor, *, int8: bool, gelu: bool = False) -> Layer:
    """Return a dense layer that gives a token the same result in any batch.

    `int8` takes effect only with oneDNN, which makes it pay.
    """
    if int8 and weight.dtype == torch.float32 and has_onednn(weight.device):
        return _activated(_quantised(weight, bias), gelu)
    return _activated(lambda x: functional.linear(x, weight, bias), gelu)


def has_onednn(device: torch.device) -> bool:
    """Return whether its operators are known to be fast and right on the device."""
    return (
        device.type == "cpu"
        and ".".join(torch.__version__.split(".")[:2]) in TESTED_TORCH
        and bool(torch.backends.mkldnn.is_available())
        and _has_avx2()
        and not _is_emulated()
        and _agrees_with_plain_torch()
    )


def _has_avx2() -> bool:
    """Return whether oneDNN may use it. Without it, packed weights are hundreds of times slower than plain ones."""
    limit = os.environ.get("ONEDNN_MAX_CPU_ISA") or os.environ.get("DNNL_MAX_CPU_ISA", "")
    return bool(torch.cpu.get_capabilities().get("avx2")) and limit.upper() not in ("SSE41", "AVX")


def _is_emulated() -> bool:
    """Return whether this is Rosetta, Windows on ARM or QEMU's software processor, which all can claim AVX2."""
    name = str(torch.cpu.get_capabilities().get("cpu_name", "")).lower()
    on_windows = os.environ.get("PROCESSOR_IDENTIFIER", "")
    return on_windows.startswith("ARM") or any(mark in name for mark in ("virtualapple", "qemu tcg"))


@cache
def _agrees_with_plain_torch() -> bool:
    random = torch.Generator().manual_seed(0)
    weight = torch.randn(64, 128, generator=random, dtype=torch.float32)
    bias = torch.randn(64, generator=random, dtype=torch.float32)
    x = torch.randn(32, 128, generator=random, dtype=torch.float32)
    expected = functional.linear(x, weight, bias)
    try:
        return bool(torch.dist(_quantised(weight, bias)(x), expected) < _PROBE_TOLERANCE * expected.norm())
    except (RuntimeError, AttributeError, TypeError):
        return False


def _activated(layer: Layer, gelu: bool) -> Layer:
    return (lambda x: functional.gelu(layer(x))) if gelu else layer


def _quantised(weight: Tensor, bias: Tensor) -> Layer:
    """Return an 8-bit layer. Each output has its own weight scale, and each token its own range.

    A few of BERT's inputs are huge, and would leave the rest only a few levels. So inputs and weights are
    rotated alike, which spreads those out and leaves the product as it was.
    """
    rotation = _rotation(math.gcd(weight.shape[1], _ROTATED_TOGETHER))

    def rotated(rows: Tensor) -> Tensor:
        return (rows.reshape(-1, len(rotation)) @ rotation).view(rows.shape)

    weight = rotated(weight)
    scales = weight.abs().amax(1).clamp_min(1e-12) / 127
    levels = (weight / scales[:, None]).round()
    packed = torch.ops.onednn.qlinear_prepack(levels.to(torch.int8), None)
    sums = levels.sum(1) * scales
    zeros = torch.zeros(len(weight), dtype=torch.long)

    def layer(x: Tensor) -> Tensor:
        x = rotated(x)
        low = x.amin(1, keepdim=True)
        step = (x.amax(1, keepdim=True) - low).clamp_min_(1e-12) / _INPUT_LEVELS
        rounded = torch.addcdiv(0.5 - low / step, x, step, out=x).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(
            rounded, 1.0, 0, packed, scales, zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(bias, product, step, out=product).addcmul_(low, sums)

    return layer


def _rotation(size: int) -> Tensor:
    """Return an orthogonal Hadamard matrix. `size` is a power of two."""
    matrix = torch.ones(1, 1)
    while len(matrix) < size:
        matrix = torch.kron(matrix, torch.tensor([[1.0, 1.0], [1.0, -1.0]]))
    # Without mixed signs, whatever the inputs have in common would pile up in the first output.
    signs = torch.randint(2, (size, 1), generator=torch.Generator().manual_seed(0)) * 2 - 1
    return signs * matrix / math.sqrt(size)
