import array
import gc

import numpy as np
import pytest
import torch
from oracle import same, same_error

import minitorch_plus
from minitorch_plus.utils.dlpack import from_dlpack, to_dlpack


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "name", "float32 int8 bool complex64 float16 bfloat16 float8_e5m2 float8_e4m3fn chalf".split()
)
@pytest.mark.parametrize("as_capsule", [False, True])
@pytest.mark.parametrize("giver, taker", [(torch, minitorch_plus), (minitorch_plus, torch)])
def test_dlpack_shares_writable_memory(name, as_capsule, giver, taker):
    given = giver.eye(2, 3).to(getattr(giver, name)).t()
    taken = taker.from_dlpack(giver.to_dlpack(given) if as_capsule else given)
    assert (repr(taken), taken.stride()) == (repr(given), given.stride())
    taken.copy_(taker.ones(3, 2))
    assert given.cfloat().tolist() == [[1, 1]] * 3


def test_dlpack_keeps_the_memory_alive_and_is_used_once():
    capsule = to_dlpack(minitorch_plus.arange(100_000))
    taken = from_dlpack(capsule)
    with pytest.raises(RuntimeError, match="only once"):
        from_dlpack(capsule)
    del capsule
    gc.collect()
    minitorch_plus.zeros(100_000, dtype=minitorch_plus.int64)
    assert taken[-1] == 99_999


def test_dlpack_copies_negative_strides_and_refuses_gradients():
    assert from_dlpack(np.arange(3)[::-1]).tolist() == [2, 1, 0]
    same_error(lambda lib: np.from_dlpack(lib.ones(1, requires_grad=True)))


def test_frombuffer_shares_memory():
    def program(lib):
        buffer = array.array("h", [1, 2, 3, 4])
        lib.frombuffer(buffer, dtype=lib.int16, count=2, offset=2).neg_()
        return list(buffer)

    same(program)


@pytest.mark.parametrize(
    "size, count, offset", [(0, -1, 0), (5, -1, 0), (4, 3, 0), (4, 0, 0), (4, 1, 4), (4, 1, -1)]
)
def test_frombuffer_refuses_what_does_not_fit(size, count, offset):
    same_error(
        lambda lib: lib.frombuffer(bytearray(size), dtype=lib.int16, count=count, offset=offset)
    )


def test_dlpack_leaves_read_only_memory_read_only():
    array = np.zeros(3)
    array.flags.writeable = False
    with pytest.raises(RuntimeError, match="read-only"):
        from_dlpack(array).add_(1)
