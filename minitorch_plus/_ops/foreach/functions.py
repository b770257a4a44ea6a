"""The ``_foreach_*`` names of the package's top level, with which programs write optimizers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._dispatch import Tensor
from .lifting import lifted

_WITH_IN_PLACE_FORM = """
    abs acos add addcdiv addcmul asin atan ceil clamp_max clamp_min cos cosh div erf erfc exp expm1
    floor frac lerp lgamma log log10 log1p log2 mul neg pow reciprocal round rsqrt sigmoid sign sin
    sinh sqrt sub tan tanh trunc
""".split()


def _norm(input: Tensor, ord: float = 2, dtype: Any = None) -> Tensor:
    return input.norm(ord, dtype=dtype)


def _powsum(input: Tensor, ord: float = 2, dtype: Any = None) -> Tensor:
    return input.to(dtype=dtype).abs().pow(ord).sum()


# None stands for the method of the same name.
_ACTIONS: dict[str, Callable[..., Any] | None] = {
    **dict.fromkeys(name + end for name in _WITH_IN_PLACE_FORM for end in ("", "_")),
    **dict.fromkeys(("clone", "copy_", "max", "mm", "zero_")),
    "maximum": lambda input, other: input.clamp_min(other),
    "maximum_": lambda input, other: input.clamp_min_(other),
    "minimum": lambda input, other: input.clamp_max(other),
    "minimum_": lambda input, other: input.clamp_max_(other),
    "norm": _norm,
    "powsum": _powsum,
}

_FUNCTIONS = {f"_foreach_{name}": lifted(name, action) for name, action in _ACTIONS.items()}
globals().update(_FUNCTIONS)
__all__ = list(_FUNCTIONS)
