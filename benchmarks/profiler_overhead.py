"""What profiling adds to a training step. The aim is under 10% for ``cnn``.

    python benchmarks/profiler_overhead.py [WORKLOAD] [--steps N]

Plain and profiled steps alternate in one process, and their medians are compared.
"""

import argparse
import contextlib
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parent.parent))
import workloads

from minitorch_plus import profiler


def seconds(step, context):
    start = time.perf_counter()
    with context:
        step()
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("name", nargs="?", default="cnn", metavar="WORKLOAD")
    parser.add_argument("--steps", type=int, default=100)
    arguments = parser.parse_args()
    step, warm_up = getattr(workloads, arguments.name)(), 3
    contexts = contextlib.nullcontext(), profiler.profile(record_shapes=True)
    times = [[seconds(step, each) for each in contexts] for _ in range(warm_up + arguments.steps)]
    plain, profiled = map(statistics.median, zip(*times[warm_up:], strict=True))
    print(contexts[1].key_averages().table(sort_by="cpu_time_total"))
    print(f"\nplain {plain * 1e3:.2f} ms, profiled {profiled * 1e3:.2f} ms")
    print(f"overhead: {profiled / plain - 1:+.1%}")


if __name__ == "__main__":
    main()
