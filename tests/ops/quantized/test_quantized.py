import copy
import pickle

import numpy as np
import pytest
import torch
from oracle import same, same_error, sample

import minitorch_plus as mt

pytestmark = pytest.mark.filterwarnings("ignore:.*(quantize|deprecated):UserWarning")
X = sample(4, 3, 5, dtype=np.float32) * 20


def facts(q):
    if "channel" in str(q.qscheme()):
        own = q.q_per_channel_scales(), q.q_per_channel_zero_points(), q.q_per_channel_axis()
    else:
        own = q.q_scale(), q.q_zero_point()
    return str(q.dtype), str(q.qscheme()), q.is_quantized, q.int_repr(), q.dequantize(), own


def whole(lib, x, kind="qint8"):
    return lib.quantize_per_tensor(x, 0.3, 7, getattr(lib, kind))


def by_channel(lib, x, kind="qint8", zero_points=(0, 9, 100)):
    scales = lib.tensor([0.1, 0.5, 2.0])
    return lib.quantize_per_channel(x, scales, lib.tensor(zero_points), 1, getattr(lib, kind))


@pytest.mark.parametrize("kind", ["qint8", "quint8", "qint32"])
@pytest.mark.parametrize("quantize", [whole, by_channel])
def test_levels_and_values_are_pytorchs(quantize, kind):
    same(lambda lib, x: facts(quantize(lib, x, kind)), X, tolerance=1e-7)


def test_fractional_zero_points_are_added_before_rounding():
    same(lambda lib, x: facts(by_channel(lib, x, "quint8", (0.5, 9.25, 100.0))), X)


@pytest.mark.parametrize("kind", ["qint8", "quint8", "qint32"])
def test_values_halfway_between_levels_round_as_in_pytorch(kind):
    x = (np.arange(-192, 192) * 0.15).astype(np.float32)
    same(lambda lib, x: whole(lib, x, kind).int_repr(), x)
    same(lambda lib, x: by_channel(lib, x.view(-1, 3), kind).int_repr(), x)


def test_ties_round_to_even_and_infinities_clamp():
    x = np.array([0.25, 0.75, -0.25, 1.25, np.inf, -np.inf], np.float32)
    same(lambda lib, x: lib.quantize_per_tensor(x, 0.5, 3, lib.qint8).int_repr(), x)


@pytest.mark.parametrize(
    "move",
    [
        lambda q: q[1],
        lambda q: q[1, 2, 3],
        lambda q: q.transpose(0, 2),
        lambda q: q.transpose(0, 2).contiguous(),
        lambda q: q.transpose(0, 2).reshape(-1),
        lambda q: q[[2, 0]],
        lambda q: q.detach(),
    ],
)
def test_moving_elements_keeps_the_scale(move):
    same(lambda lib, x: facts(move(whole(lib, x))), X)


@pytest.mark.parametrize(
    "move",
    [lambda q: q[1], lambda q: q[:, 1], lambda q: q[:, 1:], lambda q: q.unsqueeze(0)],
)
def test_views_follow_their_channels(move):
    same(lambda lib, x: move(by_channel(lib, x)).dequantize(), X)


def test_a_transposed_view_moves_the_channel_axis():
    q = by_channel(mt, mt.tensor(X))
    moved = q.permute(1, 2, 0)
    assert moved.q_per_channel_axis() == moved.clone().q_per_channel_axis() == 0
    assert moved.clone().dequantize().tolist() == q.dequantize().permute(1, 2, 0).tolist()
    with pytest.raises(RuntimeError, match="several dimensions"):
        q.view(6, 10).dequantize()


@pytest.mark.parametrize("quantize", [whole, by_channel])
@pytest.mark.parametrize(
    "duplicate", [lambda q: q.clone(), copy.deepcopy, lambda q: pickle.loads(pickle.dumps(q))]
)
def test_copies_keep_the_parameters(quantize, duplicate):
    q = quantize(mt, mt.tensor(X))
    twin = duplicate(q)
    assert twin.data_ptr() != q.data_ptr()
    assert repr(facts(twin)) == repr(facts(q))


def test_writes_are_quantised_and_a_whole_copy_brings_its_scale():
    def program(lib, x):
        q, other = whole(lib, x), whole(lib, x)
        q[0].copy_(x[1])
        q[1].fill_(3.0)
        other.copy_(lib.quantize_per_tensor(x, 2.0, 1, lib.qint8))
        return facts(q), facts(other)

    same(program, X)


@pytest.mark.parametrize(
    "compute",
    [lambda q: q + q, lambda q: q * 2, lambda q: q.sum(), lambda q: q.add_(1), lambda q: q.float()],
)
def test_arithmetic_is_refused(compute):
    with pytest.raises(RuntimeError):
        compute(whole(mt, mt.tensor(X)))


@pytest.mark.parametrize(
    "program",
    [
        lambda lib, x: lib.quantize_per_tensor(x, 0.1, 300, lib.qint8),
        lambda lib, x: lib.quantize_per_tensor(x.double(), 0.1, 0, lib.qint8),
        lambda lib, x: by_channel(lib, x.transpose(0, 1)),
        lambda lib, x: by_channel(lib, x).q_scale(),
        lambda lib, x: whole(lib, x).q_per_channel_axis(),
        lambda lib, x: x.int_repr(),
    ],
)
def test_bad_arguments_raise_as_in_pytorch(program):
    same_error(program, X)


def test_printing_is_pytorchs():
    for quantize in (whole, by_channel):
        assert repr(quantize(mt, mt.tensor(X[0:1]))) == repr(quantize(torch, torch.tensor(X[0:1])))
