import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoTokenizer, DistilBertConfig, DistilBertModel

from resourcekg import ResourceKGError
from resourcekg.scoring.encoder import Encoder
from resourcekg.scoring.encoder.packed_bert import pooled_embeddings
from resourcekg.scoring.encoder.settings import DEFAULT_MODEL, ModelSettings, model_folder

TEXTS = ["人生自古谁无死，留取丹心照汗青。", "仁", "可怜身上衣正单，心忧炭贱愿天寒。", "矩阵的秩" * 30]


def exact(name, layers, **settings):
    return Encoder(ModelSettings(str(name), layers, device="cpu", precision="full", **settings))


def reference(name, layers):
    folder = model_folder(str(name))
    model, tokenizer = AutoModel.from_pretrained(folder).eval(), AutoTokenizer.from_pretrained(folder)
    with torch.no_grad():
        outputs = [
            model(tokenizer(text, return_tensors="pt").input_ids, output_hidden_states=True) for text in TEXTS
        ]
    return np.array([output.hidden_states[layers][0].mean(0).numpy() for output in outputs])


@pytest.mark.parametrize("layers", [2, 12])
def test_real_bert_vectors_equal_transformers_own_forward_pass(layers):
    vectors = exact(DEFAULT_MODEL, layers).encode(TEXTS)
    np.testing.assert_allclose(vectors, reference(DEFAULT_MODEL, layers), rtol=1e-3, atol=1e-4)


def test_another_architecture_takes_the_plain_path(tiny_model, tmp_path):
    folder = shutil.copytree(tiny_model, tmp_path / "distil")
    size = len(AutoTokenizer.from_pretrained(folder))
    DistilBertModel(
        DistilBertConfig(vocab_size=size, dim=32, n_layers=3, n_heads=2, hidden_dim=32)
    ).save_pretrained(folder)
    np.testing.assert_allclose(exact(folder, 2).encode(TEXTS), reference(folder, 2), rtol=1e-3, atol=1e-4)


def test_a_vector_does_not_depend_on_its_batch():
    encoder = Encoder(ModelSettings(device="cpu"))
    alone = np.vstack([encoder.encode([text]) for text in TEXTS])
    np.testing.assert_allclose(encoder.encode(TEXTS), alone, rtol=1e-3, atol=1e-4)


def test_the_settings_load_no_torch():
    program = (
        "import sys, resourcekg.scoring.encoder.settings, resourcekg.scoring.engine; print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert "torch" not in loaded.stdout.split()


def test_a_page_names_neither_the_folder_of_a_broken_model_nor_a_flag(tmp_path):
    with pytest.raises(ResourceKGError) as caught:
        model_folder(str(tmp_path))
    expected = f"{tmp_path.name}：缺少 config.json 或 model.safetensors。请联系管理员检查语言模型。"
    assert caught.value.say("zh", on_page=True) == expected


def test_pooled_embeddings_equal_a_worked_example():
    assert pooled_embeddings(torch.tensor([[1.0, 3, 5, 9]]), 2).tolist() == [[2, 7, 0, 0]]


def test_a_folder_without_weights_is_named(tmp_path):
    with pytest.raises(ResourceKGError, match=r"model\.safetensors"):
        exact(tmp_path, 2)


def test_an_absent_device_is_refused_with_those_present(tiny_model):
    with pytest.raises(ResourceKGError, match=r"cuda:99: .*cpu"):
        Encoder(ModelSettings(tiny_model, device="cuda:99"))


def test_int8_vectors_stay_close_to_full_precision_even_when_centred():
    quick, full = Encoder(ModelSettings(device="cpu")).encode(TEXTS), exact(DEFAULT_MODEL, 2).encode(TEXTS)
    errors = np.linalg.norm(quick - full, axis=1) / np.linalg.norm(full - full.mean(axis=0), axis=1)
    assert errors.max() < 0.1


def test_only_a_shallow_model_is_rounded_to_int8_unasked():
    assert [ModelSettings(layers=layers).is_int8 for layers in (2, 12)] == [True, False]
    assert ModelSettings().fingerprint() != ModelSettings(precision="full").fingerprint()


@pytest.mark.parametrize(
    "error",
    [torch.OutOfMemoryError(), RuntimeError("MPS backend out of memory (MPS allocated: 9.00 GB)")],
    ids=["cuda", "mps"],
)
def test_running_out_of_memory_shrinks_the_batch(tiny_model, error):
    encoder = exact(tiny_model, 2)
    expected, model = encoder.encode(TEXTS), encoder._model

    def small_device(passages):
        if sum(map(len, passages)) > 130:
            raise error
        return model(passages)

    encoder._model = small_device
    np.testing.assert_allclose(encoder.encode(TEXTS), expected, atol=2e-3)
    with pytest.raises(ResourceKGError, match="out of memory"):
        encoder.encode(["诗" * 200])


def test_gpu_vectors_agree_with_the_cpu(tiny_model):
    if not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    on_gpu = Encoder(ModelSettings(tiny_model, device="cuda")).encode(TEXTS)
    np.testing.assert_allclose(on_gpu, exact(tiny_model, 2).encode(TEXTS), atol=0.01)
