"""Posted launches. Most tests keep the workers from leading, so a wait that is missing shows."""

import copy
import ctypes
import gc
import io
import multiprocessing
import pickle
import random
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import minitorch_plus as torch
from minitorch_plus import nn
from minitorch_plus._kernels import rehearsal
from minitorch_plus._kernels.cpu.runtime import backlog, entry
from minitorch_plus._kernels.cpu.runtime.backlog import POSTED, TURN, the_board
from minitorch_plus._kernels.cpu.runtime.scheduling import SEAT_WORDS, WORKERS
from minitorch_plus._kernels.cpu.runtime.thread_pool import pool
from minitorch_plus._kernels.pending import catch_up, run_ahead, wait_for_all
from minitorch_plus._kernels.table_cache import scripts

F = nn.functional
SIZE = 20_000  # which is pooled, and goes to a kernel
_ABSENT = np.zeros(SEAT_WORDS, np.int64)


def waiting_jobs():
    return int(the_board[POSTED] - the_board[TURN] // 2)


@pytest.fixture
def threads(set_threads):
    set_threads(2)
    pool.suit(2)


@pytest.fixture
def idle_workers(threads, monkeypatch):
    """The last worker, who would lead, is absent; and each job seems short. So all of them wait."""
    poster, seat = entry.poster, pool.seats[pool.started]

    def seeming_short(launch):
        post = poster(launch)

        def reset_and_post(*arguments):
            post.__self__[entry.TIMER] = entry.BRIEF
            post(*arguments)

        return reset_and_post

    monkeypatch.setattr(entry, "poster", seeming_short)
    scripts.clear()
    pool.seats[pool.started], the_board[WORKERS] = _ABSENT.ctypes.data, pool.started + 1
    assert run_ahead()
    yield
    catch_up()
    pool.seats[pool.started], the_board[WORKERS] = seat, 1
    scripts.clear()


def posted(op, *operands):
    """The op's result, at a call when it has a script."""
    for _ in range(rehearsal.CALLS_FIRST + 1):
        op(*[x * 0 - 1 for x in operands])
    wait_for_all()
    result = op(*operands)
    assert waiting_jobs()
    return result


def ramp():
    return torch.arange(float(SIZE))


def saved(x):
    torch.save(x, file := io.BytesIO())
    return torch.load(io.BytesIO(file.getvalue()))[-1].item()


READERS = {
    "item": lambda x: x[-1].item(),
    "tolist": lambda x: x.tolist()[-1],
    "numpy": lambda x: x.numpy()[-1],
    "array": lambda x: np.asarray(x)[-1],
    "dlpack": lambda x: np.from_dlpack(x)[-1],
    "address": lambda x: ctypes.c_float.from_address(x[-1].data_ptr()).value,
    "storage": lambda x: np.frombuffer(bytes(x.untyped_storage().tolist()), "f4")[-1],
    "text": lambda x: float(f"{x[-1]}"),
    "save": saved,
    "pickle": lambda x: pickle.loads(pickle.dumps(x))[-1].item(),
    "deepcopy": lambda x: copy.deepcopy(x)[-1].item(),
    "shared": lambda x: x.share_memory_()[-1].item(),
    "resize": lambda x: x.resize_(2 * SIZE)[SIZE - 1].item(),
    "small op": lambda x: (x[-2:] + 0)[-1].item(),
    "untuned op": lambda x: x.view(1, -1).kthvalue(SIZE).values.item(),
    "sparse": lambda x: torch.sparse_coo_tensor(torch.arange(SIZE)[None], x).to_dense()[-1].item(),
    "compiled": lambda x: torch.compile(lambda: (x + 1)[-1].item())() - 1,
    "thread": lambda x: ThreadPoolExecutor(1).submit(lambda: x[-1].item()).result(),
}


@pytest.mark.parametrize("way", READERS)
def test_every_way_to_a_value_waits_for_it(idle_workers, way):
    assert READERS[way](posted(torch.add, ramp(), ramp())) == 2 * (SIZE - 1)


WRITERS = {
    "element": lambda x: x.__setitem__(-1, 0),
    "numpy": lambda x: x.numpy().fill(0),
    "storage": lambda x: x.untyped_storage().fill_(0),
    "draw": lambda x: x.normal_(),
    "whole": lambda x: x.mul_(0),
}


@pytest.mark.parametrize("way", WRITERS)
def test_a_write_waits_for_what_still_reads(idle_workers, way):
    y = posted(torch.neg, x := ramp())
    WRITERS[way](x)
    assert torch.equal(y, -ramp())


def test_other_memory_is_not_waited_for(idle_workers):
    small = torch.ones(3)
    y = posted(torch.neg, ramp())
    assert (small + 1).tolist() == [2, 2, 2] and waiting_jobs() == 1
    assert y[1] == -1


@pytest.mark.parametrize("expose", [torch.Tensor.numpy, torch.Tensor.data_ptr])
@pytest.mark.parametrize("wrap", [lambda f: f, torch.compile])
def test_memory_that_others_can_see_is_never_left_pending(idle_workers, expose, wrap):
    x = torch.zeros(SIZE)
    handle = expose(x)
    outside = (ctypes.c_float * 1).from_address(handle) if type(handle) is int else handle

    @wrap
    def step():
        y = x + 1
        outside[0] += 10
        x.add_(1)
        return y[0].item(), outside[0]

    assert [step() for _ in range(6)] == [(11 * n + 1, 11 * n + 11) for n in range(6)]


def test_a_block_is_lent_again_while_a_job_reads_it(idle_workers):
    y = posted(torch.neg, x := ramp())
    del x
    others = [torch.full((SIZE,), 7.0).sort().values for _ in range(8)]
    assert torch.equal(y, -ramp()) and all((x == 7).all() for x in others)


def test_a_job_keeps_its_memory_only_until_it_is_over(idle_workers):
    x = torch.ones(9000)  # too small for the pool
    y, memory = posted(torch.neg, x), weakref.ref(x._data)
    del x
    gc.collect()
    assert memory() is not None
    assert y.sum() == -9000 and memory() is None


def test_the_ring_of_jobs_is_not_overrun(idle_workers):
    x = torch.zeros(SIZE)
    for _ in range(3 * backlog.MOST_JOBS):
        x = x + 1
        assert waiting_jobs() < backlog.MOST_JOBS
    assert x.unique().tolist() == [3 * backlog.MOST_JOBS]


class Calling(nn.Module):
    def forward(self, function, *arguments):
        return function(*arguments)


def test_python_is_at_most_one_long_job_ahead(threads):
    x = torch.ones(2500, 2500)  # whose square takes 30 billion operations
    for _ in range(rehearsal.CALLS_FIRST + 3):
        y, left = Calling()(lambda: ((x @ x, x @ x)[1], waiting_jobs()))
        assert left <= 1
    assert y[0, 0] == 2500


def test_the_work_is_done_when_the_outermost_call_returns(idle_workers):
    def inside():
        y = (weight * 2).exp()
        seen.append(waiting_jobs())
        return y

    def failing():
        inside()
        raise KeyboardInterrupt

    def interrupted():
        with pytest.raises(KeyboardInterrupt):
            Calling()(failing)

    catch_up()
    weight, seen, left = nn.Parameter(torch.zeros(SIZE)), [], []
    optimizer = torch.optim.SGD([weight], 0.0)
    calls = (
        lambda: Calling()(inside), lambda: inside().backward(weight), optimizer.step,
        torch.compile(lambda: weight + 1), interrupted,
    )  # fmt: skip
    for call in calls * 5:
        call()
        left.append(waiting_jobs())
    assert not any(left) and seen[-3:] == [2, 0, 2]


def test_one_thread_means_that_no_worker_runs(threads):
    x, before = ramp(), the_board[POSTED]
    torch.set_num_threads(1)
    for _ in range(rehearsal.CALLS_FIRST + 3):
        assert Calling()(torch.neg, x)[1] == -1
    assert the_board[POSTED] == before


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_forked_child_has_the_values(idle_workers):
    y = posted(torch.neg, ramp())
    child = multiprocessing.get_context("fork").Process(
        target=lambda: exit(0 if all(torch.equal(y + y, -2 * ramp()) for _ in range(5)) else 1)
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0


EXACT = {
    "add": lambda x, y: x + y, "number": lambda x, y: x * 0.1, "divide": lambda x, y: x / y,
    "rsqrt": lambda x, y: x.rsqrt(), "square": lambda x, y: x**2, "neg": lambda x, y: -x,
    "scalar": lambda x, y: x[3] - y[4],
    "cast": lambda x, y: x.half() if x.dtype == torch.float32 else x.float(),
    "cat": lambda x, y: torch.cat([x, y[:5]]), "in place": lambda x, y: x.clone().mul_(y),
}  # fmt: skip


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16, torch.float16])
@pytest.mark.parametrize("name", EXACT)
def test_a_small_op_joins_the_queue_and_gives_numpys_bits(idle_workers, name, dtype):
    torch.manual_seed(0)
    source = (torch.randn(SIZE) * 10 ** (4 * torch.randn(SIZE))).to(dtype)
    source[:5] = torch.tensor([0.0, -0.0, torch.inf, torch.nan, 1e-40])
    for _ in range(20):
        whole = -source
        found = EXACT[name](whole[:300], whole[300:600])
        was_queued = waiting_jobs() > 1
        wait_for_all()
        expected = EXACT[name](whole[:300], whole[300:600])
        assert repr(found.tolist()) == repr(expected.tolist())
    assert was_queued


