"""Each layer of the neural recommenders against a worked example."""

import numpy as np
import pytest
import torch
from scipy.sparse import csr_array
from torch import nn

from resourcekg.recommend.neural.gamsn import GAMSN, Aggregation, Memory, Ratings
from resourcekg.recommend.neural.lightgcn import Experts, Hop, LightGCN, RatingHead

CPU = torch.device("cpu")
USES = csr_array(np.array([[1, 1], [0, 1]], np.float32))
HALF_ROOT = 0.5**0.5


def set_to(parameter, values):
    parameter.data = torch.tensor(values, dtype=torch.float32).reshape(parameter.shape)


def propagated(ties):
    network = LightGCN(USES, ties, 1, CPU)
    set_to(network.embeddings, [1, 2, 3, 4])
    return network()[:, 0].tolist()


def test_lightgcn_averages_two_normalised_hops():
    # Student 0 and resource 1 have two edges each; student 1 and resource 0 have one.
    once = [3 * HALF_ROOT + 4 / 2, 4 * HALF_ROOT, 1 * HALF_ROOT, 1 / 2 + 2 * HALF_ROOT]
    twice = [
        once[2] * HALF_ROOT + once[3] / 2,
        once[3] * HALF_ROOT,
        once[0] * HALF_ROOT,
        once[0] / 2 + once[1] * HALF_ROOT,
    ]
    assert propagated(None) == pytest.approx((np.array([1, 2, 3, 4]) + once + twice) / 3)


def test_friends_join_the_second_hop_only():
    added = np.subtract(propagated(csr_array(np.array([[0, 1], [0, 0]], np.float32))), propagated(None))
    assert added == pytest.approx([4 * HALF_ROOT / 3, 0, 0, 0], abs=1e-6)


def test_a_hops_gradient_goes_back_along_its_edges():
    vectors = torch.ones(2, 1, requires_grad=True)
    (Hop(USES, CPU)(vectors)[:, 0] @ torch.tensor([1.0, 10])).backward()
    assert vectors.grad[:, 0].tolist() == [1, 11]


def test_each_task_mixes_the_experts_by_its_own_gate():
    experts = Experts(1, hidden=1)
    for layer, weight in (
        (experts.inner, [1, 2, -3, 4]),
        (experts.outer, [1] * 4),
        (experts.gates, [0] * 7 + [50]),
    ):
        set_to(layer.weight, weight)
    for layer in (experts.inner, experts.gates):
        nn.init.zeros_(layer.bias)
    assert [task.item() for task in experts(torch.ones(1, 1))] == pytest.approx([1 + 7 / 4, 1 + 4])


def test_rating_head_is_an_mlp_of_both_vectors():
    head = RatingHead(1, hidden=1)
    for parameter, values in zip(head.parameters(), ([2, -1], [0, 1], [3], [0.5]), strict=True):
        set_to(parameter, values)
    ratings = head(torch.tensor([[1.0], [2], [9]]), torch.tensor([0, 0]), torch.tensor([1, 2]))
    assert ratings.tolist() == [3 * (2 - 2 + 1) + 0.5, 0.5]


def test_memory_weighs_its_slices_by_their_keys():
    memory = Memory(2, 2)
    set_to(memory.keys, [[np.log(3) / 2, 0], [0, 0]])
    set_to(memory.slices, [[1, 0], [0, 4]])
    # The shares are 3/4 and 1/4.
    assert memory(torch.tensor([[1.0, 5]]), torch.tensor([[2.0, 3]]))[0].tolist() == pytest.approx([1.5, 3])


@pytest.mark.parametrize(
    ("attention", "divided", "first"), [(True, False, 5 / 3), (True, True, 5 / 6), (False, False, 1.5)]
)
def test_aggregation_is_a_softmax_over_each_nodes_neighbours(attention, divided, first):
    layer = Aggregation(1, attention, divided)
    for parameter, values in zip(layer.parameters(), ([0, 1], [0], [np.log(2)], [0]), strict=False):
        set_to(parameter, values)
    pooled = layer(torch.zeros(3, 1), torch.tensor([0, 0, 2]), torch.tensor([[1.0], [2], [7]]))
    assert pooled[:, 0].tolist() == pytest.approx([first, 0, 7])


def test_gamsn_cannot_see_the_rating_that_it_predicts():
    torch.manual_seed(0)
    network, friends = GAMSN(3, 3, 5), torch.tensor([[0, 1], [1, 0]])
    targets = torch.tensor([0, 4])

    def predicted(*levels):
        ratings = Ratings(torch.tensor([0, 0, 1, 1, 2]), torch.tensor([0, 1, 0, 2, 1]), torch.tensor(levels))
        return network(ratings, targets, friends).tolist()

    assert predicted(0, 1, 2, 3, 0) == predicted(4, 1, 2, 3, 4)
    assert predicted(0, 1, 2, 3, 0) != predicted(0, 4, 2, 3, 0)
