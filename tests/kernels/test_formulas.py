"""A formula's vector code gives what NumPy gives for it."""

import itertools

import ml_dtypes
import numpy as np
import pytest
from formulas import every_operation, operands_for

import minitorch_plus as mt
from minitorch_plus._kernels.cpu import elementwise
from minitorch_plus._kernels.ir import formula_of
from minitorch_plus._kernels.reference.copying import copy
from minitorch_plus._kernels.reference.elementwise import map_formula

BFLOAT16 = np.dtype(ml_dtypes.bfloat16)
DTYPES = [*map(np.dtype, "? i2 i4 i8 f2 f4 f8".split()), BFLOAT16]


@pytest.fixture(autouse=True)
def _quietly():
    with np.errstate(all="ignore"):
        yield


@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_every_operation_in_every_dtype(dtype):
    operands = operands_for(dtype)
    found, wanted = np.empty((2, *np.broadcast(*operands).shape), dtype)
    assert elementwise.run_formula(every_operation, operands, found)
    map_formula.__wrapped__(wanted, every_operation, operands)
    unit = ml_dtypes.finfo(dtype).eps if dtype.kind in "fV" else 0
    np.testing.assert_allclose(found.astype(float), wanted.astype(float), 4 * float(unit))


def test_layouts_and_dtypes_mix_freely(launches):
    rng = np.random.default_rng(0)

    def array(dtype, way, shape=(5, 7, 37)):
        shapes = {"still": (5, 7, 1), "apart": (5, 7, 74), "transposed": shape[::-1]}
        made = rng.integers(-9, 9, shapes.get(way, shape)).astype(dtype)
        return made[..., ::2] if way == "apart" else made.T if way == "transposed" else made

    for ways in [("plain", "still", "transposed"), ("apart", "apart", "plain")]:
        out, a, b = map(array, (BFLOAT16, "f2", "f8"), ways)
        assert elementwise.run_formula(lambda a, b, c: a * b + c, [a, b, 0.5], out)
        np.testing.assert_array_equal(out, a.astype(float) * b + 0.5)


def test_casts_and_copies_keep_what_numpy_keeps():
    values = np.random.default_rng(0).uniform(0, 250, (301, 223)).astype(np.float32)
    values[::3] = 0
    for source, target in itertools.product(["?", "u1", "i8", "f8", BFLOAT16], ["?", "i4", "f2"]):
        given = values.astype(source)
        np.testing.assert_array_equal(copy(given, target), given.astype(target), strict=True)
    for dtype in ("u1", BFLOAT16, "c8"):  # with every NaN's payload
        bits = np.random.default_rng(1).integers(0, 256, (301, 1784), np.uint8).view(dtype)
        assert copy(bits.T).tobytes() == bits.T.tobytes()


def test_other_numbers_need_no_other_kernel_and_keep_their_signs():
    x = mt.ones(9000)
    weight = mt.nn.Parameter(x.clone())
    optimizer = mt.optim.SGD([weight], 1.0, momentum=0.5)

    def results(number):
        weight.grad, optimizer.param_groups[0]["lr"] = x, abs(number)
        optimizer.step()
        return [
            y[0].item() for y in (x * number, x.masked_fill(x > 0, number), x.lerp(x * 0, 0.25))
        ]

    results(2.0), results(3.0)
    compiled = len(elementwise._map.compiled)
    for number in (0.0, -0.0, 0.125, -np.inf):
        assert repr(results(number)) == repr([number, number, 0.75])
    assert len(elementwise._map.compiled) == compiled


@pytest.mark.parametrize(
    "function", [np.arctan, lambda x: x - x.mean(), lambda x: x if x > 0 else -x, lambda x: x[::-1]]
)
def test_what_is_not_made_of_known_steps_has_no_formula(function):
    assert formula_of(function, [np.ones(3)])[0] is None


def test_a_half_is_compared_with_a_number_that_is_rounded_as_it_was():
    for dtype, size in itertools.product((mt.bfloat16, mt.float16), (3, 9000)):
        assert (mt.full((size,), 0.1, dtype=dtype) == 0.1).all()
