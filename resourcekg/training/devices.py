"""Which processor to compute on."""

import re
import warnings
from collections.abc import Collection, Sequence

import torch

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase

# Only CUDA's own allocator raises `torch.OutOfMemoryError`. These are what mps, cuBLAS and the processor say.
_OUT_OF_MEMORY = re.compile("out of memory|ALLOC_FAILED|can't allocate memory|not enough memory")


def choose_device(name: str, without: Collection[str] = ()) -> torch.device:
    """Return the named device, or for `auto` the first that works of CUDA's GPUs, mps and the processor."""
    present = {"cuda": _cuda_count(), "mps": int(torch.backends.mps.is_available()), "cpu": 1}
    kinds = [kind for kind, count in present.items() if count and kind not in without]
    devices = [torch.device(kind, number) for kind in kinds for number in range(present[kind])]
    kind, _, number = name.lower().partition(":")
    named = [each for each in devices if kind in ("auto", each.type) and number in ("", str(each.index))]
    if not named:
        raise ResourceKGError(
            name,
            Phrase("本机没有能完成这项计算的这种设备。", "no such device can do this here."),
            Phrase(f"请改用 auto 或 {'、'.join(kinds)}。", f"Use auto or {', '.join(kinds)}."),
        )
    for device in named:
        fault = _fault(device)
        if fault is None:
            return device if device.type == "cuda" else torch.device(device.type)
    assert fault
    raise ResourceKGError(name, fault, Phrase("请改用 auto 或 cpu。", "Use auto or cpu."))


def working_gpus() -> list[str]:
    """Return the names of the CUDA devices that this torch can run."""
    names = [f"cuda:{number}" for number in range(_cuda_count())]
    return [name for name in names if _fault(torch.device(name)) is None]


def is_out_of_memory(error: RuntimeError) -> bool:
    return isinstance(error, torch.OutOfMemoryError) or bool(_OUT_OF_MEMORY.search(str(error)))


def has_code_for(capability: tuple[int, int], architectures: Sequence[str]) -> bool:
    """Return whether a torch that was built for `architectures`, such as sm_75, runs on such a GPU."""
    for architecture in architectures:
        built = re.match(r"(sm|compute)_(\d+)(\d)", architecture)
        if not built:
            # AMD's have other names, so only trying tells.
            return True
        major = int(built[2])
        # Machine code runs within its generation. The driver compiles `compute` code for any later one.
        if capability >= (major, int(built[3])) and (built[1] == "compute" or capability[0] == major):
            return True
    return not architectures


def _cuda_count() -> int:
    # An old driver makes torch warn at length, and then find no GPU.
    with warnings.catch_warnings(action="ignore"):
        return torch.cuda.device_count() if torch.cuda.is_available() else 0


def _fault(device: torch.device) -> Phrase | None:
    """Return why this torch cannot compute on the device, or None if it can."""
    if device.type == "cpu":
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            if device.type == "cuda":
                major, minor = torch.cuda.get_device_capability(device)
                if not has_code_for((major, minor), torch.cuda.get_arch_list()):
                    return Phrase(
                        f"已安装的 torch 不支持这块显卡（sm_{major}{minor}）。",
                        f"the installed torch does not support this GPU (sm_{major}{minor}).",
                    )
            _try_out(device)
    except (RuntimeError, torch.cuda.DeferredCudaCallError):
        return Phrase(
            "显卡无法完成计算，可能是驱动程序太旧，或显存已被占满。",
            "the GPU fails to compute. Its driver may be too old, or its memory full.",
        )
    return None


def _try_out(device: torch.device) -> None:
    ones = torch.ones(2, 2, device=device)
    # Reading the result waits for the device, which reports its errors only then.
    (ones @ ones).sum().item()
