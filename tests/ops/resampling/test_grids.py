import numpy as np
import pytest
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus


@pytest.mark.parametrize("corners", [False, True])
@pytest.mark.parametrize("padding", ["zeros", "border", "reflection"])
@pytest.mark.parametrize(
    ("mode", "size"),
    [("bilinear", (4, 5)), ("bilinear", (3, 1, 4)), ("nearest", (4, 5)), ("bicubic", (4, 5))],
)
def test_sampling_inside_and_beyond_the_edges(mode, size, padding, corners):
    grid = 2 * sample(2, *[3] * len(size), len(size))
    grid.flat[:6] = -1, 1, 0, 0, 1, -1
    same_with_gradients(
        lambda t, x, grid: t.nn.functional.grid_sample(x, grid, mode, padding, corners),
        sample(2, 3, *size),
        grid,
        order=1,
    )


@pytest.mark.parametrize("mode", ["bilinear", "bicubic"])
def test_second_derivative_matches_finite_differences(mode):
    def program(x, grid):
        return minitorch_plus.nn.functional.grid_sample(x, grid, mode, "reflection", False)

    arrays = sample(1, 1, 2, 3), sample(1, 1, 2, 2)
    inputs = [minitorch_plus.tensor(array, requires_grad=True) for array in arrays]
    assert minitorch_plus.autograd.gradgradcheck(program, inputs)


def test_point_outside_reads_zero_beside_a_nan():
    image, grid = np.full((1, 1, 2, 2), np.nan), np.full((1, 1, 1, 2), 1e30)
    same(lambda t, x, grid: t.grid_sampler(x, grid, 0, 0, False), image, grid)


@pytest.mark.parametrize("corners", [False, True])
@pytest.mark.parametrize("size", [(2, 3, 4, 5), (2, 1, 3, 2, 4)])
def test_affine_grid(size, corners):
    theta = sample(2, len(size) - 2, len(size) - 1)
    same_with_gradients(lambda t, x: t.nn.functional.affine_grid(x, size, corners) ** 2, theta)


def test_mismatched_grids_are_refused():
    x = sample(2, 1, 3, 3)
    same_error(
        lambda t, x: t.nn.functional.grid_sample(x, x, align_corners=True),
        x,
        match=r"\[2, 1, 3, 3\]",
    )
    same_error(
        lambda t, x: t.nn.functional.affine_grid(x[:, 0], x.shape, True), x, match=r"\[2, 3, 3\]"
    )
