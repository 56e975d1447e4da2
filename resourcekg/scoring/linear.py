"""A dense layer, in floating point or in 8-bit integers. Either gives a token the same result in any batch."""

import platform
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

Layer = Callable[[Tensor], Tensor]

# Without VNNI, x86 adds pairs of products in 16 bits, which full 8-bit inputs would overflow.
_INPUT_LEVELS = 127


def dense(weight: Tensor, bias: Tensor, *, int8: bool, gelu: bool = False) -> Layer:
    """`int8` takes effect on x86 processors, where oneDNN makes it pay."""
    on_x86 = weight.is_cpu and platform.machine().lower() in ("x86_64", "amd64")
    if not (on_x86 and torch.backends.mkldnn.is_available()):
        return _activated(lambda x: functional.linear(x, weight, bias), gelu)
    if int8:
        return _activated(_quantised(weight, bias), gelu)
    # torch's own product goes through MKL, which repacks the weights at every call and is slower on AMD.
    packed = torch.ops.mkldnn._reorder_linear_weight(weight)
    after, variant = ("gelu", "none") if gelu else ("none", "")
    return lambda x: torch.ops.mkldnn._linear_pointwise(x, packed, bias, after, [], variant)


def _activated(layer: Layer, gelu: bool) -> Layer:
    return (lambda x: functional.gelu(layer(x))) if gelu else layer


def _quantised(weight: Tensor, bias: Tensor) -> Layer:
    """Each output has its own weight scale, and each token its own range."""
    scales = weight.abs().amax(1).clamp_min(1e-12) / 127
    levels = (weight / scales[:, None]).round()
    packed = torch.ops.onednn.qlinear_prepack(levels.to(torch.int8), None)
    sums, zeros = levels.sum(1) * scales, torch.zeros(len(weight), dtype=torch.long)

    def layer(x: Tensor) -> Tensor:
        low = x.amin(1, keepdim=True)
        step = (x.amax(1, keepdim=True) - low).clamp_min_(1e-12) / _INPUT_LEVELS
        rounded = torch.addcdiv(0.5 - low / step, x, step).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(
            rounded, 1.0, 0, packed, scales, zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(bias, product, step, out=product).addcmul_(low, sums)

    return layer
