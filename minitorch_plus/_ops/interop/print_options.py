"""The settings for printing tensors, which the whole process shares."""

from __future__ import annotations

import sys
from typing import NamedTuple

from ..._dispatch import public


class PrintOptions(NamedTuple):
    precision: int = 4
    threshold: float = 1000
    edgeitems: int = 3
    linewidth: int = 80
    sci_mode: bool | None = None


_PROFILES = {
    "default": PrintOptions(),
    "short": PrintOptions(precision=2, edgeitems=2),
    "full": PrintOptions(threshold=sys.maxsize),
}
current = PrintOptions()


@public
def set_printoptions(
    precision: int | None = None,
    threshold: float | None = None,
    edgeitems: int | None = None,
    linewidth: int | None = None,
    profile: str | None = None,
    sci_mode: bool | None = None,
) -> None:
    """Chooses how tensors print. A setting that is left out stays, apart from ``sci_mode``.

    Args:
        precision: Digits after the point.
        threshold: A tensor with more elements than this is summarised.
        edgeitems: How many entries a summary shows at each end of a dimension.
        linewidth: Where lines wrap.
        profile: ``"default"``, ``"short"`` or ``"full"``, which the other settings then adjust.
        sci_mode: Whether to use exponents; None decides by the values.

    Example:
        >>> torch.set_printoptions(precision=2)
        >>> torch.tensor([torch.pi])
        tensor([3.14])
        >>> torch.set_printoptions(profile="default")
    """
    global current
    if profile is not None and profile not in _PROFILES:
        raise ValueError(f"profile must be one of {list(_PROFILES)}, not {profile!r}")
    base = current if profile is None else _PROFILES[profile]
    current = PrintOptions(
        base.precision if precision is None else precision,
        base.threshold if threshold is None else threshold,
        base.edgeitems if edgeitems is None else edgeitems,
        base.linewidth if linewidth is None else linewidth,
        sci_mode,
    )
