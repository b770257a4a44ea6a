"""How much work the host queues, and that it does not wait."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import minitorch_plus as torch
from minitorch_plus import nn
from minitorch_plus._kernels.cuda.convolution import im2col
from minitorch_plus._kernels.cuda.hardware import hardware_of
from minitorch_plus.nn import functional as F

MOST_CALLS = {"resnet18_fp32": 700, "resnet18_fp16": 700, "gpt2_fp32": 900, "gpt2_bf16": 900}


def test_full_size_steps_keep_to_their_calls_and_wait_only_in_item(mock, tmp_path):
    script, file = Path(__file__).parents[2] / "benchmarks/gpu_calls.py", tmp_path / "calls.json"
    subprocess.run([sys.executable, script, *MOST_CALLS, "--json", file], check=True)
    found = json.loads(file.read_text())
    for name, most in MOST_CALLS.items():
        assert 0 < found[name]["calls"] <= most, name
        assert found[name]["other waits"] == found[name]["bytes to device"] == 0, name


def empty(*shape, dtype=torch.float32):
    return torch.empty(shape, dtype=dtype, device="cuda")


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16])
def test_products_take_their_operands_as_they_lie(only_counting, tally, dtype):
    x, weight = empty(1, 1, 768, dtype=dtype), empty(50304, 768, dtype=dtype)
    stack, heads = empty(6, 32, 48, dtype=dtype), empty(2, 32, 4, 16, dtype=dtype).transpose(1, 2)
    tally.clear()
    F.linear(x, weight), stack.mT @ stack, stack[:, :, :8] @ weight[:8], heads @ heads.mT
    assert [product.count for product in tally.products] == [1, 6, 1, 4, 4]
    assert {f"torch.{product.dtype}" for product in tally.products} == {str(dtype)}
    assert tally.calls == 5


@pytest.mark.parametrize("convolutions", [False, True])
@pytest.mark.parametrize("products", [False, True])
def test_tf32_follows_its_switches(only_counting, tally, monkeypatch, convolutions, products):
    monkeypatch.setattr(torch.backends.cudnn, "allow_tf32", convolutions)
    monkeypatch.setattr(torch.backends.cuda.matmul, "allow_tf32", products)
    x = empty(4, 4, 4, 4)
    F.conv2d(x, x), x @ x, F.linear(x, x[0, 0])
    assert [product.tf32 for product in tally.products] == [convolutions, products, products]


@pytest.mark.parametrize(("groups", "most"), [(1, 12), (64, 8)])
def test_a_large_convolution_takes_few_calls(only_counting, tally, monkeypatch, groups, most):
    monkeypatch.setattr(im2col, "hardware_of", lambda x: hardware_of(x)._replace(memory_bytes=80e9))
    x = empty(128, 56, 56, 64, dtype=torch.bfloat16).permute(0, 3, 1, 2).requires_grad_()
    weight = empty(64, 64 // groups, 3, 3, dtype=torch.bfloat16).requires_grad_()
    tally.clear()
    y = F.conv2d(x, weight, padding=1, groups=groups)
    torch.autograd.grad(y, (x, weight), y)
    assert tally.calls <= most and not tally.transfers
    assert all(product.dtype == "bfloat16" for product in tally.products)


def test_attention_stores_no_scores(only_counting, tally):
    q = empty(1, 2, 16384, 64, dtype=torch.bfloat16).requires_grad_()
    torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.memory_allocated()
    out = F.scaled_dot_product_attention(q, q, q, is_causal=True)
    torch.autograd.grad(out, q, out)
    assert torch.cuda.max_memory_allocated() - before < 8 * q.nbytes
    assert not tally.products


def test_clipping_and_unscaling_share_their_launches(only_counting, tally):
    params = [empty(100).requires_grad_() for _ in range(200)]
    for param in params:
        param.grad = empty(100)
    tally.clear()
    torch.amp.GradScaler().unscale_(torch.optim.SGD(params))
    nn.utils.clip_grad_norm_(params, 1.0)
    nn.utils.clip_grad_value_(params, 1.0)
    assert tally.calls <= 30 and not tally.waits
