"""Seeded random programs of the ops that the compiler puts off, run compiled and eagerly.

No value is looked at until the end, so stretches are long, and full of views and writes.
``python tests/compiler/fusible_programs.py FIRST COUNT [rows]`` tries further seeds.
"""

import random
import sys
import warnings

import numpy as np

import minitorch_plus as torch
from minitorch_plus._compiler import chain

SHAPES = [(3, 5), (4, 4), (2, 3, 17), (40, 33), (2, 8, 5, 6), (7,), (), (1, 9), (6, 1), (90, 400)]
TALL_SHAPES = [(70, 6), (64, 16), (5, 14, 9), (70, 3, 4), (67,), (2, 64, 130), (129, 33)]
STEPS = 14


def step(rng, shape):
    """Source code: ``x`` has that shape, and ``y`` is another tensor that may broadcast with it."""
    dim = rng.randrange(len(shape)) if shape else 0
    colons, keep = ":, " * dim, rng.random() < 0.7
    return rng.choice(rng.choice([
        ["x + y", "x * y", "x - 0.5 * y", "torch.maximum(x, y)", "torch.where(x > 0.1, y, x)"],
        ["x.tanh()", "F.silu(x)", "x.relu()", "x * 0.75", "1 - x", "x / 3", "x.clone()",
         "x.square().add(1).sqrt()", "x.double().to(x.dtype)", "x * w(*x.shape[-1:])",
         "torch.ones_like(x) * 2", "x.masked_fill(y > 0, -2)", "x.detach()",
         "(x > 0.2).long().mul(3).to(x.dtype)"],
        [f"x.sum({dim}, {keep})", f"x.mean(-1, {keep})", "x.sum()", f"x.sum(({dim}, 0))",
         "x.softmax(-1)",
         "F.layer_norm(x, x.shape[-1:], w(*x.shape[-1:])) if x.numel() > 99 else x",
         "x.log_softmax(-1)", "x - x.mean(-1, True)", "x - x.detach().amax(-1, True)",
         "x * (x.square().mean(-1, True) + 1).rsqrt()", "x.sum(tuple(range(x.ndim - 1)) or 0)"],
        [f"x.transpose({dim}, -1)", f"x[{colons}::2]", f"x[{colons}1:]", f"x[{colons}-1]",
         f"x.unsqueeze({dim})", "x.reshape(-1)", "x.expand(2, *x.shape)", "x.contiguous()",
         "x.chunk(2, -1)[0]", "torch.cat([-x, x], -1)"],
        ["x.mul_(0.5)", "x.add_(y)", "x.relu_()", f"x[{colons}::2].zero_()", "x.copy_(y)",
         f"x[{colons}0].add_(x[{colons}-1])", f"x[{colons}-1].fill_(2)", "x.data.mul_(1).add_(0)"],
        ["F.linear(x, w(5, x.shape[-1]), w(5))", "x @ w(x.shape[-1], 3)", "x @ x.mT / 9",
         "x.cumsum(-1)", "F.conv2d(x, w(8, x.shape[1], 3, 3), padding=1)", "F.dropout(x, 0.25)"],
    ]))  # fmt: skip


