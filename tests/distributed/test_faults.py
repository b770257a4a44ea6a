"""A job with a fault ends, says which rank, and leaves a whole checkpoint and no process."""

import contextlib
import os
import shutil
import signal
import subprocess
import sysconfig
from pathlib import Path

import pytest

import minitorch_plus as torch

MESSAGES = {
    "raises": "rank 1 raised KeyError: 'no data'",
    "is killed": "rank 1 was killed by signal 9",
    "exits": "all_reduce can't finish on rank 0: rank 1 exited without reaching it",
    "never arrives": "all_reduce timed out after 2 s on rank 0: rank 1 never reached it",
}


@pytest.mark.parametrize("fault", MESSAGES)
def test_a_fault_ends_the_job_and_names_the_rank(jobs, tmp_path, fault):
    status, output = jobs.run(2, "faults.py", fault, tmp_path / "last.pt")
    assert status != 0 and MESSAGES[fault] in output, output
    assert torch.equal(torch.load(tmp_path / "last.pt")["weights"], torch.arange(1e6))


def test_a_rank_that_raises_before_it_joins_ends_the_job(jobs, tmp_path):
    status, output = jobs.run(2, "faults.py", "raises at once", tmp_path / "last.pt")
    assert status == 1 and "KeyError" in output and "rank 1 exited with status 1" in output, output


def test_the_start_times_out_if_a_rank_never_joins(jobs, tmp_path):
    status, output = jobs.run(2, "faults.py", "never starts", tmp_path / "last.pt")
    assert status == 1 and "in init_process_group: another rank never called it" in output, output


def network_sockets(pid):
    """The process's TCP and UDP sockets."""
    with contextlib.suppress(OSError):
        tables = [Path(f"/proc/{pid}/net/{name}") for name in ("tcp", "tcp6", "udp", "udp6")]
        rows = [row for t in tables if t.exists() for row in t.read_text().splitlines()[1:]]
        held = {os.readlink(link) for link in Path(f"/proc/{pid}/fd").iterdir()}
        return [row for row in rows if f"socket:[{row.split()[9]}]" in held]
    return []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_job_opens_no_port_and_ends_with_its_launcher(jobs, tmp_path, number):
    job = jobs.start(2, "faults.py", "waits", tmp_path / "last.pt", MPIEXEC_TIMEOUT="100")
    try:
        assert job.stdout.readline() == "waiting\n"
        assert len(jobs.processes()) >= 6
        assert [row for pid in jobs.processes() for row in network_sockets(pid)] == []
    finally:
        job.send_signal(number)
        status, _ = jobs.finish(job)
    assert status == (130 if number == signal.SIGINT else -number)


def test_a_rank_that_raises_ends_a_job_of_a_plain_mpiexec(jobs, tmp_path):
    # It listens on every interface, so it gets a network of its own.
    private = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"], timeout=20).returncode:
        pytest.skip("network namespaces are not available")
    launcher = [*private, Path(sysconfig.get_path("scripts"), "mpiexec")]
    status, output = jobs.run(2, "faults.py", "raises", tmp_path / "last.pt", launcher=launcher)
    assert status != 0 and MESSAGES["raises"] in output, output
