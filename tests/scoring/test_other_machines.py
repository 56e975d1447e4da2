"""Old processors and GPUs, as far as they can be imitated on this one."""

import inspect
import shutil
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from torch.nn import functional
from torch.nn.attention import varlen
from transformers import BertConfig, BertModel

from resourcekg import ResourceKGError
from resourcekg.scoring.encoder import Encoder, ModelSettings, dense, local
from resourcekg.scoring.encoder.packed_bert import PackedBert, Packing, has_flash
from resourcekg.scoring.encoder.settings import DEFAULT_MODEL, model_folder, read_config
from resourcekg.training import devices

CPU = torch.device("cpu")
TEXTS = ["人生自古谁无死，留取丹心照汗青。", "仁", "诚实守信" * 30]
BUILT_FOR = ["sm_75", "sm_80", "sm_86", "sm_90", "sm_100", "sm_120"]


@pytest.fixture
def fast_processor(monkeypatch):
    for name in ("ONEDNN_MAX_CPU_ISA", "DNNL_MAX_CPU_ISA"):
        monkeypatch.delenv(name, raising=False)
    if not dense.has_onednn(CPU):
        pytest.skip("needs AVX2 and a tested torch")
    dense._agrees_with_plain_torch.cache_clear()
    yield
    dense._agrees_with_plain_torch.cache_clear()


def bits(model):
    return Encoder(ModelSettings(model, device="cpu")).bits


def test_the_probe_passes_wherever_onednn_should_run():
    is_tested = torch.__version__.startswith(dense.TESTED_TORCH)
    if not (is_tested and torch.backends.mkldnn.is_available() and dense._has_avx2()):
        pytest.skip("needs AVX2 and a tested torch")
    assert dense._agrees_with_plain_torch()


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, 8),
        ({"ONEDNN_MAX_CPU_ISA": "AVX"}, 32),
        ({"DNNL_MAX_CPU_ISA": "sse41"}, 32),
        ({"ONEDNN_MAX_CPU_ISA": "AVX2", "DNNL_MAX_CPU_ISA": "AVX"}, 8),
        ({"PROCESSOR_IDENTIFIER": "ARMv8 (64-bit) Family 8 Model 1"}, 32),
    ],
)
def test_the_environment_can_rule_out_8_bits(fast_processor, tiny_model, monkeypatch, variables, expected):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert bits(tiny_model) == expected


@pytest.mark.parametrize(
    "processor", [{"avx": True, "avx2": False}, {"neon": True}, {"avx2": True, "cpu_name": "VirtualApple"}]
)
def test_another_processor_gets_plain_torch(fast_processor, tiny_model, monkeypatch, processor):
    expected = Encoder(ModelSettings(tiny_model, device="cpu", precision="full")).encode(TEXTS)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: processor)
    monkeypatch.setattr(dense, "_quantised", None)
    found = Encoder(ModelSettings(tiny_model, device="cpu")).encode(TEXTS)
    np.testing.assert_allclose(found, expected, atol=2e-3)


def test_an_untested_torch_gets_plain_layers(fast_processor, tiny_model, monkeypatch):
    monkeypatch.setattr(torch, "__version__", "2.160.0")
    assert bits(tiny_model) == 32


@pytest.mark.parametrize("operator", [lambda *_: torch.zeros(32, 64), lambda: None], ids=["wrong", "changed"])
def test_an_operator_that_fails_the_probe_is_not_used(fast_processor, tiny_model, monkeypatch, operator):
    monkeypatch.setattr(torch.ops.onednn, "qlinear_pointwise", operator)
    assert bits(tiny_model) == 32


@pytest.mark.parametrize("positions", [8, 64])
def test_a_passage_is_cut_to_the_models_positions(tiny_model, tmp_path, positions):
    folder = shutil.copytree(tiny_model, tmp_path / "short")
    BertModel(BertConfig.from_pretrained(folder, max_position_embeddings=positions)).save_pretrained(folder)
    encoder = Encoder(ModelSettings(str(folder), device="cpu", precision="full"))
    cut = encoder.encode([TEXTS[2][: positions - 2]])
    np.testing.assert_array_equal(encoder.encode([TEXTS[2]]), cut)


def imitate_gpus(monkeypatch, *capabilities, try_out=lambda device: None):
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: len(capabilities))
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda device: capabilities[device.index])
    monkeypatch.setattr(torch.cuda, "get_arch_list", lambda: BUILT_FOR)
    monkeypatch.setattr(devices, "_try_out", try_out)


@pytest.mark.parametrize(
    ("capability", "built_for", "runs"),
    [
        ((7, 0), BUILT_FOR, False),
        ((8, 9), BUILT_FOR, True),
        ((13, 0), BUILT_FOR, False),
        ((13, 0), ["compute_120"], True),
        ((9, 0), ["gfx90a"], True),
    ],
)
def test_a_gpu_needs_code_of_its_generation(capability, built_for, runs):
    assert devices.has_code_for(capability, built_for) == runs


