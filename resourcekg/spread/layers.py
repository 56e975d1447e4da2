"""Layers over batches of small trees. Nodes stand in their order of arrival, and padding is masked."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional


class Trees(NamedTuple):
    parents: Tensor
    degrees: Tensor
    is_real: Tensor

    def adjacency(self) -> Tensor:
        """Undirected, with loops, symmetrically normalised."""
        nodes = self.parents.shape[1]
        upward = functional.one_hot(self.parents, nodes) * self.is_real[..., None]
        edges = (upward + upward.transpose(1, 2) + torch.eye(nodes, device=upward.device)).clamp_max(1)
        scale = edges.sum(2).rsqrt()
        return scale[..., None] * edges * scale[:, None]


def mean_over(nodes: Tensor, is_real: Tensor) -> Tensor:
    return (nodes * is_real[..., None]).sum(-2) / is_real.sum(-1, keepdim=True)


def routed(nodes: Tensor, is_real: Tensor, rounds: int = 3) -> Tensor:
    """v = the softmax-weighted sum; then each node's score becomes its cosine with v."""
    pooled, directions = mean_over(nodes, is_real), functional.normalize(nodes, dim=-1)
    for _ in range(rounds - 1):
        scores = (directions @ functional.normalize(pooled, dim=-1)[..., None])[..., 0]
        pooled = (scores.masked_fill(~is_real, -torch.inf).softmax(-1)[..., None, :] @ nodes)[..., 0, :]
    return pooled


def position_code(count: int, width: int = 16) -> Tensor:
    angles = torch.arange(count)[:, None] / 10_000 ** (torch.arange(0, width, 2) / width)
    return torch.stack([angles.sin(), angles.cos()], 2).flatten(1)


class TreeAttention(nn.Module):
    """GAT on edges that point away from the author, where a node hears only itself and its parent."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.project, self.judge = nn.Linear(inputs, width), nn.Linear(width, 2, bias=False)

    def forward(self, nodes: Tensor, parents: Tensor) -> Tensor:
        own = self.project(nodes)
        above = own.gather(1, parents[..., None].expand_as(own))
        listening, speaking = self.judge(own).unbind(2)
        scores = functional.leaky_relu(
            listening[..., None] + torch.stack([speaking, speaking.gather(1, parents)], 2), 0.2
        )
        shares = scores.softmax(2)
        return shares[..., :1] * own + shares[..., 1:] * above
