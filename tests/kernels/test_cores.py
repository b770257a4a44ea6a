import os
import struct
import sys

import pytest

from minitorch_plus._kernels import cores

CPUS = "sys/devices/system/cpu/cpu"
HYPERTHREADS = {
    f"{CPUS}{n}/topology/thread_siblings_list": f"{n % 4},{n % 4 + 4}" for n in range(8)
}
HYBRID = {**HYPERTHREADS, "sys/devices/cpu_atom/cpus": "8-14,15"}
PHONE = {f"{CPUS}{n}/cpu_capacity": str(c) for n, c in enumerate([380] * 4 + [850] * 3 + [1024])}
OLD_CGROUP = {
    "sys/fs/cgroup/cpu/cpu.cfs_quota_us": "400000",
    "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000",
}


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's files")
@pytest.mark.parametrize(
    ("files", "allowed", "count"),
    [
        ({"sys/fs/cgroup/cpu.max": "250000 100000"}, range(64), 3),
        ({"sys/fs/cgroup/cpu.max": "max 100000"}, range(64), 64),
        ({"proc/self/cgroup": "0::/a/b", "sys/fs/cgroup/a/cpu.max": "50000 100000"}, range(64), 1),
        (OLD_CGROUP, range(64), 4),
        (HYPERTHREADS, range(8), 4),
        (HYPERTHREADS, [0, 4, 5], 2),
        (HYBRID, range(16), 4),
        (HYBRID, range(10, 16), 6),
        (PHONE, range(8), 4),
        (PHONE, range(3), 3),
    ],
)
def test_linux_counts_fast_cores_within_the_quota(files, allowed, count, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: allowed)
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert cores.available_cores(tmp_path) == count


def test_windows_counts_the_fastest_class():
    records = [struct.pack("<IIBB38x", 0, 48, 0, speed) for speed in (1, 1, 0, 0, 0)]
    assert cores._fastest(b"".join(records)) == 2


def test_the_system_itself_answers():
    ask = {"win32": cores._on_windows, "darwin": cores._on_macos}
    assert 1 <= ask.get(sys.platform, cores.available_cores)() <= os.cpu_count()
