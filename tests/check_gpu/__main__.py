"""Runs the GPU's tests, and then the benchmarks beside PyTorch, within ten minutes.

    python tests/check_gpu [--minutes 10] [TESTS ...]

It needs NumPy, CuPy, pytest and PyTorch, and no network. Half the time goes to the tests, and the
rest to the benchmarks. Each half starts with what matters most and says what it did not reach.
Kernels are compiled once and kept, so a second run gets further.
"""

import argparse
import collections
import contextlib
import importlib.util
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORKLOADS = "gpt2_{half} resnet18_fp32 resnet18_{half} gpt2_fp32 transformer mlp cnn lstm".split()
MOST_WORKERS = 12  # each takes some of the GPU's memory, and most of their time goes to NVRTC
MOST_FAILURES_SHOWN = 20


def run_until(deadline, *arguments, **streams):
    """Python's exit status, or None if it had to be stopped."""
    if deadline <= time.time():
        return None
    paths = [ROOT, ROOT / "tests", *filter(None, [os.environ.get("PYTHONPATH")])]
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths))}
    command = [sys.executable, *map(str, arguments)]
    child = subprocess.Popen(command, cwd=ROOT, env=variables, start_new_session=True, **streams)
    try:
        return child.wait(deadline - time.time())
    except subprocess.TimeoutExpired:
        return None
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        child.wait()


def run_tests(paths, deadline):
    """Whether all the tests that were reached passed."""
    with tempfile.TemporaryDirectory() as name:
        folder, count = Path(name), min(len(os.sched_getaffinity(0)), MOST_WORKERS)
        with ThreadPoolExecutor(count) as pool:
            sound = list(pool.map(lambda n: work(folder, n, paths, deadline), range(count)))
        results = [json.loads(file.read_text()) for file in folder.glob("*.result")]
        total = int((folder / "total").read_text()) if (folder / "total").exists() else 0
    failures = sorted((test, why) for test, outcome, why in results if outcome == "failed")
    for place, (test, why) in enumerate(failures):
        print(f"FAILED {test}", *[why] * (place < MOST_FAILURES_SHOWN), sep="\n")
    skips = collections.Counter(why for _, outcome, why in results if outcome == "skipped")
    for why, times in skips.most_common():
        print(f"{times} skipped: {why}")
    passed = len(results) - len(failures) - skips.total()
    print(f"{passed} passed, {len(failures)} failed, {total - len(results)} not reached in time")
    return bool(passed and all(sound) and not failures)


def work(folder, number, paths, deadline):
    """Keeps a worker going, and says whether it could. A test that ends its process fails."""
    log, running = folder / f"{number}.log", folder / f"{number}.running"
    options = "-q", "--tb=short", "-p", "no:cacheprovider", "-p", "check_gpu.worker", "--gpu"
    while True:
        with log.open("w") as output:
            command = "-m", "pytest", *options, f"--worker={running}", *paths
            status = run_until(deadline, *command, stdout=output, stderr=output)
        if not status:
            return True
        if not running.exists():
            print(log.read_text()[-3000:])
            return False
        result, test = json.loads(running.read_text())
        running.unlink()
        if not Path(result).exists():
            Path(result).write_text(json.dumps([test, "failed", log.read_text()[:3000]]))


def run_benchmarks(deadline):
    """Whether all the benchmarks that were reached ran, and gave PyTorch's losses."""
    half = "bf16" if importlib.util.find_spec("ml_dtypes") else "fp16"
    if half == "fp16":
        print("CuPy has bfloat16 only with ml_dtypes, so float16 takes its place.")
    sound = True
    for name in (pattern.format(half=half) for pattern in WORKLOADS):
        status = run_until(deadline, "benchmarks/train_step.py", name, "--device=cuda", "--quick")
        if status != 0:
            print(f"{name}: {'not reached in time' if status is None else 'FAILED'}")
        sound &= not status
    return sound


def finds_a_gpu(library, deadline):
    probe = f"import {library} as torch; print('{library}:', torch.cuda.get_device_name())"
    return run_until(deadline, "-c", probe, stderr=subprocess.DEVNULL) == 0


def main():
    parser = argparse.ArgumentParser("check_gpu", description=__doc__.splitlines()[0])
    parser.add_argument("tests", nargs="*", help="by default, all that run on a GPU")
    parser.add_argument("--minutes", type=float, default=10)
    arguments = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    seconds = 0.98 * 60 * arguments.minutes
    end = time.time() + seconds
    ours, theirs = (finds_a_gpu(library, end) for library in ("minitorch_plus", "torch"))
    if not (ours and theirs):
        lacking = "PyTorch finds no GPU" if ours else "CuPy finds no GPU: the tests use the mock"
        print(f"{lacking}. Nothing will be timed.")
    sound = run_tests(arguments.tests, end - seconds / 2 * (ours and theirs))
    if ours and theirs:
        sound &= run_benchmarks(end)
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
