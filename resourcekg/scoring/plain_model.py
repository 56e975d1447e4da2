"""Any other encoder, through transformers' own forward pass on padded batches."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel
from transformers.utils import logging

from resourcekg.scoring.packed_bert import pooled_embeddings


class PlainModel:
    def __init__(
        self, folder: Path, layers: int, kernel: int, device: torch.device, dtype: torch.dtype
    ) -> None:
        # Leaving out the upper layers is deliberate, not worth transformers' report of unused weights.
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        model = AutoModel.from_pretrained(folder, num_hidden_layers=layers, use_safetensors=True, dtype=dtype)
        self._model, self._device = model.to(device).eval(), device
        if kernel > 1:
            embeddings = self._model.get_input_embeddings().weight
            embeddings.data = pooled_embeddings(embeddings.data, kernel)

    def __call__(self, passages: Sequence[Sequence[int]]) -> Tensor:
        """The mean of each passage's token vectors."""
        rows = [torch.tensor(tokens) for tokens in passages]
        tokens = pad_sequence(rows, batch_first=True, padding_value=self._model.config.pad_token_id or 0)
        mask = pad_sequence([torch.ones_like(row) for row in rows], batch_first=True).to(self._device)
        hidden: Tensor = self._model(input_ids=tokens.to(self._device), attention_mask=mask).last_hidden_state
        return (hidden.float() * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
