"""Stands between MPI's launcher and one rank, and tells ``run --nproc`` how that rank ended.

It is run as a script, with four file descriptors: a pipe for its report, a pipe that closes if
``run`` is killed, and the user's standard output and error. It imports nothing of the package.
"""

import contextlib
import json
import os
import signal
import subprocess
import sys
import threading


def keep(reporting: int, lifeline: int, stdout: int, stderr: int) -> None:
    """Runs the rank to its end."""
    for descriptor in (reporting, lifeline, stdout, stderr):
        os.set_inheritable(descriptor, False)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGQUIT):
        signal.signal(number, lambda *_: None)  # the keeper must outlive its rank
    threading.Thread(target=_end_job_when_closed, args=[lifeline], daemon=True).start()
    command = json.loads(os.environ.pop("MINITORCH_RANK_COMMAND"))
    rank, size = os.environ["PMI_RANK"], os.environ["PMI_SIZE"]
    os.environ.update(RANK=rank, LOCAL_RANK=rank, WORLD_SIZE=size, LOCAL_WORLD_SIZE=size)
    status = subprocess.call(command, stdout=stdout, stderr=stderr, close_fds=False)
    with contextlib.suppress(BrokenPipeError):
        os.write(reporting, f"{rank} {status}\n".encode())


def _end_job_when_closed(lifeline: int) -> None:
    os.read(lifeline, 1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    keep(*map(int, sys.argv[1:]))
