"""Convolutions that multiply bfloat16 as it lies, against PyTorch in float64."""

import pytest
from ml_dtypes import bfloat16
from oracle import same, sample

from minitorch_plus._kernels.cpu import gemm, pairs


@pytest.mark.parametrize("launches", [16], indirect=True)
@pytest.mark.parametrize(
    ("name", "image", "weight", "options"),
    [
        ("conv2d", (2, 10, 9, 7), (70, 10, 3, 3), {"padding": 1}),
        ("conv2d", (1, 128, 7, 5), (12, 128, 3, 3), {"padding": 1}),  # an odd number of pixels
        ("conv2d", (3, 16, 11, 8), (20, 8, 2, 3), {"groups": 2, "stride": (2, 3), "padding": 2}),
        ("conv2d", (2, 8, 9, 9), (8, 8, 3, 3), {"dilation": 2}),
        ("conv2d", (2, 8, 6, 6), (18, 8, 1, 1), {"stride": 2}),
        ("conv1d", (4, 8, 900), (10, 8, 5), {}),
        ("conv3d", (2, 8, 4, 5, 6), (8, 8, 2, 3, 2), {"padding": 1}),
        ("conv_transpose2d", (2, 12, 5, 6), (12, 8, 4, 4), {"stride": 2, "padding": 1}),
    ],
)
def test_convolutions_in_pairs_are_rounded_once(
    launches, monkeypatch, name, image, weight, options
):
    def program(lib, *arrays):
        leaves = [(x * 4).round().bfloat16().requires_grad_() for x in arrays]
        if lib.__name__ == "torch":  # in float64, these whole numbers are exact
            leaves = [x.double() for x in leaves]
        y = getattr(lib, name)(*leaves, **options)
        return [x.bfloat16().float() for x in (y, *lib.autograd.grad(y, leaves, y.detach().sign()))]

    monkeypatch.setattr(pairs, "are_quicker", lambda: True)
    bias = [] if "transpose" in name else [sample(weight[0])]
    same(program, sample(*image), sample(*weight, seed=1), *bias, tolerance=0)
    assert {dtypes[0].type for kernel, _, dtypes in launches if kernel is gemm._gemm} == {bfloat16}
