"""Futures, beside PyTorch's."""

import threading

import pytest
from oracle import same, same_error

import minitorch_plus as torch


def test_callbacks_run_in_order_once_the_value_is_set():
    def program(lib):
        future, seen = lib.futures.Future(), []
        future.add_done_callback(lambda done: seen.append(done.value()))
        chained = future.then(lambda done: done.wait() + 1).then(lambda done: done.value() * 2)
        seen.append(chained.done())
        future.set_result(lib.ones(2))
        future.add_done_callback(lambda done: seen.append("late"))
        return seen, chained.done(), chained.wait()

    same(program)


def test_wait_all_blocks_until_other_threads_have_set_every_value():
    futures = [torch.futures.Future[int]() for _ in range(4)]
    together = torch.futures.collect_all(futures)
    for index, future in enumerate(futures):
        threading.Timer(0.01 * (4 - index), future.set_result, [index]).start()
    assert torch.futures.wait_all(futures) == [0, 1, 2, 3]
    assert together.wait() == futures and torch.futures.wait_all([]) == []


def test_a_callback_that_raises_does_not_stop_the_others(capsys):
    future = torch.Future()
    future.add_done_callback(lambda done: 1 / 0)
    following = future.then(lambda done: done.value())
    future.set_result(3)
    assert following.value() == 3 and "ZeroDivisionError" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("use", "match"),
    [
        (lambda futures, failed: failed.wait(), "lost"),
        (lambda futures, failed: futures.wait_all([failed]), "lost"),
        (lambda futures, failed: futures.collect_all([failed]).wait(), "lost"),
        (lambda futures, failed: failed.then(lambda done: done.value()).wait(), "KeyError: 'lost'"),
        (lambda futures, failed: failed.set_result(1), "once"),
        (lambda futures, failed: futures.Future().value(), "wait"),
        (lambda futures, failed: futures.Future().set_exception(1), "not 1"),
    ],
)
def test_errors_reach_whoever_waits(use, match):
    def program(lib):
        failed = lib.futures.Future()
        failed.set_exception(KeyError("lost"))
        use(lib.futures, failed)

    same_error(program, match=match)
