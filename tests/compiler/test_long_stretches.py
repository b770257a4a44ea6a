"""A heavy stretch is posted, and the workers run it while the next is being recorded."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from compiler.whole_numbers import numbers

import minitorch_plus as torch
from minitorch_plus._compiler import recorder
from minitorch_plus._kernels.cpu.runtime.backlog import POSTED, TURN, the_board


@pytest.fixture(autouse=True, params=[2, 5])
def _threads(request, monkeypatch, set_threads):
    monkeypatch.setattr(recorder, "HEAVY", 0)
    monkeypatch.setattr(recorder, "HEAVIEST", 0)
    set_threads(request.param)


def test_a_heavy_stretch_runs_before_anything_asks_for_it():
    @torch.compile
    def f(x, w, scale):
        first = (x * scale) @ w
        second, deadline = (first + scale) @ w, time.monotonic() + 60
        while the_board[TURN] < 2 * the_board[POSTED]:
            assert time.monotonic() < deadline
            time.sleep(1e-3)
        return first._data.tolist(), second

    for scale in (2.0, 3.0, 4.0):
        x, w = numbers(37, 64), numbers(64, 64)
        early, late = f(x, w, scale)
        assert early == ((x * scale) @ w).tolist()
        assert torch.equal(late, ((x * scale) @ w + scale) @ w)


def test_writes_to_inputs_keep_their_order():
    @torch.compile
    def f(x, w, total, longer):
        total += x @ w
        z = total @ w
        return z @ w if longer else z - 1

    x, w, total = numbers(9, 16), numbers(16, 16), torch.zeros(9, 16)
    for count, longer in enumerate([True, True, False, True, False, False, False], 1):
        found, z = f(x, w, total, longer), (count * x @ w) @ w
        assert torch.equal(total, count * x @ w)
        assert torch.equal(found, z @ w if longer else z - 1)


def test_an_error_leaves_right_values_in_what_was_kept():
    kept = []

    @torch.compile
    def f(x, w, fails):
        kept.append(x @ w)
        return kept[-1].view(7) if fails else kept[-1] @ w

    x, w = numbers(11, 16), numbers(16, 16)
    f(x, w, False)
    with pytest.raises(RuntimeError, match="7"):
        f(2 * x, w, True)
    assert torch.equal(kept[-1], 2 * x @ w)


def wandering(x, weights, moves):
    """Its stretches start alike, and part at random places."""
    for weight, move in zip(weights, moves, strict=True):
        x = (x @ weight).clamp(-3, 3)
        if move == "read":
            x = x + x[0, 0].item()
        elif move == "write":
            weight.neg_()
        elif move == "unrelated":
            x = x + weights[0].flip(0)[0]
    return x


@pytest.mark.parametrize("callers", [1, 3])
def test_random_paths_give_eagers_results(callers):
    def check(seed):
        rng, draw = random.Random(seed), np.random.default_rng(seed).integers
        for _ in range(60):
            x, *weights = torch.tensor(draw(-2, 3, (5, 96, 96)), dtype=torch.float32)
            moves = rng.choices(["go on", "read", "write", "unrelated"], [8, 1, 1, 1], k=4)
            ours, eagers = ([weight.clone() for weight in weights] for _ in range(2))
            found = torch.compile(wandering)(x, ours, moves)
            assert torch.equal(found, wandering(x, eagers, moves))
            assert all(map(torch.equal, ours, eagers))

    with ThreadPoolExecutor(callers) as pool:
        list(pool.map(check, range(callers)))
