import gc
import weakref
from xml.etree import ElementTree

import pytest

import minitorch_plus as torch
from minitorch_plus import nn
from minitorch_plus._compiler import program, recorder, region
from minitorch_plus._kernels.cpu import fused

F = nn.functional


def kernels(function, *args):
    found = torch.compiler.explain(function)(*args)
    torch.testing.assert_close(found.result, function(*args))
    return [f"{kernel.kind} {' '.join(kernel.ops)}" for kernel in found.kernels]


def rms_norm(x, weight):
    return x * torch.rsqrt(x.square().mean(-1, keepdim=True) + 1e-6) * weight


def test_a_norm_and_a_masked_softmax_are_one_kernel_each():
    x = torch.randn(2, 5, 19)
    assert kernels(rms_norm, x, torch.randn(19)) == ["fused Square Sum Add Rsqrt Mul Mul"]
    masked = kernels(lambda x, mask: (x / 3).masked_fill(mask, -1e9).softmax(-1), x, x[0] > 0)
    assert masked == ["fused Div MaskedFill Softmax"]


def test_a_normalized_embedding_needs_no_return_to_python():
    table, index = torch.randn(7, 19), torch.tensor([[3, 0], [6, 3]])

    def unit_rows():
        rows = F.embedding(index, table)
        return rows / rows.norm(dim=-1, keepdim=True)

    assert kernels(unit_rows) == ["tuned Embedding", "fused VectorNorm Div"]
    assert kernels(lambda: table.norm(1, -1)) == ["eager VectorNorm"]


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64, torch.bfloat16, torch.float16])
def test_a_fused_norm_has_eagers_range(dtype):
    info = torch.finfo(dtype)
    sizes = [0.0, 1.0, 300.0, info.max / 8, info.tiny, torch.inf, torch.nan]
    x = torch.tensor([[3 * size, -4 * size] for size in sizes], dtype=dtype)
    found = torch.compile(lambda: (x * 1).norm(dim=1))()
    torch.testing.assert_close(found, x.norm(dim=1), atol=0, rtol=info.eps, equal_nan=True)
    assert found[:2].tolist() == [0, 5]


def test_shifted_labels_are_checked_without_running_what_came_before():
    x, labels = torch.randn(2, 4, 5), torch.randint(5, (2, 5))
    found = kernels(lambda: F.cross_entropy((x * 2).flatten(0, 1), labels[:, 1:].reshape(-1)))
    assert found == ["eager Copy", "fused Mul", "eager CrossEntropy"]


def test_branches_that_take_turns_keep_their_own_operands():
    branches = [lambda x, y: y * 3, torch.mul, torch.sub, lambda x, y: y - x, lambda x, y: y * 5]
    f, x = torch.compile(lambda x, branch: branch(x, x + 1)), torch.full((2,), 6.0)
    assert [f(x, branch)[0].item() for branch in branches * 4] == [21, 42, -1, 1, 35] * 4


def test_an_epilogue_follows_its_product_with_no_return_to_python():
    x, w = torch.randn(9, 9), torch.randn(9, 9)
    found = torch.compiler.explain(lambda: F.linear(F.gelu(F.linear(x, w, w[0])) + x, w))()
    assert [(kernel.ops, kernel.stretch) for kernel in found.kernels] == [
        (["Linear"], 0), (["Gelu", "Add"], 0), (["Linear"], 0),
    ]  # fmt: skip


def test_a_convolutions_epilogue_is_one_kernel_in_the_layout_that_it_left():
    x, w = torch.randn(2, 8, 6, 6), torch.randn(16, 8, 3, 3)
    found = kernels(lambda: F.silu(F.conv2d(x, w) * w[:, :1, 0, :1] + 1))
    assert found == ["eager Convolution", "fused Mul Add Silu"]


def test_sums_over_the_pixels_of_each_image_join_what_makes_them():
    x = torch.randn(3, 40, 30, 20).permute(0, 3, 1, 2)
    found = kernels(lambda: (x * x).mean((2, 3), keepdim=True))
    assert found == ["fused Mul Sum", "tuned Sum"]


