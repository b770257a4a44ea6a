"""The integer product is exact, in every form that it takes."""

import llvmlite.binding as llvm
import numpy as np
import pytest

import minitorch_plus as mt
from minitorch_plus._dispatch.bind import forget_plans
from minitorch_plus._kernels.cpu import integer_linear as tuned
from minitorch_plus._kernels.cpu.runtime import compiler, host
from minitorch_plus._kernels.reference.integer_linear import integer_linear
from minitorch_plus._ops.quantized.integer_linear import pack


def operands(rng, n, k, levels=None):
    levels = rng.integers(-128, 128, (n, k)) if levels is None else np.full((n, k), levels)
    zeros = mt.tensor(rng.integers(-128, 128, n))
    scales = mt.tensor(2.0 ** rng.integers(-9, 0, n))
    real = ((mt.tensor(levels) - zeros[:, None]) * scales[:, None]).float()
    return [
        part.numpy() for part in pack(mt.quantize_per_channel(real, scales, zeros, 0, mt.qint8))
    ]


def check(x, weight, bias=None):
    expected = integer_linear.__wrapped__(x, *weight, bias)
    room = 0 if bias is None else 2e-7 * np.abs(expected).max()  # for a fused multiply-add
    np.testing.assert_allclose(tuned.integer_linear(x, *weight, bias), expected, 0, room)
    return expected


def test_the_twin_gives_the_sums_of_the_reference(launches):
    rng = np.random.default_rng(0)
    for m, n, k in (1, 1, 1), (1, 333, 577), (2, 32, 64), (5, 33, 7), (53, 70, 35), (700, 3, 50):
        weight = operands(rng, n, k)
        x = rng.integers(-900, 2000, (m, k + 1)).astype(np.float32)[:, 1:]
        for size in 1, 2.0**-20, 2.0**80, 2.0**-145, 0:
            check(x * np.float32(size), weight)
        unaligned = np.zeros(4 * x.size + 1, np.uint8)[1:].view(np.float32).reshape(1, m, k)
        unaligned[...] = x
        check(unaligned, weight, rng.normal(size=n).astype(np.float32))
        for fault in np.nan, np.inf, -np.inf:
            x[-1, k // 2] = fault
            with np.errstate(invalid="ignore"):
                assert np.isnan(check(x, weight)).all()


@pytest.mark.parametrize("level", [-128, 127])
def test_the_largest_levels_do_not_saturate(level):
    x = np.full((2, tuned.MOST_INPUTS), 63.5, np.float32)
    x[0, 0] = -63.5  # the zero point rounds up to 64, and the rest to 128
    weight = operands(np.random.default_rng(1), 2, x.shape[1], level)
    exact = 64.0 * x.shape[1] * (level - weight[1][0]) * weight[2]
    assert check(x, weight)[1].tolist() == exact.tolist()


def test_the_portable_form_is_exact(monkeypatch):
    monkeypatch.setattr(host, "cpu", lambda: ("", ""))
    monkeypatch.setattr(host, "vector_width", lambda: 4)
    monkeypatch.setattr(tuned._multiply, "compiled", {})
    rng = np.random.default_rng(2)
    x = rng.choice(np.float32([-63.5, 63.5, 3, -20]), (5, 37))
    for levels in None, -128:
        check(x, operands(rng, 40, 37, levels))


@pytest.mark.parametrize(
    ("triple", "features", "width", "instruction"),
    [
        ("x86_64-unknown-linux-gnu", "+avx512f,+avx512bw,+avx512vl,+avx512vnni", 16, "vpdpbusd"),
        ("x86_64-unknown-linux-gnu", "+avx512f,+avx512bw", 16, "vpmaddubsw"),
        ("x86_64-unknown-linux-gnu", "+avx2,+avxvnni", 8, "vpdpbusd"),
        ("aarch64-unknown-linux-gnu", "+neon,+dotprod", 4, "sdot"),
    ],
)
def test_other_processors_get_their_dot_product(monkeypatch, triple, features, width, instruction):
    monkeypatch.setattr(host, "cpu", lambda: ("", features))
    monkeypatch.setattr(host, "vector_width", lambda: width)
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    module = compiler.new_module(triple)
    with compiler.lock:
        tuned._multiply.record(module, {})
    machine = llvm.Target.from_triple(triple).create_target_machine(features=features)
    assert instruction in machine.emit_assembly(compiler.optimise(module, machine))


@pytest.mark.parametrize("rows", [1, 70])
def test_a_layer_that_is_called_again_follows_its_new_input(rows):
    model = mt.ao.quantization.quantize_dynamic(mt.nn.Sequential(mt.nn.Linear(300, 40)))
    inputs = [mt.randn(rows, 300) * scale for scale in (1, 9, 0.1, 3, 50)]
    repeated = [model(x) for x in inputs]
    for x, found in zip(inputs, repeated, strict=True):
        forget_plans()
        assert mt.equal(found, model(x))
