"""The rules that keep native code safe: launches, threads, pools and falling back."""

import ctypes
import os
import subprocess
import sys
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import minitorch_plus as mt
from minitorch_plus._kernels import allocation, offsets, table_cache, threads
from minitorch_plus._kernels.buffer_pool import ALWAYS_ALLOWED, BufferPool
from minitorch_plus._kernels.cpu import matmul
from minitorch_plus._kernels.cpu.language import Float, Floats, Int, OutFloats, lanes
from minitorch_plus._kernels.cpu.runtime import entry, thread_pool
from minitorch_plus._kernels.cpu.runtime.kernel import kernel
from minitorch_plus._kernels.cpu.runtime.scheduling import ASLEEP
from minitorch_plus._kernels.reference.convolution import plan

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="asks Linux about threads")


@kernel
def scale_rows(row: Int, x: Floats, y: OutFloats, columns: Int, factor: Float):
    for j, mask in lanes(columns):
        at = row * columns + j
        y.store(at, x.load(at, mask) * factor, mask)


def python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(code)],
        env={**os.environ, **environment}, capture_output=True, text=True, timeout=120,
    )  # fmt: skip
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    "y",
    [
        np.zeros((2, 4)),
        np.zeros((2, 4), np.int32),
        np.zeros((2, 4), ">f4"),
        np.zeros((2, 8), np.float32)[:, ::2],
        read_only(np.zeros((2, 4), np.float32)),
        [0.0] * 8,
    ],
    ids=["float64", "int32", "big-endian", "strided", "read-only", "list"],
)
def test_a_launch_refuses_memory_that_the_kernel_does_not_expect(y):
    with pytest.raises(TypeError, match="dtype or layout"):
        scale_rows(2, np.ones((2, 4), np.float32), y, 4, 2.0)
    assert not np.any(y)


def test_a_launch_refuses_the_wrong_number_or_kind_of_scalars():
    x = np.ones((2, 4), np.float32)
    for rest in [(4,), (4.5, 2.0), (4, "2")]:
        with pytest.raises(TypeError):
            scale_rows(2, x, x, *rest)
    assert (x == 1).all()


def test_misaligned_and_read_only_memory_gets_right_answers():
    x = np.zeros(4 * 40_000 + 1, np.uint8)[1:].view(np.float32).reshape(200, 200)
    x[...] = 2
    for tensor in (mt.from_numpy(x), mt.from_numpy(read_only(x.copy()))):
        assert (tensor @ tensor + tensor.relu()).unique().tolist() == [802]
    with pytest.raises(RuntimeError, match="read-only"):
        tensor.relu_()


@pytest.mark.parametrize("name", ["conv", "linear", "batch_norm", "layer_norm", "lstm"])
def test_replacing_saved_data_is_an_error_and_not_a_crash(name):
    layer, x = {
        "conv": (mt.nn.Conv2d(8, 8, 3), mt.ones(4, 8, 40, 40)),
        "linear": (mt.nn.Linear(200, 200), mt.ones(200, 200)),
        "batch_norm": (mt.nn.BatchNorm2d(8), mt.ones(4, 8, 40, 40)),
        "layer_norm": (mt.nn.LayerNorm(200), mt.ones(200, 200)),
        "lstm": (mt.nn.LSTM(20, 20), mt.ones(9, 4, 20)),
    }[name]
    y = layer(x.requires_grad_())[0].sum()
    for parameter in layer.parameters():
        parameter.data = mt.ones([3] * parameter.ndim)
    with pytest.raises((RuntimeError, ValueError)):
        y.backward()


@pytest.mark.parametrize("count", [1, 2, 7, 70])
def test_several_callers_share_any_number_of_workers(count, monkeypatch):
    monkeypatch.setattr(threads, "_count", count)

    def job(seed):
        x, y = np.full((97, 101), seed, np.float32), np.empty((97, 101), np.float32)
        for factor in range(100):
            scale_rows(97, x, y, 101, factor)
            assert (y == seed * factor).all()

    with ThreadPoolExecutor(4) as callers:
        list(callers.map(job, range(8)))


def test_results_are_the_same_from_run_to_run(monkeypatch):
    monkeypatch.setattr(threads, "_count", 5)
    model = mt.nn.Sequential(mt.nn.Conv2d(16, 16, 3), mt.nn.BatchNorm2d(16), mt.nn.Conv2d(16, 9, 5))
    x = mt.randn(8, 16, 30, 30)
    first, *others = (
        mt.autograd.grad(model(x).square().sum(), model.parameters()) for _ in range(4)
    )
    assert all(mt.equal(a, b) for other in others for a, b in zip(first, other, strict=True))


@on_linux
def test_the_pool_starts_again_in_a_forked_child():
    code = """
        import os, minitorch_plus as mt
        mt.set_num_threads(3)
        x = mt.ones(300, 300)
        x @ x
        if (child := os.fork()) == 0:
            right = (x @ x).unique().tolist() == [300] and len(os.listdir("/proc/self/task")) >= 3
            os._exit(0 if right else 1)
        print(os.waitpid(child, 0)[1], (x @ x).max().item())
    """
    assert python(code) == "0 300.0"


