"""Ops on images show PyTorch's strides, and leave a convolution's hidden layout hidden."""

import numpy as np
import pytest
from oracle import same, same_with_gradients, sample

import minitorch_plus
from minitorch_plus.nn import functional as F

OPS = {
    "batch_norm": lambda f, x: f.batch_norm(x, None, None, training=True),
    "frozen_batch_norm": lambda f, x: f.batch_norm(x, x.new_zeros(4), x.new_ones(4)),
    "group_norm": lambda f, x: f.group_norm(x, 2),
    "instance_norm": lambda f, x: f.instance_norm(x),
    "layer_norm": lambda f, x: f.layer_norm(x, (6, 8)),
    "max_pool": lambda f, x: f.max_pool2d(x, 3, 2, 1),
    "avg_pool": lambda f, x: f.avg_pool2d(x, 2),
    "adaptive_avg_pool": lambda f, x: f.adaptive_avg_pool2d(x, 5),
    "constant_pad": lambda f, x: f.pad(x, (1, 2, 0, 1)),
    "reflect_pad": lambda f, x: f.pad(x, (1, 2, 0, 1), "reflect"),
    "interpolate": lambda f, x: f.interpolate(x, 9, mode="bilinear"),
}
COPYING_OPS = {
    "adaptive_max_pool": lambda f, x: f.adaptive_max_pool2d(x, 5),
    "pixel_unshuffle": lambda f, x: f.pixel_unshuffle(x, 2),
    "channel_shuffle": lambda f, x: f.channel_shuffle(x, 2),
}
ALL_OPS = OPS | COPYING_OPS


@pytest.mark.parametrize("name", ALL_OPS)
@pytest.mark.parametrize(
    "arrange",
    [
        lambda t, x: x,
        lambda t, x: x.contiguous(memory_format=t.channels_last),
        lambda t, x: x.mT.contiguous().mT,
        lambda t, x: t.conv2d(x, t.ones(4, 4, 1, 1, dtype=x.dtype).cumsum(0)),
    ],
    ids=["row-major", "channels-last", "transposed", "convolved"],
)
def test_strides_values_and_gradients(name, arrange):
    def program(t, x):
        return ALL_OPS[name](t.nn.functional, arrange(t, x))

    same(lambda t, x: program(t, x).stride(), sample(2, 4, 6, 8))
    same_with_gradients(program, sample(2, 4, 6, 8), order=1)


@pytest.mark.parametrize(
    "op", [*OPS.values(), lambda f, x: f.dropout(x), lambda f, x: f.adaptive_avg_pool2d(x, 1)]
)
def test_hidden_layout_is_read_without_a_copy(op):
    image = minitorch_plus.tensor(sample(2, 4, 6, 8, dtype=np.float32), requires_grad=True)
    x = F.conv2d(image, minitorch_plus.ones(4, 4, 1, 1))
    hidden = x._data
    assert not hidden.flags.c_contiguous
    op(F, x).sum().backward()
    assert x._data is hidden
