"""Step time and peak memory beside PyTorch, for the models of ``workloads.py``.

    python benchmarks/train_step.py [WORKLOAD ...] [--device cuda] [--rounds N] [--json FILE]

Each library runs in fresh processes, in turn, with its default threads. A process warms up, and
then reports the median of its steps; the best process of each library counts. Both start from
one seed with no weights copied, and their first losses must agree.

On a GPU, which needs a CUDA build of PyTorch, memory is the peak that tensors take there. A step
ends by reading its loss, so it includes the wait. Dropout's masks differ, so losses agree loosely.
"""

import argparse
import importlib
import json
import math
import os
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parent.parent))
LIBRARIES = ("minitorch_plus", "torch")
WARM_UP, SECONDS, FEWEST_STEPS = 3, 1.5, 5
TOLERANCE = {"cpu": 2e-3, "cuda": 5e-2}


def measure(name):
    import workloads

    workloads.torch.manual_seed(0)
    step = getattr(workloads, name)()
    losses, times = [step() for _ in range(WARM_UP)], []
    while sum(times) < SECONDS or len(times) < FEWEST_STEPS:
        start = time.perf_counter()
        step()
        times.append(time.perf_counter() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    if workloads.DEVICE != "cpu":
        megabytes = workloads.torch.cuda.max_memory_allocated() / 2**20
    return {"ms": 1e3 * statistics.median(times), "mb": megabytes, "losses": losses}


def count_operations(name):
    """The arithmetic in one step's products and convolutions, if each were done the plain way."""
    import torch
    import workloads
    from torch.utils.flop_counter import FlopCounterMode

    def convolution_backward(grad, x, weight, *settings, out_shape):
        transposed, wanted = settings[4], settings[-1]
        pixels = math.prod(x if transposed else grad) // weight[0]
        return 2 * pixels * math.prod(weight) * sum(wanted[:2])

    torch.backends.mkldnn.enabled = False  # its fused layers can't be counted
    step, ours = (
        getattr(workloads, name)(),
        {torch.ops.aten.convolution_backward: convolution_backward},
    )
    plain_attention = torch.nn.attention.sdpa_kernel(torch.nn.attention.SDPBackend.MATH)
    with plain_attention, FlopCounterMode(display=False, custom_mapping=ours) as counter:
        step()
    return counter.get_total_flops()


def in_fresh_process(library, *arguments):
    command, environment = (
        [sys.executable, __file__, *arguments],
        {**os.environ, "BENCHMARK_LIBRARY": library},
    )
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout)


def compare(name, rounds, device):
    runs = [
        [in_fresh_process(library, "--measure", name) for library in LIBRARIES]
        for _ in range(rounds)
    ]
    ours, theirs = (
        {**found[0], **{key: min(run[key] for run in found) for key in ("ms", "mb")}}
        for found in zip(*runs, strict=True)
    )
    pairs = zip(ours["losses"], theirs["losses"], strict=True)
    if not all(math.isclose(a, b, rel_tol=TOLERANCE[device]) for a, b in pairs):
        sys.exit(f"{name}: our losses {ours['losses']} are not PyTorch's {theirs['losses']}")
    return {
        "ours": ours,
        "pytorch": theirs,
        "operations": in_fresh_process("torch", "--count", name) if device == "cpu" else None,
    }


def report(names, rounds, device):
    from peak_rate import peak_operations_per_second

    peak, results = device == "cpu" and peak_operations_per_second(), {}
    if peak:
        print(f"measured peak: {peak / 1e9:.0f} GFLOP/s in float32\n")
    print("workload                ms  PyTorch  ratio     MB  PyTorch  ratio  of peak")
    for name in names:
        result = results[name] = compare(name, rounds, device)
        ours, theirs = result["ours"], result["pytorch"]
        result["ratio"] = ours["ms"] / theirs["ms"]
        result["of_peak"] = result["operations"] / ours["ms"] * 1e3 / peak if peak else None
        print(
            f"{name:17}{ours['ms']:9.2f}{theirs['ms']:9.2f}{result['ratio']:7.2f}{ours['mb']:7.0f}"
            f"{theirs['mb']:9.0f}{ours['mb'] / theirs['mb']:7.2f}"
            + (f"{result['of_peak']:9.0%}" if peak else ""),
            flush=True,
        )
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help="all, if none is named")
    parser.add_argument("--device", choices=list(TOLERANCE), default="cpu")
    parser.add_argument("--rounds", type=int, default=3, help="processes for each library")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the results here")
    parser.add_argument("--measure", help=argparse.SUPPRESS)
    parser.add_argument("--count", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure or arguments.count:
        return print(
            json.dumps(
                measure(arguments.measure)
                if arguments.measure
                else count_operations(arguments.count)
            )
        )

    import workloads

    training = [workload.__name__ for workload in workloads.TRAINING]
    known = training + [workload.__name__ for workload in workloads.INFERENCE]
    if unknown := set(arguments.names) - set(known):
        parser.error(f"no workload {min(unknown)!r}; choose from {', '.join(known)}")
    os.environ["BENCHMARK_DEVICE"] = arguments.device
    if arguments.device == "cuda":
        for library in LIBRARIES:
            if not importlib.import_module(library).cuda.is_available():
                parser.error(f"{library} finds no GPU; see docs/gpu.rst")
    results = report(arguments.names or known, arguments.rounds, arguments.device)
    if ratios := [results[name]["ratio"] for name in training if name in results]:
        mean = statistics.geometric_mean(ratios)
        print(f"\ngeometric mean of {len(ratios)} training ratios: {mean:.2f}")
    if arguments.json:
        arguments.json.write_text(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
