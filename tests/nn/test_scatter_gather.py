"""A batch is split between devices and joined again."""

from collections import namedtuple

import pytest

import minitorch_plus as torch
from minitorch_plus.nn.parallel import gather, scatter
from minitorch_plus.nn.parallel.scatter_gather import scatter_kwargs

Pair = namedtuple("Pair", "x note")


def test_gather_undoes_scatter_and_gradients_pass_through_both():
    x = torch.arange(6.0).view(2, 3).requires_grad_()
    parts = scatter({"pair": Pair(x, None), "empty": []}, ["cpu", -1], dim=1)
    assert [part["pair"].x.tolist() for part in parts] == [[[0, 1], [3, 4]], [[2], [5]]]
    joined = gather(parts, x.device, dim=1)
    assert torch.equal(joined["pair"].x, x) and joined["pair"].note is None
    joined["pair"].x.square().sum().backward()
    assert torch.equal(x.grad, 2 * x)


def test_a_short_batch_reaches_only_the_first_devices():
    assert scatter_kwargs((torch.ones(1), 5), None, ["cpu", "cpu"]) == (((1, 5),), ({},))
    assert scatter_kwargs((), {"k": 2}, ["cpu", "cpu"]) == (((), ()), ({"k": 2}, {"k": 2}))


def test_scalars_are_gathered_into_a_vector_and_other_values_are_refused():
    assert gather([torch.tensor(1), torch.tensor(2)], "cpu").tolist() == [1, 2]
    with pytest.raises(TypeError, match="not 'a'"):
        gather(["a", "b"], "cpu")
    with pytest.raises(ValueError, match=r"\[0, 1\]"):
        gather([{}, {"a": None}], "cpu")
