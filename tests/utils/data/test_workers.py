import copy
import gc
import multiprocessing
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from oracle import same

import minitorch_plus as ours

data = ours.utils.data

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="forks, and reads /proc"),
    pytest.mark.filterwarnings("ignore:This DataLoader will create"),
]


class Calls:
    def __init__(self, function, size=8):
        self.function, self.size = function, size

    def __len__(self):
        return self.size

    def __getitem__(self, index):
        return self.function(index)


def forking(dataset, batch_size=1, lib=ours, **options):
    options = {"num_workers": 2, "multiprocessing_context": "fork"} | options
    return lib.utils.data.DataLoader(dataset, batch_size, **options)


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.fixture(autouse=True)
def nothing_is_left_behind():
    gc.collect()
    before = set(multiprocessing.active_children())
    yield
    gc.collect()
    assert set(multiprocessing.active_children()) <= before
    assert not [f for f in Path("/proc/self/fd").iterdir() if "batches" in os.path.realpath(f)]


@pytest.mark.parametrize("persistent", [False, True])
def test_order_and_every_random_stream_are_pytorchs(persistent):
    def program(lib):
        def draw(index):
            info = lib.utils.data.get_worker_info()
            draws = random.random(), np.random.rand(), lib.rand(1)
            return index, info.id, info.seed % 997, lib.get_num_threads(), draws

        lib.manual_seed(5)
        loader = forking(Calls(draw, 13), 2, lib, shuffle=True, persistent_workers=persistent)
        return list(loader), list(loader), lib.rand(1)

    same(program)


def test_streams_of_unequal_length_interleave_as_in_pytorch():
    def program(lib):
        class Stream(lib.utils.data.IterableDataset):
            def __iter__(self):
                return iter(range([9, 0, 3][lib.utils.data.get_worker_info().id]))

        loader = forking(Stream(), 2, lib, num_workers=3, persistent_workers=True)
        return list(loader), list(loader)

    same(program)


@pytest.mark.parametrize("shared_file", [True, False])
def test_large_batches_arrive_intact_and_stay_so(shared_file, monkeypatch):
    def make(index):
        block = ours.arange(20_000 * (1 + index % 3)).view(-1, 10, 10) + index
        frozen = np.broadcast_to(np.int64(index), (9000,))
        return {
            "plain": block,
            "permuted": block.permute(2, 0, 1),
            "strided": block[::2, 0],
            "narrow": block.bfloat16(),
            "expanded": ours.from_numpy(frozen),
            "empty": block[:0],
            "text": str(index) * 50_000,
        }

    if not shared_file:
        monkeypatch.delattr(os, "memfd_create")
    batches = list(forking(Calls(make, 9), None))
    assert len(batches) == 9
    for index, batch in enumerate(batches):
        wanted = make(index)
        assert batch.pop("text") == wanted["text"]
        for key, tensor in batch.items():
            assert tensor.dtype is wanted[key].dtype and tensor.equal(wanted[key]), key
            tensor.add_(1)


def test_large_tasks_and_large_replies_do_not_deadlock(monkeypatch):
    monkeypatch.delattr(os, "memfd_create")
    loader = forking(range(600_000), 150_000, num_workers=1, collate_fn=np.array, timeout=60)
    assert sum(int(batch.sum()) for batch in loader) == sum(range(600_000))


def test_spawned_workers():
    rows = ours.arange(60_000.0).view(6, -1)
    loader = data.DataLoader(
        data.TensorDataset(rows), 2, num_workers=2, multiprocessing_context="spawn"
    )
    assert ours.cat([batch for (batch,) in loader]).equal(rows)


def test_an_exception_arrives_in_turn_with_its_traceback_and_the_pass_goes_on():
    def look_up(index):
        return {0: 0, 2: 2}[index]

    batches = iter(forking(Calls(look_up, 3)))
    assert next(batches).item() == 0
    with pytest.raises(KeyError, match=r"(?s)worker process 1\.\n.*in look_up"):
        next(batches)
    assert [batch.item() for batch in batches] == [2]


def test_awkward_failures_still_arrive():
    class Local(OSError):
        pass

    def fail(_):
        raise Local("unreadable")

    with pytest.raises(OSError, match="unreadable"):
        list(forking(range(2), worker_init_fn=fail))
    with pytest.raises(RuntimeError, match="UnicodeDecodeError"):
        list(forking(Calls(lambda _: b"\xff".decode())))
    with pytest.raises(Exception, match="pickle"):
        list(forking(range(2), collate_fn=lambda batch: lambda: batch))


def test_a_killed_worker_is_an_error_and_the_next_pass_starts_afresh():
    loader = forking(Calls(lambda _: os.getpid(), 40), persistent_workers=True)
    batches = iter(loader)
    os.kill(next(batches).item(), signal.SIGKILL)
    with pytest.raises(RuntimeError, match=r"worker 0 .* exited unexpectedly, by signal 9"):
        list(batches)
    assert len(list(loader)) == 40


def test_a_stuck_worker_times_out_and_is_stopped():
    with pytest.raises(RuntimeError, match=r"timed out after 0\.2"):
        list(forking(Calls(lambda _: time.sleep(600)), timeout=0.2))


def test_dropping_an_iterator_stops_its_workers_without_the_collector():
    gc.disable()
    try:
        batches = iter(forking(Calls(lambda _: os.getpid(), 100)))
        pids = [next(batches).item() for _ in range(2)]
        assert all(map(alive, pids))
        del batches
        assert not any(map(alive, pids))
    finally:
        gc.enable()


def test_persistent_workers_restart_an_unfinished_pass():
    loader = forking(Calls(lambda i: (i, os.getpid())), persistent_workers=True)
    stale = iter(loader)
    pid = next(stale)[1].item()
    batches = list(loader)
    assert [index.item() for index, _ in batches] == list(range(8)) and batches[0][1] == pid
    with pytest.raises(RuntimeError, match="newer iterator"):
        next(stale)
    assert next(iter(copy.copy(loader)))[1] != pid


def test_out_of_order_batches_do_not_wait_for_a_slow_one():
    release = multiprocessing.get_context("fork").Event()
    batches = iter(forking(Calls(lambda i: i or 0 * release.wait(60)), in_order=False))
    early = [next(batches).item() for _ in range(6)]
    release.set()
    assert (early, [batch.item() for batch in batches]) == ([1, 3, 4, 5, 6, 7], [0, 2])


SCRIPT = """
import os, signal, time
import minitorch_plus as torch

class Slow(list):
    def __getitem__(self, index):
        time.sleep(600 * (index > 1))
        return os.getpid()

signal.signal(signal.SIGINT, signal.default_int_handler)
loader = torch.utils.data.DataLoader(Slow(range(9)), num_workers=2, multiprocessing_context="fork")
for pid in loader:
    print(pid.item(), flush=True)
"""


@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_workers_end_with_their_program(how):
    with subprocess.Popen(
        [sys.executable, "-c", SCRIPT],
        cwd=Path(ours.__file__).parents[1],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as program:
        pids = [int(program.stdout.readline()) for _ in range(2)]
        if how == "kill":
            program.kill()
        else:
            os.killpg(program.pid, signal.SIGINT)
        errors = program.communicate(timeout=60)[1]  # until the workers close their ends too
    deadline = time.monotonic() + 30
    while any(map(alive, pids)) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not any(map(alive, pids))
    assert errors.count("KeyboardInterrupt") == (how == "ctrl-c")
