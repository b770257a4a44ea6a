"""Step time and peak memory beside PyTorch, for the classic workloads and for today's.

    python benchmarks/train_step.py [FILTER ...] [--quick] [--device cuda] [--json FILE]

Each library runs in fresh processes, in turn, with its default threads. A process warms up, and
then reports the median of its steps; the best process of each library counts. Both start from
one seed with no weights copied, and their first losses must agree.

PyTorch is timed as installed, and at its best: with MKL told that the processor is Intel's, since
it takes a slower path on any other, and with an allocator that keeps its pages. That needs Linux
and a C compiler. Its memory is then not compared, so one process serves all the workloads.

On a GPU, which needs a CUDA build of PyTorch, memory is the peak that tensors take there. A step
ends by reading its loss, so it includes the wait. Dropout's masks differ, so losses agree loosely.
"""

import argparse
import contextlib
import fnmatch
import functools
import importlib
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
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parent.parent))
# Steps to warm up; and the fewest seconds and steps to time.
FULL, QUICK = (3, 0.8, 3), (2, 0.3, 3)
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


def measure(name, quick, count):
    import workloads

    (build,) = (group[name] for group in groups().values() if name in group)
    warm_up, seconds, fewest_steps = QUICK if quick else FULL
    workloads.torch.manual_seed(0)
    step = build()
    if os.environ.get("BENCHMARK_COMPILE"):
        step = workloads.torch.compile(step)
    began, losses = time.perf_counter(), [step()]
    first = time.perf_counter() - began
    losses, times = losses + [step() for _ in range(warm_up - 1)], []
    while sum(times) < seconds or len(times) < fewest_steps:
        began = time.perf_counter()
        step()
        times.append(time.perf_counter() - began)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    if workloads.DEVICE != "cpu":
        megabytes = workloads.torch.cuda.max_memory_allocated() / 2**20
    found = {
        "ms": 1e3 * statistics.median(times),
        "mb": megabytes,
        "losses": losses,
        "first": first,
    }
    return {**found, "operations": count_operations(step)} if count else found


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


def start(variables):
    """A process that measures each workload that it is asked for, until its input ends."""
    command, pipe = [sys.executable, __file__, "--serve"], subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=os.environ | variables)


def serve():
    for request in sys.stdin:
        print(json.dumps(measure(*json.loads(request))), flush=True)


def ask(process, *request):
    print(json.dumps(request), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline() or sys.exit(f"{request[0]} failed"))


def in_fresh_process(library, *request):
    with start({"BENCHMARK_LIBRARY": library}) as process:
        return ask(process, *request)


@contextlib.contextmanager
def choose_runners(arguments):
    """The functions that measure a workload: ours, and then those of PyTorch."""
    runners = {
        "ours": functools.partial(in_fresh_process, "minitorch_plus"),
        "pytorch": functools.partial(in_fresh_process, "torch"),
    }
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        if arguments.device == "cpu" and (variables := pytorch_at_its_best(folder)):
            process = stack.enter_context(start({"BENCHMARK_LIBRARY": "torch", **variables}))
            runners["best"] = functools.partial(ask, process)
            ask(process, "tiny", True, False)  # so that its imports are over before any timing
            if arguments.quick:
                del runners["pytorch"]
        yield runners


def compare(name, runners, arguments, peak):
    runs = {runner: [] for runner in runners}
    for _ in range(arguments.rounds):
        for runner, found in runs.items():
            count = bool(peak) and runner == "pytorch" and not found
            found.append(runners[runner](name, arguments.quick, count))
    result = {
        runner: {**found[0], **{key: min(run[key] for run in found) for key in ("ms", "mb")}}
        for runner, found in runs.items()
    }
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
    parser.add_argument("--quick", action="store_true", help="few steps, and one PyTorch")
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
        return serve()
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
    with choose_runners(arguments) as runners:
        for title, names in chosen.items():
            if names:
                in_float32 = title.startswith("classic")
                results |= report(title, names, runners, arguments, peak if in_float32 else None)
    if arguments.json:
        arguments.json.write_text(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
