"""A job's steps are repeated without its twin, and give what the twin gave."""

import numpy as np
import pytest
import torch

import minitorch_plus as mt
from minitorch_plus._dispatch.bind import forget_plans
from minitorch_plus._kernels.allocation import empty
from minitorch_plus._kernels.reference.copying import copy, copy_into
from minitorch_plus._kernels.rehearsal import rehearsed


def normalised(library, x, weight, bias):
    leaves = [library.from_numpy(array).requires_grad_() for array in (x, weight, bias)]
    y = library.nn.functional.layer_norm(leaves[0], (5,), *leaves[1:]).softmax(-1).log_softmax(1)
    grads = library.autograd.grad((y * y).sum(), leaves)
    return [t.detach().numpy() for t in (y, *grads)]


def unaligned(array):
    moved = np.ndarray(array.shape, array.dtype, np.zeros(array.nbytes + 1, np.uint8), 1)
    moved[...] = array
    return moved


@pytest.mark.parametrize("first", ["plain", "tied", "unaligned"])
def test_later_calls_use_their_own_operands(first):
    forget_plans()
    random, kept = np.random.default_rng(0), []
    for kind in (first, "plain", "unaligned", "tied", "plain"):
        x, weight, bias = (random.standard_normal(s, np.float32) for s in ((3, 5), 5, 5))
        bias = weight if kind == "tied" else bias
        given = unaligned(x) if kind == "unaligned" else x
        kept += zip(
            normalised(mt, given, weight, bias), normalised(torch, x, weight, bias), strict=True
        )
    for ours, theirs in kept:
        np.testing.assert_allclose(ours, theirs, 1e-4, 1e-5)


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
def test_later_calls_of_a_formula_use_their_own_numbers(dtype):
    forget_plans()
    random = np.random.default_rng(0)

    def program(library, x, y, number):
        x, y = library.from_numpy(x), library.from_numpy(y)
        found = (
            x * number,
            number - x,
            x * y,
            x.masked_fill(y > 0, number),
            x.double(),
            x.t().clone(),
        )
        return [*found, x.t().contiguous(), x > number, x**number]

    kept = []
    for number in (2, 1, 4, 0.5, -0.0, 3.0, 2.0):
        x, y = random.integers(1, 8, (2, 300, 200)).astype(dtype)
        kept += zip(program(mt, x, y, number), program(torch, x, y, number), strict=True)
    for ours, theirs in kept:
        np.testing.assert_allclose(ours.numpy(), theirs.numpy(), 1e-3, strict=True)


REPEATED = """
    x.sum(0) + x.t().sum(1) + x.amax(0) + x.norm(dim=0) + x.mean(0) + x.t().max(1).values
    (x * 9).long().sum() + (x * 9).long().cumsum(1) + x.cumsum(0) + x.flip(1) + x.tril()
    torch.cat([x, x * 2], 1)
    x.gather(1, places) + x.scatter_add(1, places, x) + x.sort(1).values
    x[:, :3].contiguous().index_select(0, places[:, 0].repeat(200))
    F.embedding(places[:, 0], x) + F.cross_entropy(x, places[:, 0], ignore_index=3)
    F.group_norm(images, 4) + F.batch_norm(images, None, None, training=True)
    F.max_pool2d(images, 2) + F.avg_pool2d(images, 2) + F.interpolate(images, 8, mode="bilinear")
    x @ x.t() + (x[:1] @ x.t())
    x.view(-1, 2) / (x[0, :2].abs() + 1)
""".strip().splitlines()


@pytest.mark.parametrize("expression", [line.strip() for line in REPEATED])
def test_a_script_follows_new_values(expression):
    random = np.random.default_rng(0)
    for _ in range(5):
        values, places = random.standard_normal((64, 256)), random.integers(0, 64, (64, 256))
        found = []
        for library in (mt, torch):
            x = library.tensor(values, dtype=library.float32, requires_grad=True)
            names = {"x": x, "images": x.view(4, 16, 16, 16), "places": library.tensor(places)}
            y = eval(expression, names | {"torch": library, "F": library.nn.functional})
            found.append([y.detach(), *library.autograd.grad(y.sin().sum(), x)])
        for ours, theirs in zip(*found, strict=True):
            np.testing.assert_allclose(ours.numpy(), theirs.numpy(), 1e-3, 2e-2)


def test_a_repeated_write_notices_what_its_operands_share():
    forget_plans()
    for start, tied in [(20000, False), (0, True), (20000, False), (1, False), (0, True)]:
        memory = np.arange(40000, dtype=np.float32)
        target, other = memory[:20000], memory[start : start + 20000]
        expected = target + other
        x = mt.from_numpy(target)
        x += x if tied else mt.from_numpy(other)
        np.testing.assert_array_equal(target, expected)


def shifted(x):
    out = empty((3, 2), x.dtype)
    copy_into(out[::2], x.T[1:])
    copy_into(out[1], x[:, 0])
    return out.T


@pytest.mark.parametrize(
    ("job", "calls"),
    [(shifted, 3), (lambda x: copy(x * 2), 6), (lambda x: copy(x) + 1, 6), (np.sum, 6)],
)
def test_a_twin_is_skipped_only_if_its_steps_do_all_its_work(job, calls):
    seen = []
    twin = rehearsed(lambda x: seen.append(x) or job(x))
    for x in np.arange(36.0).reshape(6, 2, 3):
        np.testing.assert_array_equal(twin(x), job(x))
    assert len(seen) == calls
