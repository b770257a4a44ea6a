"""A spawned process died."""


class ProcessExitedException(Exception):
    """A process that ``spawn`` started exited with a failure, or was killed by a signal."""

    def __init__(self, msg: str, error_index: int, error_pid: int, exit_code: int) -> None:
        super().__init__(msg, error_index, error_pid, exit_code)
        self.msg, self.error_index, self.pid = msg, error_index, error_pid
        self.exit_code = exit_code

    def __str__(self) -> str:
        return self.msg
