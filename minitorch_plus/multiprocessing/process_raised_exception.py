"""A spawned process raised."""


class ProcessRaisedException(Exception):
    """A process that ``spawn`` started raised an exception, whose traceback is in the message."""

    def __init__(self, msg: str, error_index: int, error_pid: int) -> None:
        super().__init__(msg, error_index, error_pid)
        self.msg, self.error_index, self.pid = msg, error_index, error_pid

    def __str__(self) -> str:
        return self.msg
