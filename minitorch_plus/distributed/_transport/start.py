"""Starts MPI, once in the life of a process."""

from __future__ import annotations

import atexit
import ctypes
import importlib
import os
import sys
import threading
from typing import Any

from .job import Job

# With these, MPI's network layers stay in shared memory or on the loopback interface.
ONE_MACHINE = {"UCX_TLS": "self,sm", "FI_PROVIDER": "tcp", "FI_TCP_IFACE": "lo"}
_LAUNCHED = ("PMI_RANK", "PMI_PORT", "PMIX_RANK", "OMPI_COMM_WORLD_RANK", "SLURM_PROCID")
_SHORTEST_START = 10.0  # seconds: ranks take different times to import their programs

_job: Job | None = None


def join_job(timeout: float) -> Job:
    """This process's link to the others, which is made on the first call."""
    global _job
    if _job is None:
        seconds = max(timeout, _SHORTEST_START)
        alarm = threading.Timer(seconds, _give_up, [seconds])  # MPI_Init has no time-out
        alarm.daemon = True
        alarm.start()
        try:
            _job = Job(_initialized_mpi())
        finally:
            alarm.cancel()
            alarm.join()
        if _job.size > 1:
            _job.end_all_on_uncaught_errors()
            atexit.register(_job.leave)
    return _job


def _initialized_mpi() -> Any:
    if not any(name in os.environ for name in _LAUNCHED):
        for name, value in ONE_MACHINE.items():
            os.environ.setdefault(name, value)
    try:
        settings = importlib.import_module("mpi4py").rc
        settings.initialize, settings.finalize = False, True
        mpi = importlib.import_module("mpi4py.MPI")
    except (ImportError, RuntimeError) as error:
        advice = 'pip install "minitorch_plus[distributed]"'
        if os.name == "nt":  # where the extra brings none
            advice = f"install Microsoft MPI, and then {advice}"
        raise RuntimeError(f"init_process_group needs MPI: {advice} ({error})") from None
    if not mpi.Is_initialized():
        _initialize(mpi)
    return mpi


def _initialize(mpi: Any) -> None:
    """mpi4py's own call keeps the interpreter's lock, which would silence the alarm."""
    initialize = getattr(ctypes.CDLL(mpi.__file__), "MPI_Init_thread", None)
    if initialize is None:
        mpi.Init_thread(mpi.THREAD_MULTIPLE)
        return
    if code := initialize(None, None, mpi.THREAD_MULTIPLE, ctypes.byref(ctypes.c_int())):
        raise RuntimeError(f"MPI could not start: error {code}")
    for comm in (mpi.COMM_WORLD, mpi.COMM_SELF):
        comm.Set_errhandler(mpi.ERRORS_RETURN)


def _give_up(seconds: float) -> None:
    print(
        f"rank {os.environ.get('RANK', '?')} timed out after {seconds:g} s in init_process_group: "
        "another rank never called it",
        file=sys.stderr,
        flush=True,
    )
    os._exit(1)
