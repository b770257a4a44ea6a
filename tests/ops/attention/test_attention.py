import tracemalloc

import numpy as np
import pytest
import torch
from oracle import assert_same, same, same_error, same_with_gradients, sample

import minitorch_plus
from minitorch_plus._kernels.reference import attention as kernels
from minitorch_plus._ops.attention.scaled_dot_product import attention_backward, attention_forward


def attend(lib, *args, **options):
    lib.manual_seed(1)
    with lib.nn.attention.sdpa_kernel(lib.nn.attention.SDPBackend.MATH):
        return lib.nn.functional.scaled_dot_product_attention(*args, **options)


@pytest.fixture(params=["one block", "many blocks"])
def blocks(request, monkeypatch):
    if request.param == "many blocks":
        monkeypatch.setattr(kernels, "TILE_KEYS", 2)
        monkeypatch.setattr(kernels, "TILE_ROWS", 3)


@pytest.mark.parametrize("batch", [(), (3,), (2, 3), (2, 1, 2)])
@pytest.mark.parametrize("lengths", [(5, 3), (3, 5), (2, 0), (0, 2)])
@pytest.mark.parametrize("options", [{"is_causal": True}, {"dropout_p": 0.4, "scale": 0.7}])
def test_values_and_derivatives_follow_pytorch(blocks, batch, lengths, options):
    shapes = (lengths[0], 4), (lengths[1], 4), (lengths[1], 2)
    arrays = [sample(*batch, *shape, seed=1) for shape in shapes]
    same_with_gradients(lambda lib, *x: attend(lib, *x, **options), *arrays, order=1 + all(lengths))


@pytest.mark.parametrize("shape", [(5, 3), (2, 1, 1, 3), (4, 5, 1), (2, 4, 5, 3)])
@pytest.mark.parametrize("boolean", [False, True])
def test_masks_broadcast_over_grouped_heads(blocks, shape, boolean):
    mask = sample(*shape) > 0.3 if boolean else sample(*shape)
    arrays = sample(2, 4, 5, 2), sample(2, 2, 3, 2), sample(2, 1, 3, 6), mask
    same_with_gradients(lambda lib, *x: attend(lib, *x, enable_gqa=True), *arrays)


def test_row_hidden_by_a_large_finite_mask_has_the_right_gradient(blocks):
    def program(lib, *inputs):
        return attend(lib, *inputs, lib.tensor([[-1e30] * 3, [0, -1e30, 0]]))

    shapes = (2, 4), (3, 4), (3, 2)
    same_with_gradients(program, *(sample(*s, dtype=np.float32) for s in shapes), order=1)


def test_logsumexp_is_differentiable():
    def program(lib, q, k):
        if lib is torch:
            return (q @ k.mT / 2).logsumexp(-1)
        return attention_forward(q, k, k)[1]

    same_with_gradients(program, sample(2, 3, 4), sample(2, 5, 4))


def test_explicit_backward_equals_autograd():
    shapes = (2, 4, 3, 2), (1, 2, 5, 2), (2, 2, 5, 3)
    options = {"is_causal": True, "enable_gqa": True}
    ours = [minitorch_plus.from_numpy(sample(*shape)) for shape in shapes]
    theirs = [torch.from_numpy(sample(*shape)).requires_grad_() for shape in shapes]
    out, logsumexp = attention_forward(*ours, **options)
    wanted = torch.autograd.grad(attend(torch, *theirs, **options).square().sum() / 2, theirs)
    assert_same(attention_backward(out, *ours, out, logsumexp, **options), wanted)


@pytest.mark.parametrize("p", [0.0, 0.5])
def test_result_lies_in_memory_as_pytorchs_does(p):
    def program(lib, x):
        heads = x.transpose(1, 2)
        return lib.nn.functional.scaled_dot_product_attention(heads, heads, heads, None, p).stride()

    same(program, sample(2, 5, 3, 4))


def test_halves_are_computed_in_float32():
    same_with_gradients(
        lambda t, x: attend(t, *x.half()), sample(3, 2, 5, 4), order=1, tolerance=5e-3
    )


def test_training_never_holds_the_matrix_of_scores():
    length = 3000
    x = minitorch_plus.randn(1, 1, length, 4, requires_grad=True)
    attend(minitorch_plus, x, x, x).sum().backward()  # loads the kernels
    tracemalloc.start()
    attend(minitorch_plus, x, x, x, is_causal=True).sum().backward()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < length * length * 4 / 3


@pytest.mark.parametrize(
    "program",
    [
        lambda t, x: attend(t, x, x[..., :2], x),
        lambda t, x: attend(t, x, x, x.float()),
        lambda t, x: attend(t, x, x[:2], x[:2]),
        lambda t, x: attend(t, x, x[:2], x[:2], enable_gqa=True),
        lambda t, x: attend(t, x, x, x, t.ones(5, 5)),
        lambda t, x: attend(t, x, x, x, t.ones(2, 2).long()),
        lambda t, x: attend(t, x, x, x, dropout_p=2.0),
    ],
)
def test_bad_input_raises_pytorchs_error(program):
    same_error(program, sample(3, 2, 4))


def test_result_may_be_written_to_where_pytorch_allows_it():
    same_with_gradients(lambda lib, x: attend(lib, x, x, x).mul_(2), sample(2, 3, 4))
