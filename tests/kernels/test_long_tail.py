"""The kernels for indexing, sums of rows, scans, sorting and transforms, against the references."""

import numpy as np
import pytest
from ml_dtypes import bfloat16

from minitorch_plus._kernels.cpu import copying
from minitorch_plus._kernels.reference import (
    axis_map,
    bilinear,
    elementwise,
    embedding,
    fourier,
    indexing,
    interpolation,
    joining,
    masks,
    ordering,
    rearranging,
    scans,
    scatter,
    window_maximum,
)

SPECIAL = [np.nan, np.inf, -np.inf, 0.0, -0.0, 1e-42, 3e38, -3e38]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def draw(rng, request):
    """Unaligned numbers. Each vector width takes another dtype, which keeps the compiling short."""
    usual = {4: np.float64, 8: np.float32, 16: bfloat16}[request.node.callspec.params["launches"]]

    def numbers(*shape, special=(), dtype=usual):
        values = np.round(rng.standard_normal(shape) * 40) / 4
        values.flat[rng.integers(values.size, size=len(special))] = special
        memory = np.empty(values.size * np.dtype(dtype).itemsize + 1, np.uint8)[1:]
        array = memory.view(dtype).reshape(shape)
        with np.errstate(over="ignore"):
            array[...] = values
        return array

    return numbers


@pytest.fixture
def same(launches, kernels):
    """Compares a kernel's result, or the first argument that it ``writes``, with the reference."""

    def check(function, x, *rest, writes=False, tolerance=0.0, widen=False):
        results, before = [], len(launches)
        for name in ("tuned", "reference"):
            kernels(name)
            wide = widen and name == "reference" and x.dtype == bfloat16
            given = x.astype(np.float32) if wide else x.copy() if writes else x
            with np.errstate(all="ignore"):
                found = function(given, *rest)
                found = given if writes else found
                found = found.astype(x.dtype) if wide and found.dtype.kind == "f" else found
            results.append(found.astype(np.float32) if found.dtype == bfloat16 else found)
        assert len(launches) > before, "the twin declined"
        assert results[0].shape == results[1].shape and results[0].dtype == results[1].dtype
        tolerance *= 1e-8 if x.real.dtype == np.float64 else 1000 if x.dtype == bfloat16 else 1
        size = np.abs(results[1][np.isfinite(results[1])]).max(initial=0)
        np.testing.assert_allclose(*results, rtol=tolerance, atol=tolerance * size)

    return check


def test_reads_and_writes_by_elements(same, draw, rng):
    x = draw(67, 5, 131, special=SPECIAL)
    for dim, source in [(0, x), (2, x), (2, x.transpose(2, 1, 0))]:
        index = rng.integers(source.shape[dim], size=source.shape)
        values = draw(*index.shape, special=SPECIAL)
        same(indexing.gather, source, dim, index)
        same(indexing.scatter, source, dim, index, values, writes=True)
        for ufunc in ("add", "maximum"):
            same(indexing.scatter_reduce, source, dim, index, values, ufunc, writes=True)


def test_reads_and_sums_by_rows_and_masks(same, draw, rng):
    x, index = draw(3, 50, 37, special=SPECIAL), rng.integers(-50, 50, size=(31, 33))
    same(indexing.take, x, 1, index)
    same(scatter.add_at, x[0], (index,), draw(31, 33, 37), writes=True)
    same(scatter.add_at, x, (slice(None), index), draw(3, 31, 33, 37), writes=True)
    same(scatter.add_at, draw(50, 3), (index,), draw(31, 33, 3), writes=True)
    same(scatter.read_at, x, (rng.random((3, 50)) < 0.5,))
    same(scatter.write_at, x, (index % 3 - 1, index), draw(37), writes=True)


@pytest.mark.parametrize("stray", [-1, 50, 1 << 62, -(1 << 63)])
def test_one_stray_index_among_many_is_found(stray):
    index = np.arange(70_001) % 50
    assert indexing.check_bounds(index, 50, 0) is index
    index[-1] = stray
    with pytest.raises(IndexError, match=f"index {stray} is out of bounds"):
        indexing.check_bounds(index, 50, 0)


def test_an_index_out_of_range_is_never_followed(launches):
    index = np.array([1, 4, -5, 1 << 62, -(1 << 63)] * 100)
    target = np.zeros((4, 37), np.float32)
    scatter.add_at(target, (index,), np.ones((500, 37), np.float32))
    assert target.sum(1).tolist() == [0, 3700, 0, 0]


def test_sums_and_products_of_picked_rows(same, draw, rng):
    table, picks, indices = draw(9, 75), *rng.integers(9, size=(2, 601))
    same(embedding.sum_rows, table, indices, 11, picks, draw(601), tolerance=1e-5)
    same(embedding.sum_rows, draw(601, 2, special=SPECIAL[:5]), indices, 11, None, None)
    same(embedding.row_products, draw(9, 13, dtype="f4"), picks, draw(9, 13, dtype="f4"), indices)


