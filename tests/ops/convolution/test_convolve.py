import numpy as np
import pytest
from oracle import same, same_error, same_with_gradients, sample


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.complex128])
@pytest.mark.parametrize(
    ("name", "shapes", "settings"),
    [
        ("conv1d", [(4, 9), (6, 2, 3), (6,)], {"groups": 2, "stride": 2}),
        ("conv2d", [(2, 3, 6, 5), (4, 3, 3, 3), (4,)], {"padding": "same", "dilation": (2, 1)}),
        ("conv2d", [(2, 3, 6, 5), (6, 1, 3, 2), (6,)], {"padding": (2, 0), "groups": 3}),
        ("conv2d", [(0, 3, 6, 5), (2, 3, 3, 2), (2,)], {}),
        ("conv3d", [(1, 2, 4, 5, 3), (3, 2, 2, 3, 1), (3,)], {"stride": [1, 2, 2]}),
        ("conv_transpose1d", [(2, 3, 5), (3, 2, 3), (2,)], {"dilation": 3, "output_padding": 2}),
        (
            "conv_transpose2d",
            [(2, 4, 3, 4), (4, 3, 4, 3), (6,)],
            {"stride": 2, "padding": 1, "groups": 2},
        ),
    ],
)
def test_values_and_two_derivatives(name, shapes, settings, dtype):
    arrays = [sample(*shape, dtype=dtype) for shape in shapes]
    tolerance = 2e-4 if dtype == np.float32 else None
    same_with_gradients(
        lambda lib, *xs: getattr(lib, name)(*xs, **settings), *arrays, tolerance=tolerance
    )


def test_the_result_has_pytorchs_strides_whatever_the_kernel_prefers():
    def program(lib, x, w):
        plain, explicit = lib.conv2d(x, w), lib.conv2d(x.to(memory_format=lib.channels_last), w)
        facts = [plain.stride(), plain.is_contiguous(), (plain + 1).stride(), explicit.stride()]
        alias = plain.detach()
        plain.numpy()[0, 1] = 5
        return facts, plain.view(2, -1), alias, explicit

    same(program, sample(2, 3, 5, 5, dtype=np.float32), sample(4, 3, 2, 2, dtype=np.float32))


@pytest.mark.parametrize("channels", [3, 12])
@pytest.mark.parametrize("layout", ["contiguous_format", "channels_last"])
def test_a_wide_depthwise_convolution_has_pytorchs_values_and_strides(channels, layout):
    def program(lib, x, w):
        y = lib.conv2d(x.to(memory_format=getattr(lib, layout)), w, None, 1, (3, 1), 1, channels)
        return y.stride(), y

    shapes = (2, channels, 4, 21), (channels, 1, 2, 3)
    same(program, *(sample(*shape, dtype=np.float32) for shape in shapes))


@pytest.mark.parametrize(
    ("settings", "match"),
    [
        ({"groups": 2}, "channels"),
        ({"dilation": 4}, r"\[9, 9\]"),
        ({"stride": 0}, "stride"),
        ({"padding": "full"}, "full"),
    ],
)
def test_bad_settings(settings, match):
    same_error(
        lambda lib, x, w: lib.conv2d(x, w, **settings),
        sample(1, 3, 5, 5),
        sample(4, 3, 3, 3),
        match=match,
    )


@pytest.mark.parametrize("name", ["conv2d", "conv_transpose2d"])
@pytest.mark.parametrize("biased", [False, True])
def test_a_pointwise_convolution_of_halves_is_rounded_once(name, biased):
    def program(lib, *arrays):
        leaves = [(x * 40).round().bfloat16().requires_grad_() for x in arrays]
        if lib.__name__ == "torch":  # in float64, these whole numbers are exact
            leaves = [x.double() for x in leaves]
        y = getattr(lib, name)(*leaves)
        return [x.bfloat16().float() for x in (y, *lib.autograd.grad(y, leaves, y.detach().sign()))]

    same(program, *[sample(2, 6, 3, 5), sample(6, 6, 1, 1), sample(6)][: 2 + biased], tolerance=0)
