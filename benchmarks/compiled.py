"""Today's workloads under ``compile``, beside eager code and beside PyTorch's compiler.

    python benchmarks/compiled.py [FILTER ...] [--rounds N] [--turns N] [--without-inductor]

The whole step is compiled: forward, backward and optimizer. The method is that of
``train_step.py``, and PyTorch is at its best, eager or compiled. Our first step is timed twice in
fresh processes: with an empty cache of kernels, and with the cache that this left. PyTorch's
compiler starts with an empty cache too, and needs a C++ compiler.
"""

import argparse
import math
import statistics
import sys
import tempfile

from train_step import TOLERANCE, TURNS, in_turns, measured, pytorch_at_its_best, selected

BEYOND_INDUCTOR = {"physics"}  # PyTorch's compiler raises on its higher derivatives


def compare(name, best, arguments):
    """What each way measured, and the seconds of our first steps."""
    with tempfile.TemporaryDirectory() as cache:
        ours = {"BENCHMARK_LIBRARY": "minitorch_plus", "MINITORCH_KERNEL_CACHE": cache}
        theirs = best | {"BENCHMARK_LIBRARY": "torch", "TORCHINDUCTOR_CACHE_DIR": cache}
        compiling = {"BENCHMARK_COMPILE": "1"}
        ways = {"compiled": ours | compiling, "eager": ours, "pytorch": theirs}
        if not (arguments.without_inductor or name in BEYOND_INDUCTOR):
            ways["inductor"] = theirs | compiling | {"TORCH_LOGS": "-all"}  # or it buries the table
        cold = in_turns(name, {"compiled": ways["compiled"]}, 0)["compiled"]["first"]
        found = measured(name, ways, arguments.rounds, arguments.turns)
    ours, theirs = found["compiled"]["losses"], found["pytorch"]["losses"]
    if not all(
        math.isclose(a, b, rel_tol=TOLERANCE["cpu"]) for a, b in zip(ours, theirs, strict=True)
    ):
        sys.exit(f"{name}: our losses {ours} are not PyTorch's {theirs}")
    return found, cold, found["compiled"]["first"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("filters", nargs="*", metavar="FILTER", default=["today"])
    parser.add_argument("--rounds", type=int, default=1, help="processes for each way")
    parser.add_argument("--turns", type=int, default=TURNS, help="of each process")
    parser.add_argument("--without-inductor", action="store_true", help="it takes minutes")
    arguments = parser.parse_args()
    names = [name for group in selected(arguments.filters, parser).values() for name in group]
    peers = {"eager": "our eager", "pytorch": "PyTorch", "inductor": "compiled"}
    if arguments.without_inductor:
        del peers["inductor"]
    headings = "".join(f"{heading:>10} ratio" for heading in peers.values())
    print(f"{'ms':>23}{headings}  first step, s: cold, warm{', PyTorch' * ('inductor' in peers)}")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        best = pytorch_at_its_best(folder) or {}
        for name in names:
            found, *firsts = compare(name, best, arguments)
            ms = found["compiled"]["ms"]
            ratios.append({peer: ms / found[peer]["ms"] for peer in peers if peer in found})
            row = "".join(
                f"{found[peer]['ms']:10.1f}{ratios[-1][peer]:6.2f}" if peer in found else " " * 16
                for peer in peers
            )
            firsts += [found["inductor"]["first"]] if "inductor" in found else []
            print(f"{name:16}{ms:7.1f}{row}  {''.join(f'{x:7.1f}' for x in firsts)}", flush=True)
    columns = ([row[peer] for row in ratios if peer in row] for peer in peers)
    means = map(statistics.geometric_mean, filter(None, columns))
    print(f"{'geometric mean':23}" + "".join(f"{mean:16.2f}" for mean in means))


if __name__ == "__main__":
    main()