@pytest.mark.parametrize("flaw", ["nan", "inf", "zero tap"])
def test_a_script_gives_way_to_unusual_values(idle_workers, flaw):
    torch.manual_seed(0)
    x, weight = torch.randn(4, 32, 16, 16), torch.randn(32, 32, 3, 3)
    posted(lambda x: F.conv2d(x, weight).relu(), x)
    if flaw == "zero tap":
        weight[:, :, 0] = 0
    else:
        x[1, 2, 5, 5] = float(flaw)
    expected = F.conv2d(x.double(), weight.double()).float()
    torch.testing.assert_close(F.conv2d(x, weight), expected, atol=1e-3, rtol=0, equal_nan=True)


def test_a_script_checks_its_indices_before_it_writes(idle_workers):
    x, index = torch.zeros(100, 512), torch.arange(100)
    for _ in range(5):
        x.index_add_(0, index, x[index] * 0 + 1)
    for attempt in (lambda: x[index + 1], lambda: x.index_put_([index + 1], x * 1, True)):
        with pytest.raises(IndexError, match="100"):
            attempt()
    assert x.unique().tolist() == [5]


LOSSES = {
    "squares": F.mse_loss,
    "sum of squares": lambda x, y: F.mse_loss(x, y, reduction="sum"),
    "huber": lambda x, y: F.huber_loss(x, y, delta=0.5),
    "smooth": lambda x, y: F.smooth_l1_loss(x, y, beta=0.5),
    **{
        f"classes, {how}": lambda x, y, how=how: F.cross_entropy(
            x, y.argmax(1) % 5, ignore_index=2, reduction=how, label_smoothing=0.1
        )
        for how in ("mean", "sum", "none")
    },
    "rows": lambda x, y: F.embedding(y[:, :6].argsort(1)[:, 1:], x, padding_idx=2),
}


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64, torch.bfloat16])
@pytest.mark.parametrize("name", LOSSES)
def test_a_posted_loss_follows_its_values(idle_workers, monkeypatch, name, dtype):
    steps = rehearsal.CALLS_FIRST + 4  # read before it is patched to a billion

    def train():
        torch.manual_seed(0)
        for _ in range(steps):
            x, y = torch.randn(2, 160, 128).to(dtype)
            loss = LOSSES[name](x.requires_grad_() * 2, y)
            yield loss, *torch.autograd.grad(loss, x, -torch.randn(loss.shape).to(dtype))

    before, found = the_board[POSTED], list(train())
    assert the_board[POSTED] > before
    scripts.clear()
    monkeypatch.setattr(rehearsal, "CALLS_FIRST", 1 << 30)
    torch.testing.assert_close(found, list(train()), rtol=0, atol=0)


