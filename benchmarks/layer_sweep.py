"""Forward and backward of random layers beside PyTorch: shapes that no other benchmark names.

    python benchmarks/layer_sweep.py [--seed N] [--count N]

Each library times all the layers in a fresh process, in turn, three times; the best counts. Then
a few layers run at ten times the batch, to show that time and memory grow in proportion.
"""

import argparse
import importlib
import json
import math
import random
import statistics
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parent.parent))
LIBRARIES = ("minitorch_plus", "torch")
SECONDS = 0.08
GROWING = [
    ("Conv2d", (32, 48, 3, 1, 1), (8, 32, 28, 28)),
    ("Conv2d", (33, 17, 5, 2), (8, 33, 40, 40)),
    ("Conv2d", (64, 64, 3, 1, 1, 1, 64), (8, 64, 28, 28)),
    ("Linear", (500, 300), (400, 500)),
    ("BatchNorm2d", (48,), (8, 48, 28, 28)),
    ("LSTM", (64, 96), (20, 32, 64)),
]


def random_layer(rng):
    """A class of ``nn``, its arguments, and the shape of an input."""
    pick = rng.choice
    batch, dims = pick([1, 1, 2, 7, 16]), pick([1, 2, 2, 3])
    size = [rng.randint(*{1: (100, 1500), 2: (12, 64), 3: (10, 20)}[dims]) for _ in range(dims)]
    channels, filters = pick([1, 3, 7, 16, 33, 64, 97]), pick([1, 5, 16, 31, 64, 101])
    kind = pick(
        ["Conv"] * 5 + ["ConvTranspose", "Linear", "BatchNorm", "MaxPool", "LayerNorm", "GRU"]
    )
    if kind == "Linear":
        features = rng.randint(10, 1500)
        return kind, (features, rng.randint(1, 1500)), (batch * pick([1, 19]), features)
    if kind == "LayerNorm":
        return kind, (size[0] + channels,), (batch, 50, size[0] + channels)
    if kind == "GRU":
        return kind, (channels, filters + 20), (rng.randint(5, 60), batch, channels)
    if kind in ("BatchNorm", "MaxPool"):
        arguments = (channels,) if kind == "BatchNorm" else (pick([2, 3]), 2)
        return f"{kind}{dims}d", arguments, (batch, channels, *size)
    groups = pick([1, 1, 1, 2, 4, channels])
    channels, filters = (-(-n // groups) * groups for n in (channels, filters))
    kernel, stride, dilation = (
        pick([1, 3, 3, 5 if dims < 3 else 2]),
        pick([1, 1, 2]),
        pick([1, 1, 2]),
    )
    rest = (dilation, groups) if kind == "Conv" else (0, groups, True, dilation)
    return (
        f"{kind}{dims}d",
        (channels, filters, kernel, stride, kernel // 2, *rest),
        (batch, channels, *size),
    )


def stepper(torch, name, arguments, shape):
    torch.manual_seed(0)
    layer, x = getattr(torch.nn, name)(*arguments), torch.randn(shape, requires_grad=True)

    def forward():
        y = layer(x)
        return y[0] if isinstance(y, tuple) else y

    grad = torch.randn(forward().shape)

    def step():
        layer.zero_grad()
        x.grad = None
        forward().backward(grad)

    step()
    return step


def milliseconds(step):
    times = []
    while sum(times) < SECONDS or len(times) < 5:
        start = time.perf_counter()
        step()
        times.append(time.perf_counter() - start)
    return 1e3 * statistics.median(times)


def best_times(count, forwarded):
    best = {library: [math.inf] * count for library in LIBRARIES}
    for library in LIBRARIES * 3:
        output = subprocess.check_output(
            [sys.executable, __file__, *forwarded, "--measure", library]
        )
        best[library] = list(map(min, best[library], json.loads(output)))
    return best.values()


def sweep(layers, forwarded):
    best = best_times(len(layers), forwarded)
    print("     ms  PyTorch  ratio  layer")
    ratios = []
    for (name, arguments, shape), ours, theirs in zip(layers, *best, strict=True):
        ratios.append(ours / theirs)
        print(f"{ours:7.2f}{theirs:9.2f}{ratios[-1]:7.2f}  {name}{arguments} on {shape}")
    print(f"geometric mean {statistics.geometric_mean(ratios):.2f}, worst {max(ratios):.2f}\n")


def _batches(name, shape):
    dim = int(name == "LSTM")
    return [(*shape[:dim], shape[dim] * factor, *shape[dim + 1 :]) for factor in (1, 10)]


def growing_layers():
    return [
        (name, given, sizes) for name, given, shape in GROWING for sizes in _batches(name, shape)
    ]


def peak_bytes(layer):
    import minitorch_plus

    stepper(minitorch_plus, *layer)  # compiles the kernels
    minitorch_plus.memory.empty_cache()
    tracemalloc.start()
    stepper(minitorch_plus, *layer)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth():
    layers = growing_layers()
    costs = *best_times(len(layers), ["--growing"]), list(map(peak_bytes, layers))
    print("At ten times the batch:\n   time  PyTorch   memory  layer")
    for index, (name, arguments, shape) in enumerate(GROWING):
        ours, theirs, memory = (cost[2 * index + 1] / cost[2 * index] for cost in costs)
        print(f"{ours:6.1f}x{theirs:8.1f}x{memory:8.1f}x  {name}{arguments} on {shape}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=30)
    parser.add_argument("--measure", help=argparse.SUPPRESS)
    parser.add_argument("--growing", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    layers = [random_layer(rng) for _ in range(options.count)]
    if options.measure:
        layers = growing_layers() if options.growing else layers
        torch = importlib.import_module(options.measure)
        print(json.dumps([milliseconds(stepper(torch, *layer)) for layer in layers]))
    else:
        sweep(layers, sys.argv[1:])
        growth()


if __name__ == "__main__":
    main()
