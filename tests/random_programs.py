"""Seeded random programs, run a step at a time on us, on PyTorch, and on PyTorch in float64.

After each step PyTorch's tensors are given our values, so rounding can't send the runs down
different sides of a kink. ``python tests/random_programs.py FIRST COUNT`` tries further seeds.
"""

import itertools
import math
import random
import sys
import warnings

import numpy as np
import torch

import minitorch_plus
from minitorch_plus._dispatch import memory

RUNS = [(minitorch_plus, "float32"), (torch, "float32"), (torch, "float64")]
SHAPES = [
    (2, 3, 9, 9), (1, 3, 12, 10), (4, 32, 16, 16), (3, 16, 20, 13), (2, 1, 40, 33), (5, 20, 1, 1),
    (2, 4, 5, 6, 7), (3, 18, 300), (70, 300), (9, 9, 3),
]  # fmt: skip
SCALES = [1, 1, 1, 1, 30, 1e-20, 1e-39, 1e9, 1e17]
STEPS, MOST_ELEMENTS = 9, 200_000


def constant(lib, like, seed, *shape):
    values = np.random.default_rng(seed).standard_normal(shape, np.float32)
    return lib.from_numpy(values).to(like.dtype)


def learned(lib, like, leaves, seed, *shape):
    leaves.append(constant(lib, like, seed, *shape).requires_grad_())
    return leaves[-1]


def view_step(rng, shape):
    """Source code, in which ``x`` is a tensor of that shape."""
    ndim, dim = len(shape), rng.randrange(len(shape))
    colons, last = ":, " * dim, (0, *range(2, ndim), 1)[:ndim]
    return rng.choice([
        f"x.permute{tuple(rng.sample(range(ndim), ndim))}",
        f"x.transpose({dim}, {rng.randrange(ndim)})",
        f"x.movedim(-1, {min(1, ndim - 1)})", "x.movedim(-1, 0)[None]", f"x.permute{last}",
        f"x[{colons}:1]", f"x[{colons}::2]", f"x[{colons}{shape[dim] // 2}:]", f"x[{colons}-1]",
        f"x[{colons}None]", f"x.unsqueeze({dim})", f"x.squeeze({dim})", f"x.flatten({dim})",
        f"x.unsqueeze({dim}).expand(*x.shape[:{dim}], 2, *x.shape[{dim}:])",
        "x.view(len(x), -1)", "x.view(-1)", "x.view(x.shape)", "x.view(-1, x.shape[-1])",
        "x.reshape(len(x), -1, 1, x.shape[-1])", "x.contiguous()",
        "x.contiguous(memory_format=lib.channels_last)",
    ])  # fmt: skip


def write_step(rng, shape):
    colons = ":, " * rng.randrange(len(shape))
    return rng.choice([
        "x.mul_(0.5)", "x.relu_()", "x.add_(c(*x.shape))", "x.clamp_(max=0.5)",
        f"x[{colons}::2].zero_()", f"x[{colons}:1].mul_(w(1))", f"x[{colons}-1].fill_(-1e9)",
        "x.masked_fill_(c(*x.shape) > 1, 0)", "x.copy_(w(x.shape[-1]))",
    ])  # fmt: skip


def layer_step(rng, shape):
    ndim, dim, features = len(shape), rng.randrange(len(shape)), shape[-1]
    anywhere = [
        "F.relu(x)", "F.gelu(x)", "x.tanh()", "x * w(x.shape[-1])", "c(*x.shape) + x", "x.clone()",
        f"x.softmax({dim})", f"x.log_softmax({dim})", f"x.mean({dim}, True)", f"x.sum({dim})",
        f"x.amax({dim}, True)", f"x.cumsum({dim})", f"x.flip({dim})", f"lib.cat([x, x], {dim})",
        "lib.where(x > 0, x, 0.0)", "F.pad(x, (1, 2))", f"F.linear(x, w(24, {features}), w(24))",
        "(y := x.clone(), y.register_hook(lambda g: g.clamp(min=-1) * 2))[0]", "x / 255",
        "x.double().to(x.dtype)", "lib.zeros_like(x).add_(x)",
    ]  # fmt: skip
    if features > 8:
        anywhere += [f"F.layer_norm(x, ({features},), w({features}))", "x.std(-1)"]
    if ndim not in (3, 4, 5):
        return rng.choice(anywhere)
    channels, d, filters = shape[1], f"{ndim - 2}d", rng.choice([1, 8, 32])
    taps = ", 3" * (ndim - 2)
    on_images = [
        *[f"F.conv{d}(x, w({filters}, {channels}{taps}), w({filters}), padding=1)"] * 4,
        f"F.conv{d}(x, w(32, {channels}{taps}) * (c(1, 1{taps}) > 0), padding=1)",
        f"F.conv{d}(x, w({filters}, {channels}{', 1' * (ndim - 2)}))",
        f"F.conv{d}(x, w({channels}, 1{taps}), None, {rng.choice([1, 2])}, 1, groups={channels})",
        f"F.conv_transpose{d}(x, w({channels}, {filters}{taps}))",
        f"F.max_pool{d}(x, 3, 2, 1)", f"F.avg_pool{d}(x, 1)", f"F.adaptive_avg_pool{d}(x, 1)",
        f"F.adaptive_avg_pool{d}(x, 3)", f"F.adaptive_max_pool{d}(x, 2)",
        "F.interpolate(x, scale_factor=2)",
        f"F.batch_norm(x, c({channels}), c({channels}).abs(), w({channels}), w({channels}))",
    ]  # fmt: skip
    if math.prod(shape[2:]) > 8:
        on_images += [
            f"F.batch_norm(x, None, None, w({channels}), w({channels}), True)",
            f"F.group_norm(x, 1, w({channels}))", "F.instance_norm(x)",
        ]  # fmt: skip
    return rng.choice(rng.choice([anywhere, on_images]))


