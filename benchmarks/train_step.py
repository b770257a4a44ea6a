"""Step time and peak memory beside PyTorch, for the classic workloads and for today's.

    python benchmarks/train_step.py [FILTER ...] [--quick] [--device cuda] [--json FILE]

Each library runs a workload in a fresh process, with its default threads. The processes take short
turns, so that they meet the machine in the same moods. A turn gives the median of a few steps, and
a library's time is the geometric mean of its turns. All start from one seed with no weights copied,
and their first losses must agree.

PyTorch is timed as installed, and at its best: with MKL told that the processor is Intel's, since
it takes a slower path on any other, and with an allocator that keeps its pages. That needs Linux
and a C compiler. Its memory is then not compared.

On a GPU, which needs a CUDA build of PyTorch, memory is the peak that tensors take there. A step
ends by reading its loss, so it includes the wait. Dropout's masks differ, so losses agree loosely.
"""

import argparse
import contextlib
import fnmatch
import gc
import importlib
import itertools
import json
import math
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parent.parent))
WARM_UP, TURNS, QUICK_TURNS = 3, 8, 2
SECONDS, FEWEST_STEPS = 0.1, 2  # of a turn
SETTLING = 0.01  # seconds, after which idle threads no longer spin
TOLERANCE = {"cpu": 2e-3, "cuda": 5e-2}
ANY_PROCESSOR = """
int mkl_serv_intel_cpu_true(void) { return 1; }
int mkl_serv_cpuiszen(void) { return 0; }
"""


def groups():
    """The workloads by their names, in groups. It imports the library of this process."""
    import gpu_workloads
    import recent_workloads
    import workloads

    found = {
        "classic training": workloads.TRAINING,
        "classic inference": workloads.INFERENCE,
        "today's": recent_workloads.RECENT,
    }
    if workloads.DEVICE == "cuda":
        found["full size"] = gpu_workloads.FULL_SIZE
    return {title: {build.__name__: build for build in group} for title, group in found.items()}


def serve(name, count):
    """Times a turn for each line of its input, and at the end prints all that it found."""
    import workloads

    (build,) = (group[name] for group in groups().values() if name in group)
    workloads.torch.manual_seed(0)
    step = build()
    if os.environ.get("BENCHMARK_COMPILE"):
        step = workloads.torch.compile(step)
    began, losses = time.perf_counter(), [step()]
    found = {"first": time.perf_counter() - began, "turns": []}
    found["losses"] = losses + [step() for _ in range(WARM_UP - 1)]
    print(flush=True)
    for _ in sys.stdin:
        step()  # the others have had the caches
        times = []
        while sum(times) < SECONDS or len(times) < FEWEST_STEPS:
            times.append(timeit.timeit(step, gc.enable, number=1))
        found["turns"].append(1e3 * statistics.median(times))
        time.sleep(SETTLING)
        print(flush=True)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    found["mb"] = peak / (2**20 if sys.platform == "darwin" else 2**10)
    if workloads.DEVICE != "cpu":
        found["mb"] = workloads.torch.cuda.max_memory_allocated() / 2**20
    print(json.dumps({**found, "operations": count and count_operations(step)}))


def count_operations(step):
    """The arithmetic in one step's products and convolutions, if each were done the plain way."""
    import torch
    from torch.utils.flop_counter import FlopCounterMode

    def convolution_backward(grad, x, weight, *settings, out_shape):
        transposed, wanted = settings[4], settings[-1]
        pixels = math.prod(x if transposed else grad) // weight[0]
        return 2 * pixels * math.prod(weight) * sum(wanted[:2])

    torch.backends.mkldnn.enabled = False  # its fused layers can't be counted
    ours = {torch.ops.aten.convolution_backward: convolution_backward}
    plain_attention = torch.nn.attention.sdpa_kernel(torch.nn.attention.SDPBackend.MATH)
    with plain_attention, FlopCounterMode(display=False, custom_mapping=ours) as counter:
        step()
    return counter.get_total_flops()


def pytorch_at_its_best(folder):
    """The variables that give PyTorch its best, or None. It builds a library in the folder."""
    compiler, library = shutil.which("cc"), str(Path(folder) / "any_processor.so")
    if sys.platform != "linux" or compiler is None:
        return None
    command = [compiler, "-shared", "-fPIC", "-xc", "-", "-o", library]
    subprocess.run(command, input=ANY_PROCESSOR, text=True, check=True)
    return {
        "LD_PRELOAD": f"{library} {os.environ.get('LD_PRELOAD', '')}".strip(),
        "MALLOC_MMAP_THRESHOLD_": str(2**30),
        "MALLOC_TRIM_THRESHOLD_": str(2**32),
    }


def in_turns(name, ways, turns):
    """What a process finds for each way, which is given by its environment's variables."""
    command, pipe = [sys.executable, __file__, "--serve", name], subprocess.PIPE
    with contextlib.ExitStack() as stack:
        processes = {}
        for turn, way in itertools.product(range(1 + turns), ways):
            if turn:
                print(file=processes[way].stdin, flush=True)
            else:
                started = subprocess.Popen(
                    command, stdin=pipe, stdout=pipe, text=True, env=os.environ | ways[way]
                )
                processes[way] = stack.enter_context(started)
            if not processes[way].stdout.readline():
                sys.exit(f"{name} failed")
        return {way: json.loads(process.communicate()[0]) for way, process in processes.items()}


