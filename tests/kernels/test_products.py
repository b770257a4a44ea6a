"""Products and attention in every dtype of floats, against float64."""

import llvmlite.binding as llvm
import numpy as np
import pytest

import minitorch_plus as mt
from minitorch_plus._kernels.cpu import attention, gemm, gemv, matmul, pairs
from minitorch_plus._kernels.cpu.runtime import compiler, host
from minitorch_plus._kernels.reference import attention as reference

BFLOAT16, FLOAT16, FLOAT64 = (x._numpy for x in (mt.bfloat16, mt.float16, mt.float64))
# Compiling is slow, so each vector width takes one dtype.
DTYPES = {4: FLOAT64, 8: BFLOAT16, 16: FLOAT16}


def draw(rng, kind, *shape, transposed=False):
    """Small integers, whose sums float32 holds exactly, at an odd address."""
    memory = np.zeros(np.prod(shape) * kind.itemsize + 1, np.uint8)[1:].view(kind)
    memory[:] = rng.integers(-8, 9, memory.size)
    if transposed:
        return memory.reshape(*shape[:-2], shape[-1], shape[-2]).swapaxes(-1, -2)
    return memory.reshape(shape)


def check_products(kind, shapes):
    rng = np.random.default_rng(0)
    for batch, m, k, n in shapes:
        for flips in range(4):
            a = draw(rng, kind, *batch, m, k, transposed=flips & 1)
            b = draw(rng, kind, *batch, k, n, transposed=flips & 2)
            a[..., -1, 0] = np.nan if m > 1 else 1
            bias = draw(rng, kind, n) if flips % 3 else None
            exact = a.astype(FLOAT64) @ b.astype(FLOAT64)
            exact += 0 if bias is None else bias.astype(FLOAT64)
            found = matmul.matmul(a, b, bias)
            assert found.dtype == kind
            np.testing.assert_array_equal(found.astype(FLOAT64), exact.astype(kind).astype(FLOAT64))


@pytest.fixture(autouse=True)
def small_products_too(monkeypatch):
    monkeypatch.setattr(matmul, "SMALL", 0)


def test_products_are_rounded_once(launches):
    few = [((), 1, 8301, 37), ((3,), 1, 5, 131), ((), 4, 259, 277), ((), 7, 281, 263)]
    check_products(DTYPES[host.vector_width()], [*few, ((), 101, 531, 275), ((2,), 49, 3, 5)])


@pytest.mark.parametrize("threads", [2, 3, 8, 64])
def test_threads_share_a_tall_product_by_rows_and_a_flat_one_by_columns(threads):
    def blocks(m, n):
        return gemm._blocks(1, m, n, 64, True, threads, gemm.panel_width(), gemm.COLUMNS)

    assert blocks(768 * threads, 512) == (768, 256, 64)
    assert blocks(48, 256 * threads) == (48, 256, 64)


@pytest.mark.parametrize("threads", [2, 3])
def test_tall_products_are_exact(set_threads, threads):
    set_threads(threads)
    check_products(np.dtype("f4"), [((), 1601, 9, 385), ((), 780, 3500, 260), ((3,), 777, 5, 300)])


@pytest.mark.parametrize("launches", [16], indirect=True)
def test_bfloat16_in_pairs(launches, monkeypatch):
    monkeypatch.setattr(pairs, "are_quicker", lambda: True)
    check_products(BFLOAT16, [((), 101, 1062, 275), ((2,), 49, 2, 5), ((), 7, 4810, 131)])
    paired = {kernel for kernel, constants, _ in launches if ("pairs", True) in constants}
    assert paired == {gemm._gemm, gemv.few_rows}


def test_a_pair_is_one_instruction_where_there_is_one(monkeypatch):
    features = "+avx512f,+avx512vl,+avx512bw,+avx512bf16,+sse4a"
    monkeypatch.setattr(host, "cpu", lambda: ("znver4", features))
    monkeypatch.setattr(host, "vector_width", lambda: 16)
    assert pairs.are_quicker()
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    module = compiler.new_module("x86_64-unknown-linux-gnu")
    with compiler.lock:
        gemm._gemm.record(module, {"pairs": True}, [BFLOAT16] * 4)
    machine = llvm.Target.from_triple(module.triple).create_target_machine("znver4", features)
    assembly = machine.emit_assembly(compiler.optimise(module, machine))
    assert "vdpbf16ps" in assembly
    assert "vfmadd" not in assembly


def test_attention_with_grouped_heads(launches):
    kind = FLOAT16 if host.vector_width() == 4 else BFLOAT16
    rng = np.random.default_rng(0)
    for length, causal in [(1, False), (3, True), (13, False), (801, True)]:
        batch = 3 if length < 10 else 1  # whose groups the three threads share evenly, or don't
        q = draw(rng, kind, batch, length, 6, 21).swapaxes(1, 2)
        k, v = draw(rng, kind, batch, 2, 300, 21)[:, :, :277], draw(rng, kind, batch, 2, 277, 70)
        mask = rng.random((1, 6, length, 277)) < 0.7
        mask[:, 1, 0] = False
        settings = mask, None, 1.0, 0.02, causal
        out, logsumexp = attention.attention(q, k, v, *settings)
        with np.errstate(divide="ignore"):
            wanted = reference.attention.__wrapped__(
                *(x.astype(FLOAT64) for x in (q, k, v)), *settings
            )
        half_step = 2.0 ** (-11 if kind == FLOAT16 else -8)
        np.testing.assert_allclose(out.astype(FLOAT64), wanted[0], rtol=half_step, atol=2e-5)
        np.testing.assert_allclose(logsumexp, wanted[1], rtol=1e-5, atol=1e-5)
        grad, unused = draw(rng, kind, *out.shape), np.zeros_like(logsumexp)
        arrays = grad, unused, q, k, v, out, logsumexp
        grads = attention.attention_gradients(*arrays, *settings)
        wide = [x.astype(FLOAT64) for x in arrays]
        for found, exact in zip(
            grads, reference.attention_gradients.__wrapped__(*wide, *settings), strict=True
        ):
            noise = 1e-5 * abs(exact).max()
            np.testing.assert_allclose(found.astype(FLOAT64), exact, rtol=half_step, atol=noise)
