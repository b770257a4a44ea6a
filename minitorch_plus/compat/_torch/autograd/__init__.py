"""For Lightning, which ends a profile that was left running before it starts its own."""

from ....profiler._recorder import Recorder

__all__ = ["_disable_profiler", "_profiler_enabled"]


def _profiler_enabled() -> bool:
    return bool(Recorder.active())


def _disable_profiler() -> None:
    for recorder in Recorder.active():
        recorder.detach()
