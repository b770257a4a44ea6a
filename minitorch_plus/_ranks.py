"""Gives a process that ``mpiexec`` or ``srun`` started the variables that PyTorch programs read.

Importing this module does it, best before NumPy is imported: its BLAS counts threads only once.
"""

from __future__ import annotations

import os
from collections.abc import MutableMapping

# Each launcher's names for the rank, the size, the rank on this machine and the ranks on it.
_LAUNCHERS = (
    [f"OMPI_COMM_WORLD_{name}" for name in ("RANK", "SIZE", "LOCAL_RANK", "LOCAL_SIZE")],
    ["PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID", "MPI_LOCALNRANKS"],
    ["SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID", "SLURM_STEP_TASKS_PER_NODE"],
)


def adopt(environment: MutableMapping[str, str]) -> None:
    """Sets ``RANK``, ``WORLD_SIZE``, ``LOCAL_RANK`` and a share of the cores, where unset."""
    for names in _LAUNCHERS:
        if not all(name in environment for name in names):
            continue
        rank, size, local_rank, local_size = (environment[name] for name in names)
        if names[0] == "SLURM_PROCID":
            if size == "1":  # an interactive shell, or a launcher of its own
                return
            local_size = _tasks_on_node(local_size, int(environment.get("SLURM_NODEID", 0)))
        environment.setdefault("RANK", rank)
        environment.setdefault("WORLD_SIZE", size)
        environment.setdefault("LOCAL_RANK", local_rank)
        environment.setdefault("LOCAL_WORLD_SIZE", local_size)
        cores = environment.get("SLURM_CPUS_PER_TASK") or str(share_of_cores(int(local_size)))
        environment.setdefault("OMP_NUM_THREADS", cores)
        return


def share_of_cores(ranks: int) -> int:
    """The cores for one of this machine's ranks. One that its launcher pinned keeps all its own."""
    from ._kernels.cores import available_cores

    try:
        pinned = os.sched_getaffinity(0) < os.sched_getaffinity(os.getppid())
    except (AttributeError, OSError):
        pinned = False
    if pinned:
        return max(1, min(available_cores(), (os.cpu_count() or 1) // ranks))
    return max(1, available_cores() // ranks)


def _tasks_on_node(counts: str, node: int) -> str:
    """Reads Slurm's list of counts, in which ``4(x2),3`` stands for ``4,4,3``."""
    runs = [run.rstrip(")").partition("(x") for run in counts.split(",")]
    return [count for count, _, repeats in runs for _ in range(int(repeats or 1))][node]


adopt(os.environ)
