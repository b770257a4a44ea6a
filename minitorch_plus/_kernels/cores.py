"""How many threads are worth running.

A hyperthread shares its core's vector units, and an op would wait for an efficiency core's part.
So only fast, physical cores count.
"""

from __future__ import annotations

import ctypes
import math
import os
import struct
import sys
from pathlib import Path


def available_cores(root: Path = Path("/")) -> int:
    """The fast cores that the process may run on, or its cgroup's quota if that is less."""
    if sys.platform == "linux":
        return min([_on_linux(root, set(os.sched_getaffinity(0))), *_quotas(root)])
    ask = {"darwin": _on_macos, "win32": _on_windows, "emscripten": lambda: 1}.get(sys.platform)
    return (ask and ask()) or os.cpu_count() or 1


def _on_linux(root: Path, allowed: set[int]) -> int:
    def fact(cpu: int, name: str) -> str:
        return "".join(_read(root / f"sys/devices/system/cpu/cpu{cpu}/{name}"))

    # Intel lists its efficiency cores, and ARM rates every core.
    allowed = allowed - _numbers("".join(_read(root / "sys/devices/cpu_atom/cpus"))) or allowed
    capacity = {cpu: int(fact(cpu, "cpu_capacity") or 1) for cpu in allowed}
    half = max(capacity.values()) / 2
    fast = [cpu for cpu in allowed if capacity[cpu] > half]
    return len({fact(cpu, "topology/thread_siblings_list") or cpu for cpu in fast})


def _numbers(listed: str) -> set[int]:
    """Reads a list such as ``0-3,8``."""
    spans = [span.split("-") for span in listed.split(",") if span]
    return {number for span in spans for number in range(int(span[0]), int(span[-1]) + 1)}


def _on_macos() -> int:
    count, size = ctypes.c_int(), ctypes.c_size_t(ctypes.sizeof(ctypes.c_int))
    ask = ctypes.CDLL(None).sysctlbyname
    for name in (b"hw.perflevel0.physicalcpu", b"hw.physicalcpu"):
        if ask(name, ctypes.byref(count), ctypes.byref(size), None, ctypes.c_size_t(0)) == 0:
            break
    return count.value


def _on_windows() -> int:
    ask = ctypes.windll.kernel32.GetLogicalProcessorInformationEx  # type: ignore[attr-defined]
    each_core, size = 0, ctypes.c_uint32()
    ask(each_core, None, ctypes.byref(size))
    records = ctypes.create_string_buffer(size.value)
    return _fastest(records.raw) if ask(each_core, records, ctypes.byref(size)) else 0


def _fastest(records: bytes) -> int:
    """How many of Windows' records of cores have the highest efficiency class: the most speed."""
    classes, at = [], 0
    while at < len(records):
        _, size, _, efficiency_class = struct.unpack_from("<IIBB", records, at)
        classes.append(efficiency_class)
        at += size
    return classes.count(max(classes, default=0))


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