@on_linux
def test_the_thread_count_follows_the_environment_and_the_affinity():
    ask = "import minitorch_plus as mt; print(mt.get_num_threads())"
    assert python(ask, OMP_NUM_THREADS="5") == "5"
    pinned = "import os; os.sched_setaffinity(0, {min(os.sched_getaffinity(0))}); " + ask
    assert python(pinned, OMP_NUM_THREADS="") == "1"


def test_idle_workers_soon_stop_spinning(monkeypatch):
    monkeypatch.setattr(threads, "_count", 3)
    x = np.ones((9, 9), np.float32)
    scale_rows(9, x, x, 9, 1.0)
    flags = [
        ctypes.c_int64.from_address(int(seat) + 8 * ASLEEP) for seat in thread_pool.pool.seats[:2]
    ]
    deadline = time.monotonic() + 30
    while not all(flag.value for flag in flags) and time.monotonic() < deadline:
        time.sleep(0.005)
    assert [flag.value for flag in flags] == [1, 1]


def test_large_products_are_left_to_a_matrix_unit(monkeypatch):
    monkeypatch.setattr(matmul, "blas_has_matrix_unit", lambda: True)
    large, half = np.ones((71, 71), np.float32), np.ones((71, 71), np.float16)
    assert matmul.matmul(large, large, None) is NotImplemented
    assert (matmul.matmul(half, half, None) == 71).all()


def test_kernels_compute_with_denormals():
    tiny = np.full((1, 9), 1e-40, np.float32)
    doubled = np.ones_like(tiny)
    scale_rows(1, tiny, doubled, 9, 2.0)
    np.testing.assert_array_equal(doubled, tiny + tiny)


def test_a_write_through_data_or_numpy_reaches_the_next_product():
    layer, x = mt.nn.Conv2d(32, 32, 3, bias=False), mt.ones(8, 32, 18, 18)
    layer(x)
    layer.weight.data.fill_(1)
    assert layer(x).mean().item() == pytest.approx(288)
    layer.weight.detach().numpy()[...] = 2
    assert layer(x).mean().item() == pytest.approx(576)


def test_the_runtime_compiles_for_aarch64(arm):
    code, isb = arm(entry.record_runtime), bytes.fromhex("df3f03d5")
    assert code.startswith(b"\x7fELF") and isb in code


def test_a_block_is_not_reused_while_a_slice_or_a_capsule_holds_it():
    def through_a_buffer(array):
        return np.frombuffer(memoryview(array[4:]), np.float32)

    def as_a_subclass(array):
        return array.reshape(2, -1).view(np.recarray)[1]

    for keep in (lambda a: a[10:][::2], np.from_dlpack, through_a_buffer, as_a_subclass):
        first = allocation.empty((50_000,), np.float32)
        first.fill(1)
        held = keep(first)
        del first
        allocation.empty((50_000,), np.float32).fill(2)
        assert (held == 1).all()


def test_a_stream_of_new_shapes_does_not_grow_the_pool_or_the_caches():
    pool = BufferPool()
    for size in range(1 << 16, 1 << 24, 40_001):
        pool.take((size,), "u1", size)
        assert pool.cached_bytes <= ALWAYS_ALLOWED
    assert pool.allocated_bytes == 0 and pool.reuses > 0
    for length in range(3, 700):
        mt.conv1d(mt.ones(1, 1, length), mt.ones(1, 1, 3))
    assert plan._remembered.cache_info().currsize == plan._remembered.cache_info().maxsize
    for length in range(100_000, 100_100):
        offsets.offsets((length,), (1,))
    assert 0 < table_cache.tables.nbytes <= table_cache.tables.budget
    assert len(table_cache.tables.entries) < 100


FALLS_BACK = """
    import minitorch_plus as mt
    from minitorch_plus.cli import main
    print((mt.ones(300, 300) @ mt.ones(300, 300)).max().item())
    main(["info"])
"""
FORBIDDEN = """
    import llvmlite.binding
    def refuse():
        raise OSError("cannot allocate executable memory")
    llvmlite.binding.check_jit_execution = refuse
"""


@pytest.mark.parametrize(
    ("prologue", "choice", "reason"),
    [
        ("", "reference", "MINITORCH_KERNELS=reference"),
        ("\n    import sys; sys.modules['llvmlite'] = None", "tuned", "can't be imported"),
        ("\n    import llvmlite; llvmlite.__version__ = '0.44.0rc1'", "tuned", "older than 0.45"),
        (FORBIDDEN, "tuned", "executable memory"),
    ],
)
def test_without_a_compiler_everything_runs_and_info_says_why(prologue, choice, reason):
    output = python(prologue + FALLS_BACK, MINITORCH_KERNELS=choice)
    assert output.startswith("300.0")
    assert "reference (NumPy)" in output and reason in output
