"""For Lightning, which asks whether it may use ``profiler.profile``."""

__all__ = ["kineto_available"]


def kineto_available() -> bool:
    return True
