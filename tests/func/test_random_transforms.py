"""Seeded random programs of views, writes, layers and branches, under nested transforms."""

import os
import random

import numpy as np
import pytest
from random_programs import layer_step, view_step, write_step

import minitorch_plus as mt
from minitorch_plus.func import grad, jvp, vmap

SHAPES = [(2, 3, 4, 4), (1, 2, 5, 3), (2, 3, 9), (3, 10), (2, 2, 3, 3, 3)]
COUNT = int(os.environ.get("MINITORCH_PROGRAMS", 40))


def normal(seed, *shape):
    return mt.from_numpy(np.random.default_rng(seed).standard_normal(shape))


def joining_step(rng, shape):
    """``z`` is an earlier tensor, which may be mapped where ``x`` is not."""
    return rng.choice([
        "x.add_(z.mean())", "x.mul_(z.sum().cos())", "x[0].copy_(z.amax())", "x * z.mean()",
        "lib.ones(x.shape, dtype=x.dtype)", "x.sin() if z.sum() > 0 else x.cos()",
        "x[lib.tensor([0, 0, -1])]", "x.index_add_(0, lib.tensor([0]), x[:1] * z.mean())",
    ])  # fmt: skip


def run(steps, x, scale):
    """All the tensors of a program. Its weights are multiples of ``scale``."""
    tensors = [x.clone(), mt.ones(x.shape, dtype=x.dtype)]
    for seed, (source, first, second) in enumerate(steps):
        names = {
            "lib": mt, "F": mt.nn.functional, "x": tensors[first], "z": tensors[second],
            "c": lambda *shape, seed=seed: normal(seed, *shape),
            "w": lambda *shape, seed=seed: normal(seed + 100, *shape) * scale,
        }  # fmt: skip
        tensors.append(eval(source, names))
    return tensors


def program(seed):
    """Steps that can be differentiated, and a function of an input and a scale that runs them."""
    rng = random.Random(seed)
    shape, steps = rng.choice(SHAPES), []

    def function(x, scale):
        return sum(y.clamp(-9, 9).sin().mean() for y in run(steps, x, scale))

    x, scale = normal(seed, 2, 3, *shape), normal(seed + 1, 2, 3)
    for _ in range(8):
        tensors = run(steps, x[0, 0], scale[0, 0])
        first, second = (rng.randrange(len(tensors)) for _ in range(2))
        kind = rng.choice([view_step, write_step, layer_step, joining_step])
        if 0 < tensors[first].ndim < 6 and tensors[first].numel() < 2000:
            source = kind(rng, tuple(tensors[first].shape))
            steps.append((source, first, second))
            try:
                grad(function, (0, 1))(x[0, 0], scale[0, 0])
            except (RuntimeError, IndexError, ValueError):
                steps.pop()
            else:
                # A hook is no part of the function, and -1e9 leaves no digits to compare.
                del steps[len(steps) - ("hook" in source or "1e9" in source) :]
    return steps, function, x, scale


def loop(function, in_dims=(0, 0)):
    def looped(*given):
        size = len(given[in_dims.index(0)])
        pairs = list(zip(given, in_dims, strict=True))
        rows = [function(*[x if dim is None else x[n] for x, dim in pairs]) for n in range(size)]
        return mt.stack(rows)

    return looped


@pytest.mark.parametrize("seed", range(COUNT))
def test_transforms_agree_with_loops_and_with_backward(seed):
    steps, function, x, scale = program(seed)
    tangents = normal(seed + 2, *x.shape), normal(seed + 3, *scale.shape)
    found = []
    for over in (vmap, loop):
        twice = over(over(function))
        slopes = grad(lambda *given, twice=twice: twice(*given).sum(), (0, 1))(x, scale)
        along = sum((slope * t).sum() for slope, t in zip(slopes, tangents, strict=True))
        pushed = jvp(twice, (x, scale), tangents)[1].sum()
        mt.testing.assert_close(pushed, along, msg=lambda text: f"{steps}: {text}")
        found.append([
            twice(x, scale), slopes,
            over(grad(function, 1), (0, None))(x[0], scale[0, 0]),
            over(grad(function), (None, 0))(x[0, 0], scale[0]),
            over(lambda a, b: jvp(function, (a, b), (a.cos(), b))[1])(x[0], scale[0]),
        ])  # fmt: skip
    mt.testing.assert_close(*found, msg=lambda text: f"{steps}: {text}")