def test_auto_passes_over_an_old_gpu_and_naming_it_says_why(monkeypatch):
    imitate_gpus(monkeypatch, (6, 1))
    assert devices.choose_device("auto") == CPU
    with pytest.raises(ResourceKGError, match=r"cuda: .*sm_61.*cpu"):
        devices.choose_device("cuda")
    imitate_gpus(monkeypatch, (6, 1), (8, 6))
    assert devices.choose_device("auto") == torch.device("cuda:1")
    assert devices.working_gpus() == ["cuda:1"]


def test_auto_passes_over_a_failing_driver_and_naming_it_says_why(monkeypatch):
    def fail(device):
        raise RuntimeError("CUDA error: unknown error")

    imitate_gpus(monkeypatch, (8, 6), try_out=fail)
    assert devices.choose_device("auto") == CPU
    with pytest.raises(ResourceKGError, match="driver"):
        devices.choose_device("cuda:0")


def test_a_model_too_large_for_memory_gives_one_line(tiny_model, monkeypatch):
    monkeypatch.setattr(PackedBert, "__init__", lambda *_: torch.empty(2**60, dtype=torch.uint8))
    with pytest.raises(ResourceKGError, match="out of memory"):
        bits(tiny_model)


def test_another_error_is_not_taken_for_want_of_memory(tiny_model):
    encoder = Encoder(ModelSettings(tiny_model, device="cpu"))
    encoder._model = lambda _: torch.ones(2) @ torch.ones(3)
    with pytest.raises(RuntimeError, match="size"):
        encoder.encode(TEXTS)


@torch.inference_mode()
def test_real_bert_in_half_precision_stays_close():
    folder = model_folder(DEFAULT_MODEL)
    config = read_config(DEFAULT_MODEL, folder)
    passages = [[101, 782, 4495, 102], [101, 4263, 1744, 511, 102]]
    half, full = (
        PackedBert(folder, config, 2, 1, CPU, dtype, int8=False)(passages)
        for dtype in (torch.float16, torch.float32)
    )
    assert 0 < torch.dist(half, full) < 0.005 * full.norm()


def test_flash_attention_is_called_as_torch_documents_it(monkeypatch):
    signature = inspect.signature(varlen.varlen_attn)

    def as_documented(*arguments, **options):
        given = signature.bind(*arguments, **options).arguments
        bounds = given["cu_seq_q"]
        assert bounds.dtype == torch.int32
        assert bounds.tolist() == given["cu_seq_k"].tolist()
        assert given["max_q"] == given["max_k"] == bounds.diff().max()
        by_head = [given[name].transpose(0, 1) for name in ("query", "key", "value")]
        assert all(each.stride(-1) == 1 for each in by_head)
        contexts = [
            functional.scaled_dot_product_attention(*(each[:, start:stop] for each in by_head))
            for start, stop in pairwise(bounds.tolist())
        ]
        return torch.cat(contexts, 1).transpose(0, 1)

    monkeypatch.setattr(varlen, "varlen_attn", as_documented)
    assert has_flash.__wrapped__(CPU, 64)
    monkeypatch.setattr(varlen, "varlen_attn", lambda query, *_: query)
    assert not has_flash.__wrapped__(CPU, 64)


def test_torchs_own_flash_attention_accepts_the_shapes():
    meta = torch.device("meta")
    projected = torch.empty(8, 3 * 768, dtype=torch.float16, device=meta)
    assert Packing([[0] * 3, [0] * 5], meta).attend_at_once(projected, heads=12).shape == (8, 768)


def test_a_device_without_flash_attention_does_without():
    assert not has_flash(CPU, 64)


def test_vectors_are_read_only_once_their_copy_has_arrived(monkeypatch):
    copy = torch.zeros(3)
    on_gpu = SimpleNamespace(device="cuda:1", to=lambda device, non_blocking: copy)
    arrived = SimpleNamespace(synchronize=lambda: copy.fill_(1))
    streams = {"cuda:1": SimpleNamespace(record_event=lambda: arrived)}
    monkeypatch.setattr(torch.cuda, "current_stream", streams.get)
    fetch = local.fetch_later(on_gpu)
    assert not copy.any()
    assert fetch().all()


def test_one_huge_input_does_not_coarsen_the_others_in_8_bits(fast_processor):
    random = torch.Generator().manual_seed(0)
    weight = torch.randn(96, 768, generator=random)
    x = torch.randn(32, 768, generator=random)
    x[:, 5] = 60
    weight[:, 5] = 0
    expected = x @ weight.T
    found = dense.dense(weight, torch.zeros(96), int8=True)(x)
    assert torch.dist(found, expected) < 0.07 * expected.norm()
