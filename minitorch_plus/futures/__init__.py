"""Results that will be ready later."""

from ._future import Future
from ._together import collect_all, wait_all

__all__ = ["Future", "collect_all", "wait_all"]
