"""Where a causal mask is anchored."""

import enum


class CausalVariant(enum.IntEnum):
    """The corner of the scores through which the mask's diagonal runs."""

    UPPER_LEFT = 1
    LOWER_RIGHT = 2
