"""Turns anomaly detection on or off."""

from __future__ import annotations

from ._anomaly_watch import AnomalyWatch, active_watch, install


class set_detect_anomaly:
    """Turns ``detect_anomaly`` on or off in this thread.

    A plain call lasts; a ``with`` block restores the old setting.
    """

    def __init__(self, mode: bool, check_nan: bool = True) -> None:
        self._outer = active_watch()
        install(AnomalyWatch(check_nan) if mode else None)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        install(self._outer)
