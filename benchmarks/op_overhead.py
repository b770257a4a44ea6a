"""The cost of recorded ops on tiny tensors, forward and backward, beside PyTorch's.

Each library runs a chain of ops and differentiates it, in turns, in one process. The best round of
each pass counts. Run it as ``python benchmarks/op_overhead.py``.
"""

import argparse
import math
import time

import numpy as np
import torch

import minitorch_plus

FEATURES = 8


def scalar_chain(library, length):
    """Products of 0-d tensors. It gives the chain, its number of ops, and a leaf."""
    factor = library.tensor(1.0001, requires_grad=True)
    first = library.tensor(1.0)

    def chain():
        product = first
        for _ in range(length):
            product = product * factor
        return product

    return chain, length, factor


def mixed_chain(library, length):
    """Blocks of a linear layer, two slices, cat, view, a norm, softmax, a mean and a sum."""
    functional, random = library.nn.functional, np.random.default_rng(0)
    shapes = (4, FEATURES), (FEATURES, FEATURES), (FEATURES,), (FEATURES,), (FEATURES,)
    first, weight, bias, gain, shift = (
        library.tensor(random.standard_normal(shape, np.float32), requires_grad=True)
        for shape in shapes
    )
    blocks = length // 9

    def chain():
        x, total = first, 0.0
        for _ in range(blocks):
            x = functional.linear(x, weight, bias)
            x = library.cat([x[:, 4:], x[:, :4]], 0).view(4, FEATURES)
            x = functional.layer_norm(x, (FEATURES,), gain, shift)
            x = x.softmax(-1)
            total = total + x.mean()
        return total * x[0, 0]

    return chain, 9 * blocks, gain


def one_round(make, library, length):
    """Microseconds an op, forward and backward, and the size of the gradient that came out."""
    chain, count, leaf = make(library, length)
    start = time.perf_counter()
    result = chain()
    middle = time.perf_counter()
    result.backward()
    end = time.perf_counter()
    return (middle - start) / count * 1e6, (end - middle) / count * 1e6, leaf.grad.norm().item()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--length", type=int, default=1000, help="ops in a chain")
    parser.add_argument("--rounds", type=int, default=50)
    options = parser.parse_args()
    print(f"{'microseconds an op':<20}{'ours':>8}{'PyTorch':>9}{'ratio':>7}")
    for kind, make in (("scalar", scalar_chain), ("mixed", mixed_chain)):
        rounds = [
            [one_round(make, library, options.length) for library in (minitorch_plus, torch)]
            for _ in range(options.rounds)
        ]
        ours, theirs = np.min(rounds, axis=0)
        if not math.isclose(ours[2], theirs[2], rel_tol=1e-2):
            raise SystemExit(f"the gradients differ: {ours[2]} and PyTorch's {theirs[2]}")
        for name, part in (("forward", slice(1)), ("backward", slice(1, 2)), ("both", slice(2))):
            a, b = sum(ours[part]), sum(theirs[part])
            print(f"{kind + ' ' + name:<20}{a:8.2f}{b:9.2f}{a / b:7.2f}")


if __name__ == "__main__":
    main()