def test_maps_along_each_axis(same, draw):
    x, resize = draw(19, 19, 19, special=SPECIAL[:5]), interpolation.cubic
    for axis in (1, 2):
        weights = resize(19, 30, np.float32(19 / 30), False)
        same(axis_map.apply_map, x, axis, weights, tolerance=1e-5, widen=True)


def test_scans(same, draw):
    x = draw(7, 53, 139, special=SPECIAL[:5])
    for axis in range(3):
        same(scans.cumsum, x, axis, axis > 0, widen=True)
    for part in (0, 1):
        same(lambda x, part: scans.running_extreme(x, 1, True)[part], x, part, widen=True)


def test_sorting_and_selection(same, draw):
    for shape in [(301, 21), (9, 1003)]:
        x = draw(*shape, special=SPECIAL * 2)
        same(ordering.argsort, x, shape[0] > 9, widen=True)
        same(ordering.median_index, x, False, widen=True)
        rows = np.sort(x.astype(np.float32)).astype(x.dtype)
        same(lambda rows, x: ordering.search(rows, x.astype(rows.dtype), True), rows, x, widen=True)


def test_selection_among_the_extremes_of_integers(launches, rng):
    x = rng.choice([-(1 << 63), -1, 0, 7, (1 << 63) - 1], (9, 1003))
    for count in (1, 40, 700):
        wanted = np.argsort(x, kind="stable")[:, :count]
        assert np.array_equal(ordering.top_indices(x, count, False), wanted)


def test_fourier_transforms(same, draw):
    for rows, n in [(89, 840), (89, 101), (1, 85 * 97)]:
        x = draw(rows, n, dtype=np.result_type(draw(1), np.float32))
        same(fourier.to_half, x, (1,), 0.5, tolerance=2e-6)
        z = (x + 1j * x[::-1])[:, : n // 2 + 1].repeat(2, 0)
        for mirrored in (False, True):
            same(fourier.from_half, z, (1,), (n,), 1.0, mirrored, tolerance=2e-6)
        same(fourier.transform, z, (0, 1), n > 101, 0.0, tolerance=2e-6)


def test_mirrors_triangles_and_winners(same, draw, rng):
    x = draw(5, 43, 41, special=SPECIAL)
    same(rearranging.flip, x, (2,))
    same(rearranging.triangle, x, False, 3)
    same(rearranging.triangle, x, True, -43)
    positions = rng.integers(41, size=(1, 7, 9))
    same(window_maximum.winning_positions, x.reshape(-1, 41), positions, widen=True)


def test_joining_and_cutting(same, draw):
    parts = [draw(37, length, 11) for length in (3, 40, 5, 17, 31)]
    same(joining.join, draw(37, 96, 11), 1, parts, writes=True)

    def last_piece(whole):
        joining.cut(whole, 1, pieces := [np.zeros_like(part) for part in parts])
        return pieces[-1]

    same(last_piece, draw(37, 96, 11))


def test_places_of_a_mask(same, rng):
    for shape, share in [((7, 1, 5003), 0.5), ((9001, 3, 1), 0.01), ((3, 3, 1001), 1)]:
        same(masks.true_places, rng.random(shape) < share)


def test_bilinear_sampling(same, draw):
    kind = np.result_type(draw(1), np.float32)
    x, grad = draw(3, 5, 7, 9, dtype=kind), draw(3, 5, 201, dtype=kind)
    ys, xs = (draw(3, 201, special=SPECIAL, dtype=kind) for _ in range(2))
    for nearest in (False, True):
        same(bilinear.sample, x, ys, xs, nearest, tolerance=1e-6)

    def gradients(*arrays):
        return np.concatenate(bilinear.sample_backward(*arrays, False, True, True), None)

    same(gradients, grad, x, ys, xs, tolerance=1e-6)


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.float32, np.float64])
def test_a_transposition_copies_its_ragged_edges(launches, dtype):
    for shape in [(3, 70, 9), (3, 9, 70), (2, 83, 53), (5, 3, 40), (4, 21, 16)]:
        source = (np.arange(np.prod(shape)) % 251).astype(dtype).reshape(shape).swapaxes(1, 2)
        found = copying.strided_copy(np.zeros(source.shape, dtype), source)
        np.testing.assert_array_equal(found, source)


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.int32, np.int64])
def test_remainders_are_exact_at_any_size(launches, dtype):
    rng = np.random.default_rng(0)
    if np.dtype(dtype).kind == "f":
        a, b = rng.normal(size=(2, 9000)) * 2.0 ** rng.integers(-12, 12, (2, 9000))
        a[:3000] = b[:3000].astype(dtype) * rng.integers(-999, 999, 3000)  # quotients that round
        a[-500:] *= 2.0 ** rng.integers(0, 80, 500)
    else:
        a, b = (
            rng.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, 9000),
            rng.integers(-5, 6, 9000),
        )
        a[:100] = np.iinfo(dtype).min
    a, b = a.astype(dtype), b.astype(dtype)
    with np.errstate(all="ignore"):
        found = elementwise.map_into(np.empty_like(a), np.fmod, (a, b))
        assert found.tobytes() == np.fmod(a, b).tobytes()
