import numpy as np
import pytest
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus as torch


def test_a_copy_with_one_view_replaced():
    def program(lib, x, y):
        found = [
            x.select_scatter(y, 0, -1),
            x.slice_scatter(y.expand(2, 4), 0, step=2),
            x.diagonal_scatter(y[:3], 1),
        ]
        return [result**2 for result in found]

    same_with_gradients(program, sample(3, 4), sample(4))


def test_as_strided_scatter_sends_each_gradient_to_the_element_that_is_kept():
    # PyTorch's gradient for the input fails its own finite-difference check, so this is by hand.
    x, source = torch.zeros(6, requires_grad=True), torch.ones(2, requires_grad=True)
    result = x[1:].as_strided_scatter(source, (2,), (2,), 2)
    assert result.tolist() == [0, 1, 0, 1, 0]
    result.backward(torch.arange(1.0, 6.0))
    assert (x.grad.tolist(), source.grad.tolist()) == ([0, 1, 0, 3, 0, 5], [2, 4])


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("shape", [(3, 3), (2, 5), (7, 2), (3, 3, 3)])
def test_fill_diagonal(shape, wrap):
    same_with_gradients(lambda lib, x: (x * x).fill_diagonal_(5, wrap), sample(*shape))


def test_view_copies_are_contiguous_and_apart():
    def program(lib, x):
        found = [x.narrow_copy(1, 1, 2), lib.t_copy(x), *lib.split_copy(x, 2, 1)]
        x.zero_()
        return found, [result.stride() for result in found]

    same(program, sample(3, 4))


def test_copies_keep_or_take_a_memory_format():
    def strides(lib, x):
        last = x.contiguous(memory_format=lib.channels_last)
        grey = x[:, :1].contiguous().to(memory_format=lib.channels_last)
        found = last.clone(), last.float(), lib.zeros_like(last), lib.cat([last, last], 1), grey
        return [result.stride() for result in found], last.dim_order(), x.dim_order()

    same(strides, sample(2, 3, 4, 5))


def test_assigning_a_huge_number_to_halves_gives_infinity_but_fill_refuses():
    def program(lib, x):
        x[0] = -1e9
        x[x == 1] = 1e9
        return x

    same(program, np.ones(2, np.float16))
    same_error(lambda lib, x: x.fill_(-1e9), np.ones(2, np.float16))
    same_error(lambda lib, x: x.bfloat16().fill_(1e300), np.ones(2))


def test_sparse_tensors_are_transposed_copied_and_zeroed():
    def program(lib, x):
        sparse = x.to_sparse()
        empty = lib.zeros(2, 3, layout=lib.sparse_coo, dtype=lib.float64)
        found = sparse.t(), lib.zeros_like(sparse), sparse.clone().zero_(), empty.copy_(sparse)
        return [(result.is_sparse, result.to_dense()) for result in found]

    same(program, np.array([[0.0, 1, 0], [2, 0, 3]]))