def test_a_loss_does_not_wait_for_its_input(idle_workers):
    loss = posted(lambda x: F.mse_loss(x + 3, x), ramp())
    assert waiting_jobs() >= 2 and loss.item() == 9


def test_an_optimizers_script_follows_its_settings(idle_workers):
    weight, expected, velocity = nn.Parameter(torch.zeros(SIZE)), 0.0, 0.0
    optimizer = torch.optim.SGD([weight], 1.0, momentum=0.5)
    for step in range(60):
        lr, momentum = 1 / (1 + step), (1 + step // 6) / 16
        optimizer.param_groups[0].update(lr=lr, momentum=momentum)
        weight.grad = torch.ones(SIZE) * 2
        optimizer.step()
        velocity = momentum * velocity + 2
        expected -= lr * velocity
    assert weight.unique().tolist() == pytest.approx([expected], rel=1e-5)


def convolutions():
    return nn.Sequential(
        nn.Conv2d(3, 16, 3, 2, 1), nn.BatchNorm2d(16), nn.ReLU6(True),
        nn.Conv2d(16, 16, 3, padding=1, groups=16), nn.GroupNorm(4, 16), nn.MaxPool2d(2),
        nn.Conv2d(16, 32, 1, 2), nn.Upsample(scale_factor=2, mode="bilinear"), nn.Dropout(0.2),
        nn.Conv2d(32, 32, 3, padding=1, padding_mode="reflect"), nn.AvgPool2d(2),
        nn.ConvTranspose2d(32, 8, 3, 2), nn.BatchNorm2d(8).eval(),
    ), (8, 3, 48, 48)  # fmt: skip


def encoder():
    return nn.TransformerEncoderLayer(64, 4, 128, batch_first=True, norm_first=True), (8, 40, 64)


@pytest.mark.parametrize("halves", [False, True])
@pytest.mark.parametrize("build", [convolutions, encoder])
def test_training_gives_the_same_bits_with_no_scripts(idle_workers, monkeypatch, build, halves):
    def train():
        torch.manual_seed(0)
        model, shape = build()
        optimizer = torch.optim.SGD(model.parameters(), 0.1, momentum=0.9)
        for _ in range(6):
            optimizer.zero_grad()
            with torch.autocast("cpu", enabled=halves):
                y = model(torch.randn(shape))
            y.float().square().mean().backward()
            optimizer.step()
        return model.state_dict()

    before, found = the_board[POSTED], train()
    assert the_board[POSTED] > before + 50
    scripts.clear()
    monkeypatch.setattr(rehearsal, "CALLS_FIRST", 1 << 30)
    torch.testing.assert_close(found, train(), rtol=0, atol=0)


def wander(library, seed):
    """Random arithmetic on whole numbers, with views, writes, small ops and reads."""
    rng, seen = random.Random(seed), []
    xs = [library.ones((128, 128), dtype=library.float32) * n for n in range(4)]
    for _ in range(400):
        a, b, c = (rng.randrange(4) for _ in range(3))
        match rng.randrange(6):
            case 0:
                xs[a] = (xs[b] + xs[c].T) % 7
            case 1:
                xs[a] = xs[b] @ xs[c] % 5
            case 2:
                xs[a] += 1
            case 3:
                xs[a][b] = xs[b][:, c] * 1
            case 4:
                xs[a] = xs[b] - xs[c].sum(0) % 3
            case _:
                seen.append(float(xs[a][b, c]))
    return seen + [x.tolist() for x in xs]


def test_random_programs_with_idle_workers(idle_workers):
    for seed in range(3):
        assert wander(torch, seed) == wander(np, seed)


@pytest.mark.parametrize(("callers", "count"), [(1, 2), (3, 2), (2, 5), (2, 1)])
def test_random_programs_in_several_threads(threads, callers, count):
    torch.set_num_threads(count)
    together = threading.Barrier(callers)

    def run(seed):
        together.wait()
        return [Calling()(wander, torch, seed) for _ in range(2)]

    with ThreadPoolExecutor(callers) as executor:
        found = list(executor.map(run, range(callers)))
    assert found == [[wander(np, seed)] * 2 for seed in range(callers)]
