"""The first argument of a user's rule for ``vmap``."""

from typing import NamedTuple


class VmapInfo(NamedTuple):
    """The number of examples, and the ``randomness`` that ``vmap`` was given."""

    batch_size: int
    randomness: str
