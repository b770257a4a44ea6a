import itertools

import pytest
import torch

import minitorch_plus

NAMES = (
    "bool uint8 int8 int16 int32 int64 float16 bfloat16 float32 float64 complex32 complex64 "
    "complex128 uint16 uint32 uint64 float8_e5m2 float8_e4m3fn"
).split()


def answer(function, *args):
    try:
        return str(function(*args))
    except RuntimeError:
        return "refused"


def operands(lib):
    tensors = [lib.empty(shape, dtype=getattr(lib, n)) for n in NAMES[:13] for shape in ((), (1,))]
    return [*tensors, True, 1, 1.0, 1j]


@pytest.mark.parametrize("function", ["promote_types", "can_cast"])
def test_every_pair_of_dtypes_agrees_with_pytorch(function):
    ours, theirs = (
        {
            (a, b): answer(getattr(lib, function), getattr(lib, a), getattr(lib, b))
            for a, b in itertools.product(NAMES, NAMES)
        }
        for lib in (minitorch_plus, torch)
    )
    assert ours == theirs


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_tensors_zero_dimensional_tensors_and_numbers_rank_as_in_pytorch():
    ours, theirs = (
        [answer(lib.result_type, *pair) for pair in itertools.product(operands(lib), repeat=2)]
        for lib in (minitorch_plus, torch)
    )
    assert ours == theirs
