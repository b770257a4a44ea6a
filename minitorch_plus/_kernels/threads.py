"""How many threads the tuned kernels use."""

from __future__ import annotations

import math
import operator
import os
from pathlib import Path

__all__ = ["get_num_threads", "set_num_threads"]

_count = 0


def get_num_threads() -> int:
    """How many threads an op may use.

    Unless it was set, this is ``OMP_NUM_THREADS``, or else the number of cores that the process
    may run on, within its container's quota.
    """
    global _count
    if not _count:
        asked = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
        _count = (int(asked) if asked.isdecimal() else 0) or available_cores()
    return _count


def set_num_threads(count: int, /) -> None:
    """Sets how many threads the tuned kernels use. NumPy's BLAS keeps its own setting."""
    global _count
    if operator.index(count) < 1:
        raise RuntimeError(f"set_num_threads expects a positive integer, not {count}")
    _count = operator.index(count)


def available_cores(root: Path = Path("/")) -> int:
    """The cores in the process's affinity mask, or its cgroup's quota if that is less."""
    affinity = getattr(os, "sched_getaffinity", None)
    return min([len(affinity(0)) if affinity else os.cpu_count() or 1, *_quotas(root)])


def _read(path: Path) -> list[str]:
    try:
        return path.read_text().split()
    except OSError:
        return []


def _quotas(root: Path) -> list[int]:
    """The limits, in cores, of the process's cgroups and their parents, in version 1 or 2."""
    found = []
    groups = {"/", *(line.split(":", 2)[-1] for line in _read(root / "proc/self/cgroup"))}
    for group in {parent for name in groups for parent in (Path(name), *Path(name).parents)}:
        new, old = (root / f"sys/fs/cgroup{part}/{group}" for part in ("", "/cpu"))
        limit = _read(new / "cpu.max") or _read(old / "cpu.cfs_quota_us") + _read(
            old / "cpu.cfs_period_us"
        )
        if len(limit) == 2 and all(word.isdecimal() and int(word) for word in limit):
            found.append(math.ceil(int(limit[0]) / int(limit[1])))
    return found
