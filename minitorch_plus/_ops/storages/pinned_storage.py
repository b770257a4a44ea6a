"""Memory that can't be paged out."""

from ..._core.storage import Storage


class PinnedStorage(Storage):
    """Memory whose pages are locked, for as long as any array over it lives."""

    movable = False
