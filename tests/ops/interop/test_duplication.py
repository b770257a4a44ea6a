import copy
import pickle

import pytest

import minitorch_plus as torch


class Tagged(torch.Tensor):
    __slots__ = ("unit",)

    def __new__(cls, data, tag):
        return torch.Tensor._make_subclass(cls, data)

    def __init__(self, data, tag):
        super().__init__()
        self.tag, self.unit = tag, "m"


def through_pickle(value):
    return pickle.loads(pickle.dumps(value))


COPIERS = pytest.mark.parametrize("copier", [copy.copy, copy.deepcopy, through_pickle])


@COPIERS
@pytest.mark.parametrize(
    "original",
    [
        torch.tensor(2.5, requires_grad=True),
        torch.zeros(0, 2),
        torch.arange(24).view(2, 3, 4).permute(2, 0, 1),
        torch.arange(6.0)[1::2].bfloat16(),
        torch.eye(2).to_sparse().requires_grad_(),
        torch.quantize_per_tensor(torch.arange(3.0), 0.5, 1, torch.qint8),
    ],
)
def test_a_copy_has_the_same_values_type_and_flags(copier, original):
    assert repr(copier(original)) == repr(original)
    if not original.is_sparse:
        assert copier(original).stride() == original.stride()


@COPIERS
def test_a_subclass_keeps_its_attributes(copier):
    twin = copier(Tagged(torch.ones(2), ["a"]))
    assert (type(twin), twin.tag, twin.unit, twin.tolist()) == (Tagged, ["a"], "m", [1, 1])


@COPIERS
def test_only_a_shallow_copy_shares_memory(copier):
    original = torch.zeros(2)
    copier(original).add_(1)
    assert original.tolist() == [copier is copy.copy] * 2


def test_deepcopy_keeps_views_together_and_copies_gradients():
    base = torch.arange(6.0)
    leaf = base[2:].requires_grad_()
    leaf.grad, leaf.itself = torch.ones(4), leaf
    base_twin, leaf_twin = copy.deepcopy([base, leaf])
    base_twin[2] = 9
    leaf_twin.grad += 1
    assert (leaf_twin[0], leaf[0], leaf_twin.grad[0], leaf.grad[0]) == (9, 2, 2, 1)
    assert leaf_twin.itself is leaf_twin


def test_deepcopy_refuses_a_tensor_with_history():
    with pytest.raises(RuntimeError, match="graph leaves"):
        copy.deepcopy(torch.ones(1, requires_grad=True) * 2)


def test_a_pickled_slice_leaves_the_rest_of_its_storage_behind():
    assert len(pickle.dumps(torch.zeros(100_000)[:2])) < 1000
