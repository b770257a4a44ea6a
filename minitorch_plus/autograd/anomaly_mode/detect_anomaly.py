"""Anomaly detection for one block."""

from __future__ import annotations

from ._anomaly_watch import AnomalyWatch, active_watch, install


class detect_anomaly:
    """A context in which a failing step of backward shows the forward line that it came from.

    Both passes must run inside it, in this thread. It makes every recorded op much slower.

    Args:
        check_nan: A gradient that holds NaN is an error too.
    """

    def __init__(self, check_nan: bool = True) -> None:
        self.check_nan = check_nan
        self._outer: list[AnomalyWatch | None] = []

    def __enter__(self) -> None:
        self._outer.append(active_watch())
        install(AnomalyWatch(self.check_nan))

    def __exit__(self, *exception: object) -> None:
        install(self._outer.pop())
