"""The extra memory that one training step of attention takes, at two lengths, beside PyTorch's.

Each figure comes from a fresh process: its peak resident memory during forward and backward,
less what it held before them. Linear growth gives a ratio near 10, and quadratic one near 100.
It needs Linux. Run it as ``python benchmarks/attention_memory.py``.
"""

import argparse
import importlib
import math
import re
import subprocess
import sys
from pathlib import Path

import numpy as np

LENGTHS = 819, 8192
HEADS, FEATURES = 8, 64


def megabytes(field):
    return int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def measure(library, length, causal):
    """The extra megabytes, and a number that depends on every gradient."""
    lib = importlib.import_module(library)

    def inputs(*shape):
        values = np.random.default_rng(0).standard_normal((3, 1, *shape), np.float32)
        return [lib.from_numpy(part).requires_grad_() for part in values]

    def step(tensors):
        out = lib.nn.functional.scaled_dot_product_attention(*tensors, is_causal=causal)
        out.backward(tensors[0].detach())

    step(inputs(2, 128, FEATURES))  # loads and compiles the kernels
    tensors = inputs(HEADS, length, FEATURES)
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before = megabytes("VmRSS")
    step(tensors)
    return megabytes("VmHWM") - before, sum(x.grad.abs().mean().item() for x in tensors)


def in_fresh_process(library, length, causal):
    command = [sys.executable, __file__, "--measure", library, str(length)]
    text = subprocess.check_output(command + ["--causal"] * causal, text=True)
    return [float(word) for word in text.split()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--causal", action="store_true", help="hide the future")
    parser.add_argument("--measure", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.measure:
        print(*measure(options.measure[0], int(options.measure[1]), options.causal))
        return
    print(f"{'extra MB':<14}{'ours':>8}{'PyTorch':>9}{'ratio':>7}")
    rows = []
    for length in LENGTHS:
        (ours, check), (theirs, wanted) = (
            in_fresh_process(name, length, options.causal) for name in ("minitorch_plus", "torch")
        )
        if not math.isclose(check, wanted, rel_tol=1e-3):
            raise SystemExit(f"the gradients differ: {check} and PyTorch's {wanted}")
        print(f"{f'{length} tokens':<14}{ours:8.1f}{theirs:9.1f}{ours / theirs:7.2f}")
        rows.append((ours, theirs))
    short, long = rows
    print(f"{'growth':<14}{long[0] / short[0]:8.1f}{long[1] / short[1]:9.1f}")


if __name__ == "__main__":
    main()
