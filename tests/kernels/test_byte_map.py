import numpy as np
import pytest
import torch

import minitorch_plus as mt


@pytest.mark.parametrize(
    ("mode", "antialias"),
    [
        ("nearest", False),
        ("bilinear", False),
        ("bilinear", True),
        ("bicubic", False),
        ("bicubic", True),
        ("lanczos", True),
    ],
)
@pytest.mark.parametrize("which", ["tuned", "reference"])
def test_8_bit_images_have_the_same_bits(mode, antialias, which, kernels):
    kernels(which)
    rng = np.random.default_rng(0)
    for shape, target in [
        ((1, 3, 20, 23), {"size": (7, 9)}),
        ((2, 1, 20, 23), {"size": (31, 50)}),
        ((1, 5, 26, 128), {"scale_factor": (1.02, 0.9)}),
        ((1, 20, 3, 1), {"size": (3, 40)}),
        ((1, 3, 2, 3000), {"size": (5, 3)}),
        ((2, 4, 150, 130), {"size": (101, 177)}),
    ]:
        image = rng.integers(0, 256, shape, np.uint8)
        for layout in ("contiguous_format", "channels_last"):
            ours, theirs = (
                t.nn.functional.interpolate(
                    t.from_numpy(image).contiguous(memory_format=getattr(t, layout)),
                    mode=mode,
                    antialias=antialias,
                    **target,
                )
                for t in (mt, torch)
            )
            np.testing.assert_array_equal(ours.numpy(), theirs.numpy(), strict=True)
            assert ours.stride() == theirs.stride()
