"""The cost of one recorded scalar op, forward and backward, beside PyTorch's.

Each library multiplies a chain of 0-d tensors and differentiates it, in turns, in one process.
The best round of each counts. Run it as ``python benchmarks/op_overhead.py``.
"""

import argparse
import math
import time

import torch

import minitorch_plus

FACTOR = 1.0001


def one_round(library, length):
    """Microseconds an op, forward and backward, and the gradient that came out."""
    factor = library.tensor(FACTOR, requires_grad=True)
    product = library.tensor(1.0)
    start = time.perf_counter()
    for _ in range(length):
        product = product * factor
    middle = time.perf_counter()
    product.backward()
    end = time.perf_counter()
    return (middle - start) / length * 1e6, (end - middle) / length * 1e6, factor.grad.item()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--length", type=int, default=1000, help="ops in the chain")
    parser.add_argument("--rounds", type=int, default=50)
    options = parser.parse_args()
    rounds = [
        [one_round(library, options.length) for library in (minitorch_plus, torch)]
        for _ in range(options.rounds)
    ]
    ours, theirs = (min(side, key=lambda r: r[0] + r[1]) for side in zip(*rounds, strict=True))
    if not math.isclose(ours[2], theirs[2], rel_tol=1e-3):
        raise SystemExit(f"the gradients differ: {ours[2]} and PyTorch's {theirs[2]}")
    print(f"{'microseconds an op':<20}{'ours':>8}{'PyTorch':>9}{'ratio':>7}")
    for name, part in (("forward", slice(1)), ("backward", slice(1, 2)), ("both", slice(2))):
        a, b = sum(ours[part]), sum(theirs[part])
        print(f"{name:<20}{a:8.2f}{b:9.2f}{a / b:7.2f}")


if __name__ == "__main__":
    main()
