import numpy as np
import pytest
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus

RANKS = {
    "dropout": 4,
    "dropout1d": 3,
    "dropout2d": 4,
    "dropout3d": 5,
    "alpha_dropout": 3,
    "feature_alpha_dropout": 4,
}


@pytest.mark.parametrize("name", RANKS)
@pytest.mark.parametrize("p", [0, 0.3, 1])
@pytest.mark.parametrize("inplace", [False, True])
def test_same_seed_drops_the_same_and_leaves_the_same_stream(name, p, inplace):
    def program(t, x):
        t.manual_seed(1)
        x = x * 2
        return getattr(t.nn.functional, name)(x, p, True, inplace) ** 2, x, t.rand(2)

    same_with_gradients(program, sample(*(4, 5, 2, 3, 2)[: RANKS[name]]))


@pytest.mark.parametrize(
    "arrange",
    [
        lambda t, x: x.permute(2, 0, 3, 1),
        lambda t, x: x[:, ::2],
        lambda t, x: x[:, :1].expand(2, 3, 4, 5),
        lambda t, x: x.contiguous(memory_format=t.channels_last),
        lambda t, x: t.conv2d(x, x),
        lambda t, x: t.conv2d(x, x[..., :2, :2]),
    ],
)
def test_mask_follows_the_visible_memory_order(arrange):
    def program(t, x):
        t.manual_seed(2)
        return t.nn.functional.dropout(arrange(t, x))

    same(program, sample(2, 3, 4, 5))


@pytest.mark.parametrize(("name", "shape"), [("dropout1d", (9, 3)), ("dropout3d", (9, 2, 2, 2))])
def test_one_sample_drops_whole_channels(name, shape):
    same(lambda t, x: t.manual_seed(0) and getattr(t.nn.functional, name)(x), sample(*shape))


@pytest.mark.parametrize(
    "name", ["dropout", "feature_dropout_", "alpha_dropout_", "feature_alpha_dropout"]
)
def test_top_level_spellings(name):
    same(lambda t, x: [t.manual_seed(0) and getattr(t, name)(x, 0.4, True), x], sample(3, 4, 2))


def test_evaluation_returns_the_input_itself():
    x = minitorch_plus.ones(3)
    assert minitorch_plus.nn.functional.dropout(x, training=False) is x


@pytest.mark.parametrize("p", [-0.1, 1.5])
def test_probability_is_checked(p):
    same_error(lambda t, x: t.nn.functional.dropout(x, p), np.ones(2), match=str(p))
