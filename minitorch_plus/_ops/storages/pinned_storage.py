"""Memory that can't be paged out."""

from ...core.storage import Storage


class PinnedStorage(Storage):
    """Part of a mapping whose pages are locked, for as long as any array over it lives."""

    __slots__ = ()
