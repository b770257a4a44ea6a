import _thread
import gc
import operator
import os
import subprocess
import sys
import threading
import time
import weakref

import pytest

import minitorch_plus as torch
from minitorch_plus import memory
from minitorch_plus._kernels.buffer_pool import BufferPool

MIB = 1 << 20


@pytest.fixture(autouse=True)
def fresh_pool():
    limit = memory.stats().limit_bytes
    gc.collect()
    memory.empty_cache()
    memory.reset_stats()
    yield
    memory.set_pool_limit(limit)


def test_a_block_is_counted_cached_and_reused():
    base = memory.stats().allocated_bytes
    for _ in range(4):
        torch.zeros(MIB, dtype=torch.uint8)
    assert memory.stats()[:4] == (base, base + MIB, MIB, 0.75)
    memory.empty_cache()
    memory.reset_stats()
    assert memory.stats()[:4] == (base, base, 0, 0.0)


def test_a_limit_of_zero_turns_pooling_off():
    torch.zeros(MIB)
    memory.set_pool_limit(0)
    for _ in range(3):
        torch.zeros(MIB)
    assert memory.stats().cached_bytes == memory.stats().reuse_rate == 0


def test_a_bad_limit_is_refused():
    with pytest.raises(ValueError, match="-1"):
        memory.set_pool_limit(-1)
    with pytest.raises(TypeError):
        memory.set_pool_limit("1 GB")


def test_threads_keep_their_values_and_the_books_balance():
    base, totals = memory.stats().allocated_bytes, {}

    def work(n):
        totals[n] = {torch.full((1 << 15,), float(n)).sum().item() for _ in range(200)}

    threads = [threading.Thread(target=work, args=(n,)) for n in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    memory.empty_cache()
    assert totals == {n: {n << 15} for n in range(4)}
    assert (memory.stats().allocated_bytes, memory.stats().cached_bytes) == (base, 0)


def test_a_loop_over_several_large_sizes_settles_into_full_reuse():
    pool = BufferPool()
    for _ in range(4):
        before = pool.reuses
        for size in (32 * MIB, 24 * MIB, 16 * MIB):
            pool.take((size,), "u1", size)
    assert pool.reuses - before == 3


def test_ctrl_c_is_not_lost_while_a_tensor_is_freed():
    held = [torch.ones(300, 300)]
    with pytest.raises(KeyboardInterrupt):
        list(map(operator.call, [_thread.interrupt_main, held.clear]))  # no Python runs in between
        time.sleep(0.05)


def test_memory_beyond_the_limit_goes_back_with_its_tensor():
    memory.set_pool_limit(MIB)
    tensors = [torch.zeros(MIB, dtype=torch.uint8) for _ in range(3)]
    blocks = [weakref.ref(t._data.base) for t in tensors]
    del tensors
    assert sum(block() is not None for block in blocks) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    "job", ["torch.ones(80_000_000)", "torch.ones(1).expand(80_000_000).cumsum(0)"]
)
def test_idle_blocks_make_way_before_memory_runs_out(job):
    program = f"""
import resource, minitorch_plus as torch
(torch.ones(2**20) + 1).sum()
held = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (held + 1500 * 2**20,) * 2)
many = [torch.empty(2**24) for _ in range(22)]
del many
assert {job}[0] == 1
"""
    one_thread = {**os.environ, "OMP_NUM_THREADS": "1"}
    subprocess.run([sys.executable, "-c", program], env=one_thread, check=True)
