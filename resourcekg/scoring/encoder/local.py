"""Encoding in this process, in batches of similar length."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.scoring.encoder.dense import has_onednn
from resourcekg.scoring.encoder.head import CloseReader
from resourcekg.scoring.encoder.packed_bert import PackedBert, pooled_embeddings
from resourcekg.scoring.encoder.settings import ModelSettings, broken_model, model_folder, read_config
from resourcekg.scoring.encoder.tokenizer import KNOWN_MARKS, load_tokenizer
from resourcekg.scoring.formula import Pending, Vectors
from resourcekg.training.devices import choose_device, is_out_of_memory

_BATCH_TOKENS = {"cpu": 1024, "mps": 8192, "cuda": 65_536}
_FEWEST_TOKENISED = 256


class Encoder:
    def __init__(self, settings: ModelSettings) -> None:
        self.device = choose_device(settings.device)
        self._budget = _BATCH_TOKENS[self.device.type]
        self._model: Callable[[Sequence[Sequence[int]]], Tensor]
        folder = model_folder(settings.name)
        dtype = torch.float32 if self.device.type == "cpu" or settings.precision == "full" else torch.float16
        config = read_config(settings.name, folder)
        self._tokenizer = load_tokenizer(settings.name, folder)
        is_int8 = settings.is_int8 and has_onednn(self.device) and PackedBert.fits(folder, config)
        self.bits = 8 if is_int8 else torch.finfo(dtype).bits
        try:
            layers = min(settings.layers, config.get("num_hidden_layers") or config["n_layers"])
            if PackedBert.fits(folder, config):
                bert = PackedBert(
                    folder, config, layers, settings.pool_embeddings, self.device, dtype, is_int8
                )
                self._model = CloseReader(bert, self.device) if settings.head else bert
            else:
                self._model = PlainModel(folder, layers, settings.pool_embeddings, self.device, dtype)
        except (OSError, ValueError, KeyError, SafetensorError) as error:
            raise broken_model(
                settings.name,
                Phrase(
                    f"模型文件不完整，或不是文本编码模型（{type(error).__name__}）。",
                    f"not a whole text encoder ({type(error).__name__}).",
                ),
            ) from error
        except RuntimeError as error:
            if not is_out_of_memory(error):
                raise
            raise _no_memory(self.device) from error

    def encode(self, texts: Sequence[str]) -> Vectors:
        """Return one vector per folded text, the same whichever other texts come with it."""
        return self.start(texts)()

    @torch.inference_mode()
    def start(self, texts: Sequence[str]) -> Pending:
        """Return as soon as the work is handed to the device. A GPU encodes one part while the next is tokenised."""
        by_length = np.argsort([len(text) for text in texts], kind="stable")
        order = []
        results: list[Tensor] = []
        for part in _parts(by_length, max(self._budget // 64, _FEWEST_TOKENISED)):
            encodings = self._tokenizer.encode_batch_fast([texts[at].translate(KNOWN_MARKS) for at in part])
            tokens = [encoding.ids for encoding in encodings]
            shortest_first = np.argsort([len(ids) for ids in tokens], kind="stable")
            order.append(part[shortest_first])
            results += self._encoded([tokens[at] for at in shortest_first])
        vectors = torch.cat(results).half()
        fetch = fetch_later(vectors) if vectors.is_cuda else vectors.cpu
        return lambda: fetch().numpy()[np.argsort(np.concatenate(order))]

    def _encoded(self, shortest_first: list[list[int]]) -> Iterator[Tensor]:
        ends = np.cumsum([0, *map(len, shortest_first)])
        done = 0
        while done < len(shortest_first):
            fitting = int(np.searchsorted(ends, ends[done] + self._budget, side="right")) - 1
            end = max(fitting, done + 1)
            try:
                yield self._model(shortest_first[done:end])
                done = end
            except RuntimeError as error:
                if not is_out_of_memory(error):
                    raise
                if end == done + 1:
                    raise _no_memory(self.device) from error
                self._budget = int(ends[end] - ends[done]) // 2


class PlainModel:
    """Any encoder but BERT, through transformers' own forward pass on padded batches."""

    def __init__(
        self, folder: Path, layers: int, kernel: int, device: torch.device, dtype: torch.dtype
    ) -> None:
        from transformers import AutoModel
        from transformers.utils import logging

        # Leaving out the upper layers is deliberate, not worth transformers' report of unused weights.
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        model, loading = AutoModel.from_pretrained(
            folder, num_hidden_layers=layers, use_safetensors=True, dtype=dtype, output_loading_info=True
        )
        # transformers makes up the weights that it does not find. The pooler's are not used.
        if missing := [name for name in loading["missing_keys"] if not name.startswith("pooler.")]:
            raise KeyError(missing[0])
        self._model = model.to(device).eval()
        self._device = device
        if kernel > 1:
            embeddings = self._model.get_input_embeddings().weight
            embeddings.data = pooled_embeddings(embeddings.data, kernel)

    def __call__(self, passages: Sequence[Sequence[int]]) -> Tensor:
        """Return the mean of each passage's token vectors."""
        rows = [torch.tensor(tokens) for tokens in passages]
        tokens = pad_sequence(rows, batch_first=True, padding_value=self._model.config.pad_token_id or 0)
        mask = pad_sequence([torch.ones_like(row) for row in rows], batch_first=True).to(self._device)
        hidden: Tensor = self._model(input_ids=tokens.to(self._device), attention_mask=mask).last_hidden_state
        return (hidden.float() * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


def fetch_later(on_gpu: Tensor) -> Callable[[], Tensor]:
    """Return a function that waits for a copy. A plain copy would also wait for whatever is started after this."""
    copy = on_gpu.to("cpu", non_blocking=True)
    arrived = torch.cuda.current_stream(on_gpu.device).record_event()

    def fetch() -> Tensor:
        arrived.synchronize()
        return copy

    return fetch


def _no_memory(device: torch.device) -> ResourceKGError:
    if device.type == "cpu":
        cause = Phrase("内存不足。", "out of memory.")
        remedy = Phrase("请关闭其他程序后重试。", "Close other programs and run again.")
    else:
        cause = Phrase("显存不足。", "out of memory.")
        remedy = Phrase(
            "请关闭占用它的其他程序，或加上 --device cpu。",
            "Close other programs that use it, or pass --device cpu.",
        )
    on_page = Phrase("请稍后重试，或联系管理员。", "Try again later, or tell whoever runs this site.")
    return ResourceKGError(str(device), cause, remedy, on_page=on_page)


def _parts(positions: NDArray[np.intp], size: int) -> list[NDArray[np.intp]]:
    return np.array_split(positions, max(len(positions) // size, 1))
