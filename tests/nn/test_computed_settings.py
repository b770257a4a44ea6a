"""Settings that a program computed, and so are tensors or NumPy's, act as Python's numbers do."""

import numpy as np
import pytest
from oracle import same, same_error, sample

CALLS = {
    "ignore_index": lambda nn, x, of: nn.CrossEntropyLoss(ignore_index=of(1))(x, labels(x)),
    "nll_ignore_index": lambda nn, x, of: nn.NLLLoss(ignore_index=of(1))(x, labels(x)),
    "groups": lambda nn, x, of: nn.functional.conv2d(x, x[:, :2], groups=of(2)),
    "transposed_groups": lambda nn, x, of: nn.functional.conv_transpose2d(
        x[:, :2], x, groups=of(2)
    ),
    "divisor": lambda nn, x, of: nn.AvgPool2d(2, divisor_override=of(3))(x),
    "adaptive_average": lambda nn, x, of: nn.functional.adaptive_avg_pool2d(x, of([2, 3])),
    "adaptive_max": lambda nn, x, of: nn.functional.adaptive_max_pool2d(x, of([2, 3])),
    "fold": lambda nn, x, of: nn.functional.fold(x.flatten(2), of([5, 5]), 2),
    "layer_norm": lambda nn, x, of: nn.LayerNorm(of([4, 4])).double()(x),
    "rms_norm": lambda nn, x, of: nn.RMSNorm(of([4, 4])).double()(x),
    "unflatten": lambda nn, x, of: nn.Unflatten(of(1), (2, 2))(x),
    "padding_idx": lambda nn, x, of: nn.Embedding(of([4]).max(), 3, padding_idx=1).weight,
}


def labels(x):
    return x.argmax(1)


@pytest.mark.parametrize("kind", ["tensor", "array"])
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_setting_may_be_a_tensor_or_an_array(call, kind):
    def program(lib, x):
        lib.manual_seed(0)
        return call(lib.nn, x, lib.tensor if kind == "tensor" else lambda v: np.array(v)[()])

    same(program, sample(2, 4, 4, 4))


def test_the_padding_row_is_zero_when_the_count_is_a_vector():
    same(lambda lib: lib.nn.Embedding(lib.tensor([4]), 3, padding_idx=1).weight[1])


def test_attention_drops_the_same_scores_for_a_tensor_probability():
    def program(lib, x):
        lib.manual_seed(0)
        return lib.nn.functional.scaled_dot_product_attention(x, x, x, None, lib.tensor(0.5))

    same(program, sample(2, 4, 4))


@pytest.mark.parametrize(
    "call",
    [
        lambda f, x: f.cross_entropy(x, labels(x), ignore_index=None),
        lambda f, x: f.nll_loss(x, labels(x), ignore_index=(0, 1)),
        lambda f, x: f.conv2d(x, x[:, :2], groups=2.0),
        lambda f, x: f.avg_pool2d(x, 2, divisor_override=2.5),
        lambda f, x: f.embedding(labels(x), x[0, 0], padding_idx=1.5),
        lambda f, x: f.interpolate(x, scale_factor=1e9),
        lambda f, x: f.interpolate(x, scale_factor=1e20, mode="bilinear"),
        lambda f, x: f.interpolate(x, scale_factor=float("inf")),
        lambda f, x: f.interpolate(x, scale_factor=float("nan")),
    ],
)
def test_a_setting_that_makes_no_sense_is_refused(call):
    same_error(lambda lib, x: call(lib.nn.functional, x), sample(2, 4, 4, 4))
