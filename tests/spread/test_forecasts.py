import numpy as np
import pytest
import torch

from resourcekg.spread import forecasting
from resourcekg.spread.neural import CasSeqGCN, CCasGNN, TreeAttention, Trees, position_code, routed


@pytest.fixture
def stars(table):
    """Synthetic cascades, each of which doubles its first reach after time 10."""

    def write(sizes, later=True):
        lines = (
            f"c{at},a,p{n},{1 + n % 9 if n < size else 20}"
            for at, size in enumerate(sizes)
            for n in range(size * (3 if later else 1))
        )
        return table("cascade,source,target,time", *lines)

    return write


@pytest.mark.parametrize("model", forecasting.MODELS)
def test_each_model_forecasts_from_the_first_shares_alone(stars, rows, model):
    rows("spread", "train", stars(list(range(2, 42)) * 4), "--window", "10", "--model", model)
    found = rows("spread", "forecast", stars([10, 30], later=False))
    assert [row["further"] for row in found] == pytest.approx([20, 60], rel=0.25)
    assert rows("spread", "forecast", stars([10, 30])) == found


def test_too_few_cascades_are_refused(stars, run):
    assert "Too little" in run("spread", "train", stars([3, 4]), "--lang", "en").output


def test_only_boosting_is_trained_by_default(stars, rows):
    [trial] = rows("spread", "train", stars(range(2, 42)))
    assert trial["model"] == "boosting"
    assert rows("spread", "forecast", stars([9])) == rows(
        "spread", "forecast", stars([9]), "--model", "boosting"
    )


def test_routing_equals_a_worked_example():
    nodes = torch.tensor([[3.0, 0], [0, 4], [9, 9]])
    # The first v is (1.5, 2), so the cosines are .6 and .8.
    share = 1 / (1 + np.exp(0.2))
    assert routed(nodes, torch.tensor([True, True, False]), 2).tolist() == pytest.approx(
        [3 * share, 4 * (1 - share)]
    )


def test_adjacency_position_code_and_attention_equal_worked_examples():
    parents = torch.tensor([[0, 0, 1]])
    adjacency = Trees(parents, None, torch.ones(1, 3) > 0).adjacency()[0]
    assert adjacency[1].tolist() == pytest.approx([6**-0.5, 1 / 3, 6**-0.5])
    assert position_code(2, 4)[1].tolist() == pytest.approx(
        [np.sin(1), np.cos(1), np.sin(0.01), np.cos(0.01)]
    )
    layer = TreeAttention(1, 1)
    for parameter, values in zip(layer.parameters(), ([[1.0]], [0.0], [[0], [np.log(2)]]), strict=True):
        parameter.data = torch.tensor(values, dtype=torch.float32)
    assert layer(torch.tensor([[[1.0], [2], [3]]]), parents).flatten().tolist() == pytest.approx(
        [1, 5 / 3, 8 / 3]
    )


@pytest.mark.parametrize("kind", [CasSeqGCN, CCasGNN])
def test_padding_has_no_effect(kind):
    torch.manual_seed(0)
    network, degrees, parents = kind(0).eval(), torch.rand(1, 70, 2), torch.arange(70)[None] // 3

    def forecast(nodes):
        return network(
            Trees(parents[:, :nodes], degrees[:, :nodes], torch.arange(nodes)[None] < 25), torch.zeros(1, 0)
        )

    torch.testing.assert_close(forecast(70), forecast(25))