def test_work_that_no_one_needs_is_dropped():
    assert kernels(lambda x: [(x @ x).exp(), x + 1][1], torch.ones(3, 3)) == ["fused Add"]


def test_an_optimizer_written_in_ops_is_one_kernel():
    p, m, grad = torch.ones(5), torch.ones(5), torch.full((5,), 2.0)
    found = torch.compiler.explain(lambda: p.sub_(m.mul_(0.5).add_(grad), alpha=0.1))()
    assert len(found.kernels) == 1 and (p.tolist(), m.tolist()) == ([0.75] * 5, [2.5] * 5)


@pytest.mark.parametrize("in_place", [False, True])
def test_the_backward_pass_of_a_compiled_module_is_compiled(monkeypatch, in_place):
    model, runs = nn.Sequential(nn.Tanh(), nn.Sigmoid()), []
    compiled = model.compile() or model if in_place else torch.compile(model)
    y = compiled(x := torch.zeros(4, requires_grad=True))
    run = program.Program.run
    monkeypatch.setattr(program.Program, "run", lambda *a: runs.append(a[0].stages()[0]) or run(*a))
    y.backward(torch.ones(4))
    assert [len(found) for found in runs] == [1] and x.grad.tolist() == [0.25] * 4


def test_disabled_code_runs_eagerly():
    inner = torch.compiler.disable(lambda x: x * 2 * 3)
    assert kernels(lambda x: inner(x + 1) - 1, torch.ones(2)) == ["fused Add", "fused Sub"]
    assert torch.compile(inner, backend="eager") is torch.compile(disable=True)(inner) is inner


def test_a_new_size_compiles_nothing():
    def step(batch, length):
        x, weight = torch.randn(batch, length, 24, requires_grad=True), torch.ones(24)
        (rms_norm(x, weight.requires_grad_()).softmax(-1) * x).sum().backward()

    torch.compile(step)(2, 3)
    before = fused._loaded.cache_info().misses
    for size in [(3, 7), (24, 24), (5, 130)]:
        torch.compile(step)(*size)
    assert fused._loaded.cache_info().misses == before


def test_ever_new_shapes_and_numbers_leave_the_caches_bounded(monkeypatch):
    monkeypatch.setattr(recorder, "MOST_REMEMBERED", 200)
    torch.compiler.reset()
    compiled = torch.compile(lambda x, k: x * k + 1)
    for n in range(2, 150):
        assert compiled(torch.ones(n), float(n))[0] == n + 1
    (idle,) = region.idle
    assert len(idle._variants) + len(idle._root.following) < 100


def test_no_tensor_outlives_a_call():
    gc.disable()
    try:
        x = torch.ones(4, requires_grad=True)
        y = torch.compile(lambda x: (x * 2).exp()[1:])(x)
        held = [weakref.ref(thing) for thing in (x, y, x._data, y._data)]
        del x, y
        assert [thing() for thing in held] == [None] * 4
    finally:
        gc.enable()


def test_the_text_the_drawing_and_the_code():
    found = torch.compiler.explain(lambda x: ((x @ x) * 2).exp().cumsum(0))(torch.ones(4, 4))
    assert str(found).splitlines() == [
        "4 ops ran as 3 kernels, in 1 call of native code",
        "tuned   Matmul over [4, 4]: in0 -> tmp0",
        "fused   Mul, Exp over [4, 4]: tmp0 -> out0",
        "eager   Cumsum, since it has a kernel of its own",
    ]
    drawing = ElementTree.fromstring(found.svg())
    assert [text.text for text in drawing.iterfind("{*}text")] == str(found).splitlines()[1:]
    assert found.code().splitlines()[1:] == [
        "v0: float32 = tmp0[i]", "v1: float32 = numbers[0]", "v2: float32 = multiply(v0, v1)",
        "v3: float32 = round(v2)", "v4: float32 = exp(v3)", "out0[i] = v4",
    ]  # fmt: skip
    assert "fmul" in found.code("llvm") and "kernel:" in found.code("assembly")
