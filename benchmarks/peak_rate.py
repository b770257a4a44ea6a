"""The most float32 arithmetic that this machine can do: multiply-adds that never touch memory."""

import time

import numpy as np

from minitorch_plus import get_num_threads
from minitorch_plus._kernels.cpu.language import Float, Int, OutFloats, Variable, loop, splat, width
from minitorch_plus._kernels.cpu.runtime.kernel import kernel

CHAINS, STEPS = 12, 10_000_000


@kernel
def multiply_adds(task: Int, out: OutFloats, factor: Float, steps: Int):
    chains = [Variable(splat(factor + n)) for n in range(CHAINS)]
    for _ in loop(steps):
        for chain in chains:
            chain.value = chain.value * factor + factor
    out.store(task * width(), sum(chain.value for chain in chains))


def peak_operations_per_second():
    threads, times = get_num_threads(), []
    for _ in range(20):
        start = time.perf_counter()
        multiply_adds(threads, np.empty(threads * width(), np.float32), 0.5, STEPS)
        times.append(time.perf_counter() - start)
    return 2 * CHAINS * STEPS * width() * threads / min(times)
