"""Data-parallel throughput, the time of an all-reduce beside gloo's, and an estimate of scaling.

    python benchmarks/distributed.py [--rounds N] [--steps N] [--gbits G] [--latency-us L]

Every rank has one thread and a batch of 32 for ``resnet``. The jobs take turns; each reports its
median, and the best of each kind counts. Everything stays on this machine.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BATCH, MESSAGE_BYTES, LIMIT = 32, 10_000_000, 300


def median_seconds(function, count, warm_up):
    times = []
    for _ in range(warm_up + count):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return statistics.median(times[warm_up:])


def time_all_reduce(torch, count):
    message = torch.zeros(MESSAGE_BYTES // 4)
    return median_seconds(lambda: torch.distributed.all_reduce(message), count, 3)


def our_rank(steps):
    import workloads as w

    torch, nn = w.torch, w.nn
    torch.distributed.init_process_group("mpi", timeout=timedelta(seconds=LIMIT))
    model, buckets = w.resnet18([*w.conv_bn(3, 64, 3), nn.ReLU(True)], 10), []
    if torch.distributed.get_world_size() > 1:  # one rank is the plain model, with no overhead
        model = nn.parallel.DistributedDataParallel(model)
        buckets = [4 * bucket.flat.numel() for bucket in model.reducer.buckets]
    step = w.training(model, torch.randn(BATCH, 3, 32, 32), w.labels(10, BATCH), w.momentum(model))
    return {
        "step": median_seconds(step, steps, 2),
        "all_reduce": time_all_reduce(torch, 5 * steps),
        "buckets": buckets,
    }


def gloo_rank(steps, store):
    import torch

    place = {"rank": int(os.environ["RANK"]), "world_size": 2}
    torch.distributed.init_process_group("gloo", f"file://{store}", timedelta(seconds=60), **place)
    seconds = time_all_reduce(torch, 5 * steps)
    torch.distributed.destroy_process_group()
    return {"all_reduce": seconds}


def first_report(commands):
    """Runs commands side by side, each with its variables, and reads what the first prints."""
    loopback = "lo0" if sys.platform == "darwin" else "lo"
    common = {"OMP_NUM_THREADS": "1", "GLOO_SOCKET_IFNAME": loopback, "PYTHONPATH": str(ROOT)}
    jobs = [
        subprocess.Popen(
            [sys.executable, *words], env=os.environ | common | more, stdout=subprocess.PIPE
        )
        for words, more in commands
    ]
    try:
        outputs = [job.communicate(timeout=LIMIT)[0] for job in jobs]
    finally:
        for job in jobs:
            job.kill()
    if any(job.returncode for job in jobs):
        sys.exit("a job failed")
    return json.loads(outputs[0])


def run_ours(count, steps):
    launch = ["-m", "minitorch_plus", "run", f"--nproc={count}"]
    return first_report([([*launch, __file__, f"--steps={steps}", "--as-rank"], {})])


def run_gloo(steps):
    with tempfile.TemporaryDirectory() as folder:
        words = [__file__, f"--steps={steps}", f"--gloo-store={folder}/store"]
        return first_report([(words, {"RANK": str(rank)}) for rank in range(2)])


def network_seconds(machines, buckets, bytes_per_second, latency):
    """A reduce-scatter and an all-gather for each bucket, the flags and the buffers."""
    transfer = 2 * (machines - 1) / machines * sum(buckets) / bytes_per_second
    return transfer + (len(buckets) + 2) * 2 * math.log2(machines) * latency


def report(arguments):
    steps = arguments.steps
    rounds = [
        (run_ours(1, steps), run_ours(2, steps), run_gloo(steps)) for _ in range(arguments.rounds)
    ]
    alone, paired = (min(jobs[i]["step"] for jobs in rounds) for i in (0, 1))
    ours, gloo = (min(jobs[i]["all_reduce"] for jobs in rounds) for i in (1, 2))
    buckets = rounds[0][1]["buckets"]
    print(f"resnet step: {1e3 * alone:.0f} ms on one rank (T1), {1e3 * paired:.0f} ms on two (T2)")
    print(f"throughput of two ranks over one: {2 * alone / paired:.2f} (target: at least 1.7)")
    print(f"10 MB all-reduce: {1e3 * ours:.2f} ms, gloo {1e3 * gloo:.2f} ms")
    print(f"time over gloo's: {ours / gloo:.2f} (target: at most 1)")
    print(f"gradients: {sum(buckets) / 1e6:.1f} MB (M) in {len(buckets)} buckets (k): {buckets}")
    print(f"ESTIMATE, not measured: one rank a machine, {arguments.latency_us:g} us a message")
    for gbits in arguments.gbits:
        for machines in (2, 8, 64):
            network = network_seconds(
                machines, buckets, gbits * 1e9 / 8, arguments.latency_us / 1e6
            )
            speed_up = machines * alone / (max(alone, paired) + network)
            print(f"  {gbits:g} Gbit/s, {machines} machines: {speed_up:.1f} times one machine")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--steps", type=int, default=8)
    parser.add_argument("--gbits", type=float, nargs="+", default=[10, 100])
    parser.add_argument("--latency-us", type=float, default=50)
    parser.add_argument("--as-rank", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--gloo-store", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if not (arguments.as_rank or arguments.gloo_store):
        return report(arguments)
    steps = arguments.steps
    figures = our_rank(steps) if arguments.as_rank else gloo_rank(steps, arguments.gloo_store)
    if os.environ["RANK"] == "0":
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