def attempt(source, lib, x, leaves, seed):
    """The step's result, or None if it is refused."""
    names = {
        "lib": lib, "F": lib.nn.functional, "x": x,
        "c": lambda *shape: constant(lib, x, [seed, 0], *shape),
        "w": lambda *shape: learned(lib, x, leaves, [seed, len(leaves)], *shape),
    }  # fmt: skip
    try:
        return eval(source, names)
    except (RuntimeError, IndexError):
        return None


def read(tensor):
    """The values, without ending a hidden layout."""
    theirs = isinstance(tensor, torch.Tensor)
    return np.array(tensor.detach().numpy() if theirs else memory.read(tensor), float)


def compare(what, tensors, floor=0.0):
    """Ours may be off by a few times what PyTorch's is. False if that is no guide."""
    ours, theirs, exact = map(read, tensors)
    assert ours.shape == theirs.shape, what
    if not (np.isfinite(theirs).all() and abs(exact).max() < 1e30):
        return False
    room = 20 * abs(theirs - exact).max() + 1e-4 * max(abs(exact).max(), floor) + 1e-42
    assert abs(ours - exact).max() <= room, (what, abs(ours - exact).max(), room)
    return True


def viewable(tensor):
    """Which neighbouring dimensions ``view`` can join."""
    pairs = zip(tensor.shape, tensor.stride(), strict=True)
    long = [(size, stride) for size, stride in pairs if size > 1]
    return tuple(slow[1] == fast[0] * fast[1] for slow, fast in itertools.pairwise(long))


def check(seed):
    """Runs one program. A failure quotes it."""
    rng = random.Random(seed)
    shape, scale = rng.choice(SHAPES), rng.choice(SCALES)
    start = np.random.default_rng(seed).standard_normal(shape) * scale
    start = (start * (start > 0) if rng.random() < 0.3 else start).astype(np.float32)
    leaves = [
        [lib.tensor(start, dtype=getattr(lib, kind), requires_grad=True)] for lib, kind in RUNS
    ]
    tensors, program = [[own[0].clone() for own in leaves]], [f"{seed=} {shape=} {scale=}"]
    differentiable = True
    for step in range(STEPS):
        index = len(tensors) - 1 if rng.random() < 0.8 else rng.randrange(len(tensors))
        kind = rng.choice([view_step, view_step, write_step, layer_step, layer_step])
        if kind is write_step and 0 in tensors[index][1].stride():
            continue
        source = kind(rng, tuple(tensors[index][0].shape))
        program.append(f"t{len(tensors)} = {source} with x = t{index}")
        runs = zip(RUNS, tensors[index], leaves, strict=True)
        results = [attempt(source, lib, x, own, step) for (lib, _), x, own in runs]
        assert (results[0] is None) == (results[1] is None), program
        if any(y is None for y in results):
            continue
        x = tensors[index][1]
        cancels = "sum" in source or "mean" in source
        if not compare(program, results, abs(read(x)).max() * cancels):
            return
        if results[1].is_contiguous() or not (1 in x.shape or 0 in x.stride()):
            assert viewable(results[0]) == viewable(results[1]), (program, results[1].stride())
        if len({viewable(y) for y in results}) > 1:
            return  # the kernels that PyTorch picks for a dtype or for sizes of 1 decide this
        if "_norm" in source and 1 in x.shape and not x.is_contiguous():
            differentiable = False  # PyTorch's gradient changes with the strides of size 1
        if not any(0 in y.stride() for y in results):
            for theirs in results[1:]:
                theirs.data.copy_(torch.from_numpy(read(results[0])))
        if 0 < results[0].ndim < 6 and results[0].numel() < MOST_ELEMENTS:
            tensors.append(results)
    for index, earlier in enumerate(tensors):
        compare((program, f"t{index} at the end"), earlier)
    if differentiable:
        check_gradients(program, tensors[-1], leaves)


def check_gradients(program, outputs, leaves):
    found = []
    for (lib, _), y, own in zip(RUNS, outputs, leaves, strict=True):
        try:
            seed = constant(lib, y, 0, *y.shape)
            found.append(lib.autograd.grad(y, own, seed, materialize_grads=True))
        except RuntimeError as error:
            assert "inplace" in str(error), program
            found.append(None)
    assert found[0] is not None or any("_(" in line for line in program), program
    if None not in found:
        for number, grads in enumerate(zip(*found, strict=True)):
            compare((program, f"gradient {number}"), grads, 1e-2)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for seed in range(int(sys.argv[1]), int(sys.argv[1]) + int(sys.argv[2])):
        try:
            check(seed)
        except AssertionError as error:
            print(error)
