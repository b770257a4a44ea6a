"""A group of processes that succeed or fail together."""

from __future__ import annotations

from multiprocessing.connection import wait
from typing import Any

from .process_exited_exception import ProcessExitedException
from .process_raised_exception import ProcessRaisedException

_SECONDS_TO_STOP = 10


class ProcessContext:
    """The processes that ``spawn`` started, each with a pipe on which it sends any traceback."""

    def __init__(self, processes: list[Any], pipes: list[Any]) -> None:
        self.processes = processes
        self._pipes = {pipe: index for index, pipe in enumerate(pipes)}
        self._running = {process.sentinel: index for index, process in enumerate(processes)}

    def pids(self) -> list[int]:
        """Their process ids."""
        return [process.pid for process in self.processes]

    def join(self, timeout: float | None = None) -> bool:
        """Waits for news of a process, and tells whether all have finished.

        If one has failed, this stops the others and raises.
        """
        if not self._running:
            return True
        ready: list[Any] = wait([*self._pipes, *self._running], timeout)
        for pipe in [pipe for pipe in self._pipes if pipe.poll()]:
            index = self._pipes.pop(pipe)
            with pipe:
                try:
                    trace = pipe.recv()
                except EOFError:
                    continue
            self._stop()
            message = f"\n\n-- Process {index} terminated with the following error:\n{trace}"
            raise ProcessRaisedException(message, index, self.processes[index].pid)
        for index in [self._running.pop(item) for item in ready if item in self._running]:
            process = self.processes[index]
            process.join()
            if code := process.exitcode:
                self._stop()
                cause = f"signal {-code}" if code < 0 else f"exit code {code}"
                message = f"process {index} terminated with {cause}"
                raise ProcessExitedException(message, index, process.pid, code)
        return not self._running

    def _stop(self) -> None:
        self._running.clear()
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            process.join(_SECONDS_TO_STOP)
            process.kill()
            process.join()
