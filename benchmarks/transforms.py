"""``vmap`` over derivatives, beside PyTorch: per-sample gradients, and batched Hessians.

Each library runs each case in turns, in one process, and its best round counts. The results of the
two must agree. Run it as ``python benchmarks/transforms.py``.
"""

import argparse
import time

import numpy as np
import torch

import minitorch_plus

BATCH = 256


def per_sample_gradients(library):
    """The gradient of each image's loss by the parameters of a small CNN."""
    nn, func = library.nn, library.func
    net = nn.Sequential(
        nn.Conv2d(1, 16, 3), nn.ReLU(), nn.MaxPool2d(2), nn.Conv2d(16, 32, 3), nn.ReLU(),
        nn.MaxPool2d(2), nn.Flatten(), nn.Linear(800, 64), nn.ReLU(), nn.Linear(64, 10),
    )  # fmt: skip
    weights = {name: p.detach() for name, p in net.named_parameters()}
    images, labels = library.randn(BATCH, 1, 28, 28), library.randint(10, (BATCH,))

    def loss(weights, image, label):
        scores = func.functional_call(net, weights, image[None])
        return nn.functional.cross_entropy(scores, label[None])

    mapped = func.vmap(func.grad(loss), (None, 0, 0))
    return lambda: mapped(weights, images, labels)["3.weight"]


def hessians(library, inputs, width):
    """The second derivatives of an MLP's output by its input, at each of the points."""
    nn = library.nn
    net = nn.Sequential(
        nn.Linear(inputs, width), nn.Tanh(), nn.Linear(width, width), nn.Tanh(), nn.Linear(width, 1)
    )
    points = library.randn(BATCH, inputs)
    mapped = library.func.vmap(library.func.hessian(lambda x: net(x).sum()))
    return lambda: mapped(points)


CASES = {
    "per-sample gradients": per_sample_gradients,
    "hessians, 2-32-32-1": lambda library: hessians(library, 2, 32),
    "hessians, 16-128-128-1": lambda library: hessians(library, 16, 128),
}


def seconds(step):
    time.sleep(0.01)  # so that the other library's threads have stopped spinning
    step()
    start = time.perf_counter()
    step()
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    rounds = parser.parse_args().rounds
    print(f"{'milliseconds':<24}{'ours':>8}{'PyTorch':>9}{'ratio':>7}")
    for name, make in CASES.items():
        steps = []
        for library in (minitorch_plus, torch):
            library.manual_seed(0)
            steps.append(make(library))
        found, expected = (step().detach().numpy() for step in steps)
        if np.linalg.norm(found - expected) > 1e-2 * np.linalg.norm(expected):
            raise SystemExit(f"the {name} differ from PyTorch's")
        ours, theirs = np.min([[*map(seconds, steps)] for _ in range(rounds)], axis=0) * 1e3
        print(f"{name:<24}{ours:8.2f}{theirs:9.2f}{ours / theirs:7.2f}")


if __name__ == "__main__":
    main()