def measured(name, ways, rounds, turns=TURNS, at_first=None):
    """Several rounds of that, each in fresh processes. Some ways may differ in the first."""
    runs = [in_turns(name, ways | (at_first or {}), turns)]
    runs += [in_turns(name, ways, turns) for _ in range(rounds - 1)]
    return {
        way: {
            **runs[0][way],
            "mb": min(run[way]["mb"] for run in runs),
            "ms": statistics.geometric_mean(ms for run in runs for ms in run[way]["turns"]),
        }
        for way in ways
    }


def choose_runners(arguments, folder):
    """The variables of each way to run a workload: ours, and then those of PyTorch."""
    runners = {
        "ours": {"BENCHMARK_LIBRARY": "minitorch_plus"},
        "pytorch": {"BENCHMARK_LIBRARY": "torch"},
    }
    if arguments.device == "cpu" and (variables := pytorch_at_its_best(folder)):
        runners["best"] = runners["pytorch"] | variables
        if arguments.quick:
            del runners["pytorch"]
    return runners


def compare(name, runners, arguments, peak):
    counting = {"pytorch": runners["pytorch"] | {"BENCHMARK_COUNT": "1"}} if peak else None
    turns = QUICK_TURNS if arguments.quick else TURNS
    result = measured(name, runners, arguments.rounds, turns, counting)
    ours, *peers = result.values()
    pairs = zip(ours["losses"], peers[0]["losses"], strict=True)
    if not all(math.isclose(a, b, rel_tol=TOLERANCE[arguments.device]) for a, b in pairs):
        sys.exit(f"{name}: our losses {ours['losses']} are not PyTorch's {peers[0]['losses']}")
    ratios = {peer: ours["ms"] / result[peer]["ms"] for peer in list(runners)[1:]}
    of_peak = result["pytorch"]["operations"] / ours["ms"] * 1e3 / peak if peak else None
    return {**result, "ratios": ratios, "of_peak": of_peak}


def report(title, names, runners, arguments, peak):
    peers, results = list(runners)[1:], {}
    headings = [{"pytorch": "PyTorch", "best": "its best"}[peer] for peer in peers]
    times = "".join(f"{heading:>10}  ratio" for heading in headings)
    memory = "   PyTorch  ratio" * ("pytorch" in peers)
    print(f"\n{title:17}       ms{times}     MB{memory}" + "  of peak" * bool(peak))
    for name in names:
        row = results[name] = compare(name, runners, arguments, peak)
        ours, theirs = row["ours"], row.get("pytorch")
        times = "".join(f"{row[peer]['ms']:10.2f}{row['ratios'][peer]:7.2f}" for peer in peers)
        memory = f"{theirs['mb']:10.0f}{ours['mb'] / theirs['mb']:7.2f}" if theirs else ""
        share = f"{row['of_peak']:9.0%}" if peak else ""
        print(f"{name:17}{ours['ms']:9.2f}{times}{ours['mb']:7.0f}{memory}{share}", flush=True)
    means = (statistics.geometric_mean(row["ratios"][p] for row in results.values()) for p in peers)
    print(f"{'geometric mean':26}" + "".join(f"{mean:17.2f}" for mean in means))
    return results


def read_arguments(parser):
    filters = "a workload, a pattern such as 'llama*', or 'classic', 'today' or, on a GPU, 'full'"
    parser.add_argument("filters", nargs="*", metavar="FILTER", help=filters)
    parser.add_argument("--quick", action="store_true", help="few turns, and one PyTorch")
    parser.add_argument("--device", choices=list(TOLERANCE), default="cpu")
    parser.add_argument("--rounds", type=int, default=1, help="processes for each library")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the results here")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    return parser.parse_args()


def selected(filters, parser):
    """The names that the filters let through, in their groups."""
    known, chosen = groups(), set()
    for pattern in filters or ["*"]:
        found = {
            name
            for title, group in known.items()
            for name in group
            if fnmatch.fnmatch(name, pattern) or title.startswith(pattern)
        }
        if not found:
            names = ", ".join(name for group in known.values() for name in group)
            parser.error(f"no workload matches {pattern!r}; choose from {names}")
        chosen |= found
    return {title: [name for name in group if name in chosen] for title, group in known.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    arguments = read_arguments(parser)
    if arguments.serve:
        return serve(*arguments.filters, "BENCHMARK_COUNT" in os.environ)
    os.environ["BENCHMARK_DEVICE"] = arguments.device
    chosen, results, peak = selected(arguments.filters, parser), {}, None
    if arguments.device == "cuda":
        for library in ("minitorch_plus", "torch"):
            if not importlib.import_module(library).cuda.is_available():
                parser.error(f"{library} finds no GPU; see docs/gpu.rst")
    elif not arguments.quick and chosen["classic training"] + chosen["classic inference"]:
        from peak_rate import peak_operations_per_second

        peak = peak_operations_per_second()
        print(f"measured peak: {peak / 1e9:.0f} GFLOP/s in float32")
    with tempfile.TemporaryDirectory() as folder:
        runners = choose_runners(arguments, folder)
        for title, names in chosen.items():
            if names:
                in_float32 = title.startswith("classic")
                results |= report(title, names, runners, arguments, peak if in_float32 else None)
    if arguments.json:
        arguments.json.write_text(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
