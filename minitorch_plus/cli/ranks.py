"""Runs a program as several ranks of one MPI job, on this machine.

MPICH's usual ``mpiexec`` listens on every interface, whatever its options. Its other launcher,
``mpiexec.gforker``, talks to the ranks over socket pairs, so the job opens no port at all.
"""

from __future__ import annotations

import contextlib
import json
import os
import select
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn

from .._core.gpu import device_count
from .._ranks import share_of_cores
from ..distributed._transport.start import ONE_MACHINE
from .command_error import CommandError

_LAUNCHER = "mpiexec.gforker"
_GRACE = 3.0  # seconds between asking the ranks to stop and killing them
_TICK = 0.1


def launch(count: int, arguments: Sequence[str]) -> int:
    """Gives ``run`` these arguments in each rank. Returns the first failure's status, or 0."""
    if count < 1:
        raise CommandError(f"--nproc must be at least 1, not {count}")
    if os.name != "posix":
        raise CommandError(
            "--nproc needs MPICH, which doesn't run on Windows. Use WSL, or Microsoft MPI with: "
            "mpiexec -n N python -m minitorch_plus run ..."
        )
    launcher = _find_launcher()
    reports, reporting = os.pipe()
    lifeline, held = os.pipe()
    passed = [reporting, lifeline, os.dup(1), os.dup(2)]
    keeper = [sys.executable, "-I", "-S", str(Path(__file__).with_name("rank_keeper.py"))]
    program = [sys.executable, "-m", "minitorch_plus", "run", *arguments]
    with _stopping_on_signals():
        job = subprocess.Popen(
            [launcher, "-n", str(count), *keeper, *map(str, passed)],
            env=_environment(count, program),
            pass_fds=passed,
            start_new_session=True,
        )
        try:
            for descriptor in passed:
                os.close(descriptor)
            return _first_failure(job, reports, count)
        finally:
            _end(job, reports)
            os.close(reports)
            os.close(held)


def _find_launcher() -> str:
    folders = [sysconfig.get_path("scripts"), os.path.dirname(sys.executable), *os.get_exec_path()]
    found = shutil.which(_LAUNCHER, path=os.pathsep.join(folders))
    if found is None:
        raise CommandError(
            f'--nproc needs MPICH\'s {_LAUNCHER}: pip install "minitorch_plus[distributed]". With '
            "another MPI, use: mpiexec -n N python -m minitorch_plus run ..."
        )
    return found


def _environment(count: int, program: list[str]) -> dict[str, str]:
    defaults = {"OMP_NUM_THREADS": str(share_of_cores(count)), "NCCL_SOCKET_IFNAME": "lo"}
    defaults |= {**ONE_MACHINE, **_for_libraries(count), "PYTHONUNBUFFERED": "1"}
    environment = {**defaults, **os.environ}
    environment.pop("MPIEXEC_USE_PORT", None)
    # Not on the launcher's command line, where a ":" would start another program.
    return {**environment, "MINITORCH_RANK_COMMAND": json.dumps(program)}


def _for_libraries(count: int) -> dict[str, str]:
    """What tells Lightning and accelerate that the ranks exist, and are one job."""
    # As torchrun sets them. Nothing listens at this address: it is only read and passed back.
    torchrun = {"TORCHELASTIC_RUN_ID": "none", "MASTER_ADDR": "127.0.0.1", "MASTER_PORT": "29500"}
    # On CPUs, Lightning would count one device, and accelerate would train a model on each rank.
    on_cpus = {} if device_count() else {"ACCELERATE_USE_CPU": "true"}
    return {**torchrun, **on_cpus, "PL_TRAINER_DEVICES": str(count)}


def _first_failure(job: subprocess.Popen[bytes], reports: int, count: int) -> int:
    """Waits until every rank has succeeded, or one has not."""
    while count:
        running = job.poll() is None
        reported = select.select([reports], [], [], _TICK)[0]
        if running and not reported:
            continue
        lines = os.read(reports, 1 << 16).splitlines() if reported else []
        if not lines:
            print("minitorch run: the job was aborted", file=sys.stderr)
            return 1
        for line in lines:
            rank, status = map(int, line.split())
            if status:
                how = f"exited with status {status}"
                if status < 0:
                    how = f"was killed by signal {-status} ({signal.strsignal(-status)})"
                print(f"minitorch run: rank {rank} {how}", file=sys.stderr)
                return status if status > 0 else 128 - status
            count -= 1
    with contextlib.suppress(subprocess.TimeoutExpired):
        job.wait(_GRACE)
    return 0


def _end(job: subprocess.Popen[bytes], reports: int) -> None:
    """Ends the ranks and whatever they started. The reports run dry once no keeper is left."""
    for number in (signal.SIGTERM, signal.SIGKILL):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(job.pid, number)
        job.kill()  # or it would report, as faults, the ranks that were told to stop
        end = time.monotonic() + _GRACE
        while select.select([reports], [], [], max(0.0, end - time.monotonic()))[0]:
            if not os.read(reports, 1 << 16):
                break
    job.wait()


@contextlib.contextmanager
def _stopping_on_signals() -> Iterator[None]:
    def stop(number: int, frame: object) -> NoReturn:
        raise SystemExit(128 + number)

    previous = {number: signal.signal(number, stop) for number in (signal.SIGTERM, signal.SIGHUP)}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
