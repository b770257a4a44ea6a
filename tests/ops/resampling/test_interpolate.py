import numpy as np
import pytest
from hypothesis import assume, given, settings, strategies as st
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus

quick = settings(max_examples=8, derandomize=True, deadline=None, database=None)
lengths = st.tuples(*[st.integers(1, 12)] * 3)
MODES = [
    *((mode, dims, {}) for mode in ("nearest", "nearest-exact", "area") for dims in (1, 2, 3)),
    *(
        (mode, dims, {"align_corners": corners})
        for mode, dims in (("linear", 1), ("bilinear", 2), ("bicubic", 2), ("trilinear", 3))
        for corners in (False, True)
    ),
    *((mode, 2, {"antialias": True}) for mode in ("bilinear", "bicubic", "lanczos")),
    ("bicubic", 2, {"antialias": True, "align_corners": True}),
]


@pytest.mark.parametrize(("mode", "dims", "options"), MODES)
@quick
@given(lengths, lengths)
def test_resizing_to_a_size(mode, dims, options, size, output):
    assume(output[1] > 1 or "antialias" not in options)  # see the test of one column
    same_with_gradients(
        lambda t, x: t.nn.functional.interpolate(x, output[:dims], mode=mode, **options),
        sample(1, 2, *size[:dims]),
        order=1,
    )


@pytest.mark.parametrize(("mode", "dims", "options"), MODES)
@pytest.mark.parametrize("recompute", [False, True])
def test_resizing_by_a_factor(mode, dims, options, recompute):
    for factor in (0.6, 1, 1.1, 1.7, 2.1):
        same(
            lambda t, x, factor=factor: t.nn.functional.interpolate(
                x, None, factor, mode, recompute_scale_factor=recompute, **options
            ),
            sample(1, 2, *(7, 12, 4)[:dims], dtype=np.float32),
        )


def test_antialiasing_to_one_column_still_resizes_the_rows():
    # PyTorch 2.13 repeats the first row here.
    image = minitorch_plus.tensor([[[[0.0], [6.0]]]])
    resized = minitorch_plus.nn.functional.interpolate(
        image, (3, 1), mode="bilinear", antialias=True
    )
    assert resized.flatten().tolist() == pytest.approx([0, 3, 6])


def test_nearest_on_a_large_image_keeps_the_given_factor():
    same(lambda t, x: t.nn.functional.interpolate(x, scale_factor=2.01), sample(1, 1, 40, 40))


def test_second_derivative():
    same_with_gradients(
        lambda t, x: t.nn.functional.interpolate(x, (3, 7), mode="bicubic") ** 2, sample(2, 2, 5, 4)
    )


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"size": 2, "scale_factor": 2},
        {"size": (2, 2, 2)},
        {"size": 0},
        {"size": 2.5},
        {"size": 2, "mode": "linear"},
        {"size": 2, "align_corners": True},
        {"size": 2, "antialias": True},
        {"size": 2, "mode": "lanczos"},
    ],
)
def test_bad_options_are_refused(options):
    same_error(lambda t, x: t.nn.functional.interpolate(x, **options), sample(1, 1, 3, 3))
