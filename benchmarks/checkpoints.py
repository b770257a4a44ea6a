"""Saving and loading, beside PyTorch: time, and the memory that each adds.

    python benchmarks/checkpoints.py [--megabytes 100 1000] [--repeats 5] [--folder DIR]

Each measurement has a new process, with the libraries taking turns and the file in the page cache.
The median is shown. Memory is the rise of the peak resident size, which needs Linux's /proc.
Our load verifies checksums and our save waits for the disk; PyTorch's do neither.
"""

import argparse
import importlib
import io
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LIBRARIES = ("minitorch_plus", "torch")


def status_bytes(field):
    lines = Path("/proc/self/status").read_text().splitlines()
    return 1024 * next(int(line.split()[1]) for line in lines if line.startswith(field))


def model_like(lib, megabytes):
    """A quarter in one embedding, and the rest in 100 layers with their biases."""
    count = megabytes * 10**6 // 4
    state = {"embedding": lib.full((count // 4,), 0.5)}
    for layer in range(100):
        state[f"{layer}.weight"] = lib.full((count * 3 // 400,), layer + 0.1)
        state[f"{layer}.bias"] = lib.ones(256)
    return state


def measure(library, action, path, megabytes):
    lib = importlib.import_module(library)
    warm_up = io.BytesIO()
    lib.save(lib.ones(1), warm_up)
    lib.load(io.BytesIO(warm_up.getvalue()))
    state = model_like(lib, int(megabytes)) if action == "save" else None
    Path("/proc/self/clear_refs").write_text("5")  # forgets the peak so far
    before, start = status_bytes("VmRSS"), time.perf_counter()
    if action == "save":
        lib.save(state, path)
    else:
        state = lib.load(path, mmap=action == "mmap")
    return time.perf_counter() - start, status_bytes("VmHWM") - before


def compare(action, path, megabytes, repeats):
    runs = {library: [] for library in LIBRARIES}
    for _ in range(repeats):
        for library in LIBRARIES:
            command = [sys.executable, __file__, "--one", library, action, path, str(megabytes)]
            runs[library].append(json.loads(subprocess.check_output(command)))
    size = path.stat().st_size
    (our_time, our_memory), (their_time, their_memory) = (
        map(statistics.median, zip(*runs[library], strict=True)) for library in LIBRARIES
    )
    print(
        f"{megabytes:>6} {action:>6} {our_time:>8.3f} {their_time:>8.3f} "
        f"{our_time / their_time:>6.2f} {our_memory / size:>12.2f} {their_memory / size:>12.2f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--megabytes", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--folder", help="where to write the files")
    parser.add_argument("--one", nargs=4, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.one:
        print(json.dumps(measure(*arguments.one)))
        return
    print("    MB action  ours, s torch, s  ratio  ours, files torch, files")
    with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
        for megabytes in arguments.megabytes:
            for action in ("save", "load", "mmap"):
                compare(action, Path(folder, "model.pt"), megabytes, arguments.repeats)


if __name__ == "__main__":
    main()
