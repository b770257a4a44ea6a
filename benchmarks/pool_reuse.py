"""The buffer pool's reuse rate in steady training. The aim is above 95%.

    python benchmarks/pool_reuse.py [WORKLOAD ...] [--steps N]

The figures are reset after three steps of warming up.
"""

import argparse
import sys
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parent.parent))
import workloads

from minitorch_plus import memory


def measure(name, steps):
    memory.empty_cache()
    memory.reset_stats()
    step = getattr(workloads, name)()
    for _ in range(3):
        step()
    memory.reset_stats()
    for _ in range(steps):
        step()
    return memory.stats()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", default=["mlp", "cnn"], metavar="WORKLOAD")
    parser.add_argument("--steps", type=int, default=20)
    arguments = parser.parse_args()
    print("workload      requests   reused  peak MiB  idle MiB")
    for name in arguments.names:
        stats = measure(name, arguments.steps)
        print(
            f"{name:12}{stats.requests:10}{stats.reuse_rate:9.1%}"
            f"{stats.peak_bytes / 2**20:10.1f}{stats.cached_bytes / 2**20:10.1f}"
        )


if __name__ == "__main__":
    main()
