"""Times an epoch of the data loader beside PyTorch's: ``python benchmarks/data_loading.py``.

Each library runs the same source, in alternating fresh processes, and its best epoch counts. An
epoch includes starting and stopping any workers. The two must deliver the same batches.
"""

import argparse
import importlib
import json
import math
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

LIBRARIES = ("minitorch_plus", "torch")
ROOT = Path(__file__).resolve().parents[1]


class Images:
    """Samples of 3x224x224 that cost little to make, so that the loader's own work shows."""

    def __init__(self, library):
        self.library = library
        self.pixels = np.random.default_rng(0).random((8, 3, 224, 224), np.float32)

    def __len__(self):
        return 1024

    def __getitem__(self, index):
        image = self.pixels[index % len(self.pixels)] + np.float32(index)
        return importlib.import_module(self.library).from_numpy(image), index % 10


def tensor_dataset(torch):
    rng = np.random.default_rng(0)
    arrays = rng.random((60_000, 784), np.float32), rng.integers(10, size=60_000)
    dataset = torch.utils.data.TensorDataset(*map(torch.from_numpy, arrays))
    return torch.utils.data.DataLoader(dataset, batch_size=64, shuffle=True)


def two_workers(torch):
    dataset = Images(torch.__name__)
    return torch.utils.data.DataLoader(dataset, batch_size=32, shuffle=True, num_workers=2)


WORKLOADS = {"tensor_dataset": (tensor_dataset, 0.2), "two_workers": (two_workers, 1.0)}


def measure(library, workload):
    """One epoch to warm up, which also sums the data, and then two that are timed."""
    torch = importlib.import_module(library)
    torch.manual_seed(0)
    loader = WORKLOADS[workload][0](torch)
    checksum = sum(
        position * (inputs.numpy().sum(dtype=np.float64) + labels.numpy().sum())
        for position, (inputs, labels) in enumerate(loader, 1)
    )
    times = []
    for _ in range(2):
        start = time.perf_counter()
        for _batch in loader:
            pass
        times.append(time.perf_counter() - start)
    return {"seconds": min(times), "checksum": float(checksum)}


def in_fresh_process(library, workload):
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, __file__, "--measure", library, workload]
    return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="processes for each library")
    parser.add_argument("--measure", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.measure:
        print(json.dumps(measure(*options.measure)))
        return
    print(f"{'workload':16}{'ours (ms)':>11}{'PyTorch (ms)':>14}{'ratio':>8}{'goal':>7}")
    for workload, (_, goal) in WORKLOADS.items():
        runs = [in_fresh_process(name, workload) for name in LIBRARIES * options.rounds]
        if not all(math.isclose(run["checksum"], runs[0]["checksum"]) for run in runs):
            sys.exit(f"{workload}: the libraries delivered different batches")
        ours, theirs = (1000 * min(run["seconds"] for run in runs[i::2]) for i in range(2))
        print(f"{workload:16}{ours:11.1f}{theirs:14.1f}{ours / theirs:8.2f}{goal:7.1f}")


if __name__ == "__main__":
    main()
