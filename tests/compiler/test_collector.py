"""A step's graph doesn't set off Python's cycle collector, and the user's cycles still do."""

import gc
import os
import threading
import weakref

import pytest

import minitorch_plus as torch

USUAL = (700, 9, 8)


@pytest.fixture(autouse=True)
def _usual_thresholds():
    before = gc.get_threshold()
    gc.set_threshold(*USUAL)
    yield
    gc.set_threshold(*before)


@pytest.fixture
def step():
    """It has met its graph of 600 nodes, and calls a function between forward and backward."""

    @torch.compile
    def step(meanwhile=list):
        y = x = torch.ones(3, requires_grad=True)
        for _ in range(300):
            y = (y * x).abs()
        found = meanwhile()
        y.sum().backward()
        assert x.grad.tolist() == [301] * 3
        return found

    for _ in range(3):
        step()
    return step


class Cycle:
    def __init__(self, alive):
        self.itself = self
        alive.add(self)


def test_steps_set_off_no_collection(step):
    gc.collect()
    for _ in range(2):  # that emptied Python's free lists, and to refill them counts as growth
        step()
    before = gc.get_stats()
    for _ in range(5):
        step()
    assert gc.get_stats() == before
    assert gc.get_threshold() == USUAL


def test_cycles_that_steps_leave_are_collected_between_them(step):
    alive = weakref.WeakSet()
    for _ in range(40):
        step(lambda: len([Cycle(alive) for _ in range(50)]))
        assert len(alive) <= USUAL[0]


def test_a_long_call_gets_the_usual_threshold_back(step):
    def many_ops():
        first, total = gc.get_threshold(), torch.zeros(())
        for _ in range(100):
            for _ in range(50):
                total = total + 1
            total.item()
        return first, gc.get_threshold()

    first, last = step(many_ops)
    assert first[0] > USUAL[0] and first[1:] == USUAL[1:] and last == USUAL


def test_an_error_restores_the_threshold(step):
    with pytest.raises(ZeroDivisionError):
        step(lambda: 1 / 0)
    assert gc.get_threshold() == USUAL
    assert step(gc.get_threshold) > USUAL


@pytest.mark.parametrize("own", [0, 123])
def test_the_users_threshold_stays(step, own):
    step(lambda: gc.set_threshold(own))
    assert gc.get_threshold() == (own, *USUAL[1:])
    assert bool(step(gc.get_threshold)[0]) == bool(own)
    assert gc.get_threshold() == (own, *USUAL[1:])


def test_threads_whose_calls_overlap_restore_the_threshold(step):
    inside, leave = threading.Event(), threading.Event()

    def in_another_thread():
        step()  # its recorder meets the graph too
        step(lambda: (inside.set(), leave.wait(60)))

    other = threading.Thread(target=in_another_thread)
    step(lambda: (other.start(), inside.wait(60)))
    leave.set()
    other.join()
    assert inside.is_set() and gc.get_threshold() == USUAL


@pytest.mark.skipif(not hasattr(os, "fork"), reason="no fork")
def test_a_forked_child_has_the_usual_threshold(step):
    def fork():
        return os.fork() or os._exit(gc.get_threshold() != USUAL)

    assert os.waitpid(step(fork), 0)[1] == 0
