"""Primitives are values, and what they work out for a signature is remembered, within bounds."""

import gc
import inspect
import pickle
import sys
import threading
import tracemalloc

import pytest

import minitorch_plus as torch
from minitorch_plus import nn
from minitorch_plus._dispatch import Primitive, bind
from minitorch_plus._transforms.recording import Recording

DISPATCH = sys.modules["minitorch_plus._dispatch.bind"]


class Scaled(Primitive):
    factor: float
    seen = []  # noqa: RUF012

    def infer(self, x, shift):
        self.seen.append(x.shape)
        return x.like()

    def forward(self, x, shift):
        return x * self.factor + shift


def test_a_primitive_is_an_immutable_value():
    assert Scaled(2.0) is Scaled(2.0)
    assert len({Scaled(1.0), Scaled(1), Scaled(True), Scaled(0.0), Scaled(-0.0)}) == 5
    with pytest.raises(AttributeError, match="immutable"):
        Scaled(2.0).factor = 3.0


def test_checks_run_once_for_a_signature_whatever_its_numbers():
    Scaled.seen.clear()
    results = [bind(Scaled(5.0), torch.ones(n), float(s)) for n in (1, 2) for s in range(3)]
    assert Scaled.seen == [(1,), (2,)]
    assert [y[0].item() for y in results] == [5, 6, 7] * 2


def test_a_kernel_that_breaks_its_promise_is_caught():
    class Liar(Scaled):
        def forward(self, x, shift):
            return x[1:] + shift

    with pytest.raises(AssertionError, match=r"float32 \[2\] for Spec\(\[3\]"):
        bind(Liar(1.0), torch.ones(3), 0.0)


def test_the_caches_stop_growing(monkeypatch):
    monkeypatch.setattr(DISPATCH, "MOST_BRANCHES", 100)
    x, held = torch.ones(30_000, device="meta"), []
    tracemalloc.start()
    try:
        for start in (0, 10_000):  # each round fills every cache
            for length in range(start, start + 10_000):
                assert x[:length].shape == (length,)
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert held[1] < 1.3 * held[0]


def test_threads_get_right_results_while_the_cache_is_emptied(monkeypatch):
    monkeypatch.setattr(DISPATCH, "MOST_BRANCHES", 20)
    base, sums = torch.arange(300.0), {}

    def work(key):
        sums[key] = [(base[:n] * key).sum().item() for n in range(300)]

    threads = [threading.Thread(target=work, args=(key,)) for key in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sums == {key: [key * n * (n - 1) / 2 for n in range(300)] for key in range(4)}


def test_a_plan_follows_the_default_dtype():
    counts = torch.ones(2, dtype=torch.int64)
    assert (counts * 2.5).dtype is torch.float32
    torch.set_default_dtype(torch.float64)
    try:
        assert (counts * 2.5).dtype is torch.float64
    finally:
        torch.set_default_dtype(torch.float32)


@pytest.mark.parametrize("rule", [torch.optim.SGD, torch.optim.Adam, torch.optim.RMSprop])
def test_a_whole_training_step_replays_on_a_new_batch(rule):
    def start(seed):
        torch.manual_seed(0)
        model = nn.Sequential(
            nn.Conv2d(4, 8, 3), nn.BatchNorm2d(8), nn.SiLU(inplace=True), nn.Dropout(),
            nn.Flatten(), nn.Linear(72, 3),
        )  # fmt: skip
        torch.manual_seed(seed)
        return model, [
            torch.randn(6, 4, 5, 5),
            torch.randint(3, (6,)),
            *model.state_dict().values(),
        ]

    def step(model, x, y, *state):
        loss = nn.functional.cross_entropy(model(x), y)
        loss.backward()
        rule(model.parameters(), lr=0.1).step()
        return [loss, *model.parameters(), *model.buffers()]

    (recorded, old), (twin, new), (eager, same) = start(1), start(2), start(2)
    with Recording([*old[:2], *recorded.parameters(), *recorded.buffers()]) as recording:
        outputs = step(recorded, *old)
    torch.manual_seed(3)
    replayed = recording.replay([*new[:2], *twin.parameters(), *twin.buffers()], outputs)
    torch.manual_seed(3)
    for a, b in zip(replayed, step(eager, *same), strict=True):
        assert torch.equal(a, b)


def test_a_replay_refuses_to_reuse_a_branch_on_a_value():
    x = torch.ones(())
    with Recording([x]) as recording:
        y = x * 2 if x > 0 else x * 3
    assert recording.replay([x + 1], [y]) == [4]
    with pytest.raises(RuntimeError, match="depends on"):
        recording.replay([-x], [y])


@pytest.mark.parametrize(
    "space", [torch, torch.Tensor, nn.functional, torch.linalg, torch.fft, torch.special]
)
def test_each_public_name_is_a_function_of_that_name(space):
    for name in dir(space):
        if name[0] != "_" and inspect.isfunction(function := getattr(space, name)):
            assert (function.__name__, bool(function.__doc__)) == (name, True)
            assert pickle.loads(pickle.dumps(function)) is function


def test_functions_methods_and_in_place_forms_show_their_own_parameters():
    x = torch.ones(1)
    assert torch.Tensor.add is not torch.add
    assert torch.Tensor.__add__.__qualname__ == "Tensor.__add__"
    assert list(inspect.signature(x.add_).parameters) == ["other", "legacy", "alpha"]
    assert list(inspect.signature(torch.exp).parameters) == ["input", "out"]
    assert {"dtype", "device", "requires_grad"} < inspect.signature(torch.zeros).parameters.keys()
