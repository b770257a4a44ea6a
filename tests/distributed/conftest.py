"""Starts real MPI jobs. Each has a time-out, and must leave no process behind."""

import contextlib
import os
import signal
import subprocess
import sys
import time
import uuid
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).parent / "programs"
ROOT = Path(__file__).parents[2]
LIMIT = 60

collect_ignore = ["programs"]


class Jobs:
    """Finds the processes that it started, and their descendants, by a mark in the environment."""

    def __init__(self):
        self.mark = uuid.uuid4().hex

    def start(self, count, program, *arguments, launcher=None, path=(), **variables):
        run = [sys.executable, "-m", "minitorch_plus", "run"]
        command = [*launcher, "-n", str(count), *run] if launcher else [*run, f"--nproc={count}"]
        environment = {key: value for key, value in os.environ.items() if key != "OMP_NUM_THREADS"}
        environment.update(variables, JOB_MARK=self.mark)
        environment["PYTHONPATH"] = os.pathsep.join(map(str, [ROOT, *path]))
        return subprocess.Popen(
            [*command, PROGRAMS / program, *map(str, arguments)],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            # Tests that run in the background inherit an ignored Ctrl-C, and would pass it on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def finish(self, job, limit=LIMIT):
        try:
            output = job.communicate(timeout=limit)[0]
            end = time.monotonic() + 2
            while self.processes() and time.monotonic() < end:
                time.sleep(0.02)
            assert self.processes() == [], output
        finally:
            job.kill()
            self.kill()
        return job.returncode, output

    def run(self, *arguments, **options):
        return self.finish(self.start(*arguments, **options))

    def processes(self):
        found = []
        for file in Path("/proc").glob("[0-9]*/environ"):
            with contextlib.suppress(OSError):
                if self.mark.encode() in file.read_bytes():
                    found.append(int(file.parent.name))
        return found

    def kill(self):
        for pid in self.processes():
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)


@pytest.fixture(scope="module")
def jobs():
    started = Jobs()
    yield started
    started.kill()
