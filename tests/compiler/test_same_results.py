import copy
import itertools
import os

import database_samples as samples
import numpy as np
import pytest
import random_programs
from compiler import fusible_programs

import minitorch_plus as torch
from minitorch_plus import nn

F = nn.functional


@pytest.mark.parametrize("seed", range(12))
def test_random_programs_give_eagers_values_layouts_and_errors(seed):
    fusible_programs.check(seed)


def test_random_programs_are_still_pytorchs():
    for seed in range(12):
        torch.compile(random_programs.check)(seed)


def ours(value):
    """Of an argument, which may be a layer."""
    if not isinstance(value, samples.torch.nn.Module):
        return samples.ours(value)
    kind = getattr(nn, type(value).__name__)
    if attention := getattr(value, "self_attn", None):
        return kind(attention.embed_dim, attention.num_heads, 8, batch_first=attention.batch_first)
    return kind(value.normalized_shape) if kind is nn.LayerNorm else kind()


def results_and_gradients(layer, call):
    torch.manual_seed(1)
    args, kwargs = copy.deepcopy(call)
    results = samples.tensors_in(layer(*args, **kwargs))
    if tracked := [(y * torch.randn_like(y)).real.sum() for y in results if y.requires_grad]:
        sum(tracked).backward()
    return [*results, *[p.grad for p in layer.parameters() if p.grad is not None], *layer.buffers()]


@pytest.mark.parametrize("name", samples.LAYERS)
def test_a_layer_gives_eagers_results_and_gradients(name):
    """One sample of each; with EVERY_SAMPLE=1 in the environment, several, in both modes."""
    info = samples.LAYERS[name]
    cases = ((case, mode) for mode in (True, False) for case in samples.layer_calls(info, mode))
    for case, training in itertools.islice(cases, None if os.environ.get("EVERY_SAMPLE") else 1):
        (args, kwargs), call = samples.mapped(ours, case)
        layer = samples.resolve(torch, name)(*args, **kwargs).double().train(training)
        whole = torch.compile(results_and_gradients)(copy.deepcopy(layer), call)
        torch.testing.assert_close(whole, results_and_gradients(layer, call), equal_nan=True)


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16, torch.float32])
def test_each_op_is_rounded_as_it_is_eagerly(dtype):
    def chain(a, b):
        return a * b - a * b, (a * b + 0.1) * b == 0.1 * b, (a + 300) * 300 / 7

    a, b = torch.randn(2, 9, 37).to(dtype)
    for ours, eager in zip(torch.compile(chain)(a, b), chain(a, b), strict=True):
        assert torch.equal(ours, eager)


def test_numbers_that_change_or_only_look_equal_are_followed():
    compiled = torch.compile(lambda x, k: (1 / (x * k), torch.add(x, x, alpha=k), x.long() + k))
    for k in (2.0, 0.0, -0.0, 2, 3.5, float("inf"), 0, 2.0, -0.0):
        x = torch.tensor([1.0, -3.0])
        for ours, eager in zip(compiled(x, k), compiled.__wrapped__(x, k), strict=True):
            assert ours.dtype == eager.dtype and torch.equal(ours, eager)


def test_special_values_pass_through_rows():
    x = torch.tensor([[1.0, np.nan, 2], [-np.inf] * 3, [1e30, -1e30, 0], [np.inf, 1, 1]])

    def rows(x):
        return x.softmax(-1), x.amax(-1), x.amin(-1), x.mean(-1), x.sum(0), x.log_softmax(-1)

    torch.testing.assert_close(torch.compile(rows)(x), rows(x), equal_nan=True)


def test_long_sums_keep_as_many_digits_as_eagerly():
    def errors(x):
        return [
            abs(total[0].item() - 6000) for total in ((x * 1).sum(1), (x.T.contiguous() * 1).sum(0))
        ]

    x = torch.full((3, 60_000), 0.1)
    assert max(torch.compile(errors)(x)) <= min(max(errors(x)), 0.004)


@pytest.mark.parametrize("shape", [(2, 64, 512), (3, 300, 100), (5, 7, 4000)])
def test_sums_of_few_rows_and_of_many_may_share_an_operand(shape):
    def sums(x):
        y = x * 2
        return y.sum(0), y.sum((0, 1))

    x = torch.randint(-9, 9, shape).float()
    assert all(map(torch.equal, torch.compile(sums)(x), sums(x)))


@pytest.mark.parametrize("keeps_elements", [False, True])
def test_work_for_each_row_is_done_once_though_its_sum_is_overwritten(keeps_elements):
    def f(x, counts):
        y = x * 2
        counts += y.sum(-1).zero_() + 1
        return y if keeps_elements else None

    torch.compile(f)(torch.ones(3, 50_000), counts := torch.zeros(3))
    assert counts.tolist() == [1, 1, 1]


class Block(nn.Module):
    def __init__(self, width=16, heads=2):
        super().__init__()
        self.heads, self.norm = heads, nn.LayerNorm(width)
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.register_buffer("mask", torch.ones(8, 8).tril())

    def forward(self, x):
        batch, length, width = x.shape
        parts = self.qkv(self.norm(x)).split(width, 2)
        q, k, v = (part.view(batch, length, self.heads, -1).transpose(1, 2) for part in parts)
        scores = (q @ k.mT * 0.35).masked_fill(self.mask[:length, :length] == 0, -np.inf)
        mixed = F.dropout(scores.softmax(-1), 0.1) @ v
        return x + F.gelu(self.out(mixed.transpose(1, 2).contiguous().view(x.shape)))


def test_a_small_gpt_trains_to_the_same_losses():
    def train(wrap):
        torch.manual_seed(0)
        model = wrap(nn.Sequential(nn.Embedding(11, 16), Block(), Block(), nn.Linear(16, 11)))
        optimizer, losses = torch.optim.AdamW(model.parameters(), 0.01), []
        for length in (8, 8, 5, 8):
            tokens = torch.randint(11, (3, length + 1))
            loss = F.cross_entropy(model(tokens[:, :-1]).flatten(0, 1), tokens[:, 1:].flatten())
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            wrap(optimizer.step)()
            optimizer.zero_grad()
            losses.append(loss.item())
        return losses

    assert train(torch.compile) == pytest.approx(train(lambda x: x), rel=1e-5)


def test_second_derivatives_transforms_and_checkpoints_work_inside():
    def program(x):
        (slope,) = torch.autograd.grad((x * x * x).sum(), x, create_graph=True)
        again = torch.utils.checkpoint.checkpoint(
            lambda v: (v * 2).exp(), x * 1, use_reentrant=False
        )
        (slope.sum() + again.sum()).backward()
        y = x.detach() * 2
        mapped = torch.func.vmap(torch.func.grad(lambda v: v * v + y.sum()))(y + 1)
        return x.grad, mapped, torch.func.jvp(torch.square, (y + 0,), (y * 1,))[1]

    grad, mapped, tangent = torch.compile(program)(torch.tensor([0.0, 1.0], requires_grad=True))
    assert grad.tolist() == pytest.approx([2, 6 + 2 * np.e**2])
    assert (mapped.tolist(), tangent.tolist()) == ([2, 6], [0, 8])