def step_on_rows(rng, shape):
    """The same, with more of the ops that form chains, and of what must break one."""
    if not shape or rng.random() < 0.3:
        return step(rng, shape)
    n, dim = shape[0], rng.choice([0, 0, 0, len(shape) - 1])
    count = rng.choice([n, n, 3, 7])
    return rng.choice(rng.choice([
        ["F.linear(x, w(x.shape[-1], x.shape[-1]), w(x.shape[-1]))", "x @ w(x.shape[-1], 5)",
         "x @ w(x.shape[-1], 1)", "x.mT @ y / 9", "x @ w(x.shape[-1], x.shape[-1])"],
        ["x * y", "x + y", "x.tanh()", "x.mul_(0.5)", "x.add_(y)", "x - x.mean(0)", "x.sum(0)",
         "x - x.mean(-1, True)", "x.sum(tuple(range(x.ndim - 1)) or 0)", "x[1:] + x[:-1]",
         "x * x[0]", "x[..., :2].mul_(2)", "torch.cat([x, y], -1)", "x[1:].add_(y[:-1])"],
        [f"x.index_select({dim}, i(x.shape[{dim}], x.shape[{dim}]))", f"x[i({n}, {n}) - 2]",
         f"x[i({n}, 2, {n})]", f"x.gather({dim}, i(x.shape[{dim}], *x.shape))",
         f"x[i({n}, {n}).mul(1).int()]", f"x.index_select(0, i({n}, {n}) + 1)",
         f"x.gather(0, i({n}, {n}, *[1] * (x.ndim - 1)).expand(x.shape))"],
        [f"x.new_zeros({count}, *x.shape[1:]).index_add(0, i({count}, {n}), x)",
         f"y.index_add_({dim}, i(y.shape[{dim}], x.shape[{dim}]), x)",
         f"w({count}, *x.shape[1:]).scatter_add(0, i({count}, *x.shape), x)",
         f"y.scatter_add_({dim}, i(y.shape[{dim}], *x.shape), x)",
         f"y.index_put_((i(len(y), {n}) - 1,), x, True)",
         f"x.index_put((i({n}, {n}),), w(), True)"],
    ]))  # fmt: skip


def integers(limit, *shape):
    return torch.randint(limit, shape)


def run(seed, values, program, on_rows=False):
    """The values of the tensors that are kept, and of the gradients. It adds to the program."""
    rng = random.Random(seed)
    torch.manual_seed(seed + values)
    kind, tracks = rng.choice([torch.float64, torch.float64, torch.float32]), rng.random() < 0.6
    leaves = []

    def w(*shape):
        leaves.append(torch.randn(shape, dtype=kind).div_(2).requires_grad_(tracks))
        return leaves[-1]

    shape = rng.choice(TALL_SHAPES if on_rows else SHAPES)
    tensors = [w(*shape).clone(), torch.randn(shape, dtype=kind)]
    for _ in range(STEPS):
        i = len(tensors) - 1 if rng.random() < 0.7 else rng.randrange(len(tensors))
        j = rng.randrange(len(tensors))
        source = (step_on_rows if on_rows else step)(rng, tensors[i].shape)
        names = {"torch": torch, "F": torch.nn.functional, "w": w, "i": integers}
        names |= {"x": tensors[i], "y": tensors[j]}
        try:
            made = eval(source, names)
        except (RuntimeError, IndexError, ValueError, TypeError) as error:
            program.append(f"{source} with x = t{i}, y = t{j}: {error}")
            continue
        program.append(f"{source} with x = t{i}, y = t{j}")
        if 0 < made.numel() < 50_000 and made.ndim < 6:
            tensors.append(made)
        if rng.random() < 0.5 and len(tensors) > 2:  # what no one holds need never be stored
            del tensors[rng.randrange(len(tensors) - 1)]
        del made, names
    if tensors[-1].requires_grad:
        try:
            tensors[-1].backward(torch.randn_like(tensors[-1]))
        except RuntimeError as error:
            program.append(str(error))
    return [*tensors, *[leaf.grad for leaf in leaves if leaf.grad is not None], torch.rand(1)]


def check(seed, on_rows=False):
    """Thrice compiled: while its programs are made, from the cache, and with backward replayed."""
    for values in range(3):
        expected = run(seed, values, program := [f"{seed=}"], on_rows)
        found = torch.compile(run)(seed, values, same := [f"{seed=}"], on_rows)
        assert same == program
        largest = max(x.detach().abs().max().item() for x in expected)
        for number, (ours, eager) in enumerate(zip(found, expected, strict=True)):
            facts = [(x.shape, x.stride(), x.dtype, x.requires_grad) for x in (ours, eager)]
            assert facts[0] == facts[1], (number, program)
            room = 100 * torch.finfo(expected[0].dtype).eps * largest
            ours, eager = (x.detach().numpy() for x in (ours, eager))
            assert np.allclose(ours, eager, 0, room, True), (
                number,
                abs(ours - eager).max(),
                program,
            )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if "rows" in sys.argv:
        chain.BAND, chain.FEWEST_ROWS = 1, 8
    for seed in range(int(sys.argv[1]), int(sys.argv[1]) + int(sys.argv[2])):
        try:
            check(seed, on_rows="rows" in sys.argv)
        except AssertionError as error:
            print(error)
