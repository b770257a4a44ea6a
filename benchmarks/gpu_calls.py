"""What one training step asks of a GPU, counted on the real CuPy over the tests' mock driver.

    python benchmarks/gpu_calls.py [WORKLOAD ...] [--json FILE]

It needs no GPU, but what ``tox -e cuda`` needs. Nothing is computed. Calls are kernels, products,
memsets and copies. Host time is the processor's time for a step, the mock's own included.
"""

import argparse
import json
import os
import sys
import time
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parent.parent
sys.path[1:1] = [str(ROOT), str(ROOT / "tests")]
os.environ.update(BENCHMARK_LIBRARY="minitorch_plus", BENCHMARK_DEVICE="cuda")
DIRECTIONS = "to device", "to host", "on device"
STEPS = 3


def measure(build):
    from mock_gpu import Tally
    from workloads import torch

    def item(tensor, plain=torch.Tensor.item):
        with in_item:
            return plain(tensor)

    with torch.device("cuda"):  # so that no weights are drawn
        step, in_item, times = build(), Tally(), []
    for _ in range(STEPS):
        began = time.process_time()
        step()
        times.append(time.process_time() - began)
    with mock.patch.object(torch.Tensor, "item", item), Tally() as tally:
        step()
    return {
        "calls": tally.calls,
        "waits in item()": len(in_item.waits),
        "other waits": len(tally.waits) - len(in_item.waits),
        **{f"bytes {way}": tally.bytes_copied(way) for way in DIRECTIONS},
        "host ms": round(1e3 * min(times)),
    }


def main():
    import mock_gpu

    mock_gpu.install(computes=False)
    from gpu_workloads import FULL_SIZE
    from workloads import INFERENCE, TRAINING

    known = {build.__name__: build for build in (*FULL_SIZE, *TRAINING, *INFERENCE)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help=f"of {', '.join(known)}")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the results here")
    arguments, results = parser.parse_args(), {}
    if unknown := set(arguments.names) - set(known):
        parser.error(f"no workload is named {min(unknown)!r}; choose from {', '.join(known)}")
    for name in arguments.names or [build.__name__ for build in FULL_SIZE]:
        row = results[name] = measure(known[name])
        if len(results) == 1:
            print(" " * 17, *row, sep="  ")
        print(f"{name:17}", *[f"{row[key]:{len(key)},}" for key in row], sep="  ", flush=True)
    if arguments.json:
        arguments.json.write_text(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
