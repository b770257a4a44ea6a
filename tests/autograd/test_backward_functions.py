import pytest
import torch
from oracle import assert_same, same, sample

import minitorch_plus
from minitorch_plus.autograd import backward_functions


@pytest.mark.parametrize(
    "call",
    [
        lambda ops, g, x, y: ops.tanh_backward(g, x),
        lambda ops, g, x, y: ops.softplus_backward(g, x, 2.0, 1.0),
        lambda ops, g, x, y: [ops.mse_loss_backward(g, x, y, how) for how in (0, 1, 2)],
        lambda ops, g, x, y: [ops.smooth_l1_loss_backward(g, x, y, how, 0.7) for how in (0, 1, 2)],
        lambda ops, g, x, y: ops.to_dense_backward(g, x.relu().to_sparse()).to_dense(),
    ],
)
def test_each_has_atens_signature_and_values(call):
    same(
        lambda lib, *tensors: call(
            torch.ops.aten if lib is torch else backward_functions, *tensors
        ),
        *(sample(2, 3, seed=seed) for seed in range(3)),
    )


def test_attention_gives_its_logsumexp_and_takes_it_back():
    arrays = [sample(1, 2, 3, 4, seed=seed) for seed in range(4)]
    grad, *inputs = map(minitorch_plus.tensor, arrays)
    outputs = backward_functions.attention_forward(*inputs, is_causal=True)
    grads = backward_functions.attention_backward(grad, *inputs, *outputs, is_causal=True)

    grad, *inputs = (torch.tensor(array, requires_grad=True) for array in arrays)
    wanted = torch.ops.aten._scaled_dot_product_flash_attention_for_cpu(*inputs, is_causal=True)
    assert_same([outputs, grads], [wanted, torch.autograd.grad(wanted[0], inputs, grad)])
