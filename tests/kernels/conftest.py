import ctypes
import mmap
import sys
from functools import partial

import llvmlite.binding as llvm
import numpy as np
import pytest

from minitorch_plus._core.strides import span
from minitorch_plus._dispatch.bind import forget_plans
from minitorch_plus._kernels import dispatch, threads
from minitorch_plus._kernels.cpu import elementwise, matmul
from minitorch_plus._kernels.cpu.runtime import compiler, host
from minitorch_plus._kernels.cpu.runtime.kernel import Kernel

_compiled_for_arm = set()


def forbid(address, size):
    if sys.platform == "win32":
        no_access, before = 1, ctypes.byref(ctypes.c_uint32())
        assert ctypes.windll.kernel32.VirtualProtect(address, size, no_access, before)
    else:
        assert ctypes.CDLL(None).mprotect(address, size, 0) == 0


def guarded(array, at_end):
    """A copy with the same strides, which begins or ends at a page that can't be touched."""
    size, page = span(array.shape, array.strides, array.itemsize), mmap.PAGESIZE
    room = -(-size // page) * page
    memory = np.frombuffer(mmap.mmap(-1, room + 2 * page), np.uint8)
    for start in (0, page + room):
        forbid(ctypes.c_void_p(memory.ctypes.data + start), ctypes.c_size_t(page))
    copy = np.ndarray(
        array.shape, array.dtype, memory, page + (room - size) * at_end, array.strides
    )
    copy[...] = array
    return copy


@pytest.fixture
def kernels(monkeypatch):
    """A function that switches between "tuned" and "reference"."""

    def choose(name):
        monkeypatch.setenv("MINITORCH_KERNELS", name)
        dispatch.choose_again()
        forget_plans()

    monkeypatch.setattr(matmul, "blas_has_matrix_unit", lambda: False)
    choose("tuned")
    yield choose
    dispatch.choose_again()
    forget_plans()


@pytest.fixture(params=[4, 8, 16])
def launches(request, monkeypatch, kernels):
    """Runs every kernel at one vector width, on three threads, with its arrays against guard pages.

    At width 4, each kernel that ran is also compiled for aarch64. Code for other processors than
    this one is not optimised, which would take most of the tests' time.
    """
    if request.param != host.vector_width():
        monkeypatch.setattr(compiler, "EFFORT", 0)
    monkeypatch.setenv("MINITORCH_VECTOR_WIDTH", str(request.param))
    monkeypatch.setattr(threads, "_count", 3)
    host.vector_width.cache_clear()
    seen, plain_call = [], Kernel.__call__

    def call(kernel, tasks, *arguments, **constants):
        dtypes = [getattr(arguments[at], "dtype", np.dtype("f4")) for at in kernel.generic]
        seen.append((kernel, tuple(constants.items()), tuple(dtypes)))
        arrays = {id(a): a for a in arguments if isinstance(a, np.ndarray)}
        moved = {key: guarded(a, len(seen) % 3 > 0) for key, a in arrays.items()}
        plain_call(kernel, tasks, *(moved.get(id(a), a) for a in arguments), **constants)
        for key, array in arrays.items():
            if array.flags.writeable:
                array[...] = moved[key]

    monkeypatch.setattr(Kernel, "__call__", call)
    monkeypatch.setattr(Kernel, "prepared", lambda kernel, *_, **fixed: partial(kernel, **fixed))
    monkeypatch.setattr(elementwise, "launches", {})
    yield seen
    assert seen, "no tuned kernel ran"
    if request.param == 4:
        monkeypatch.setattr(host, "tile_vectors", lambda: 3)
        for kernel, constants, dtypes in set(seen) - _compiled_for_arm:
            record = partial(kernel.record, constants=dict(constants), dtypes=dtypes)
            assert len(compile_for_arm(record)) > 100
        _compiled_for_arm.update(seen)
    host.vector_width.cache_clear()


def compile_for_arm(record):
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    module = compiler.new_module("aarch64-unknown-linux-gnu")
    with compiler.lock:
        record(module)
    machine = llvm.Target.from_triple(module.triple).create_target_machine(features="+neon", opt=0)
    return machine.emit_object(compiler.optimise(module, machine))


@pytest.fixture
def arm():
    return compile_for_arm
