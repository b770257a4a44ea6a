"""Formulas from users."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from ..._ops.custom.packet import OpOverloadPacket
from ...profiler._flops import Formula, formulas
from .._pytree import tree_leaves


def register_flop_formula(targets: Any, get_raw: bool = False) -> Callable[[Formula], Formula]:
    """A decorator that gives operators a formula, for the flop counter, profiler and ``summary``.

    The formula gets a call's arguments with shapes in place of tensors, and ``out_shape``.

    Args:
        targets: An operator such as ``torch.ops.mylib.foo``, or a list of them.
        get_raw: Pass the tensors themselves, and the result as ``out_val``.
    """

    def register(formula: Formula) -> Formula:
        kept = partial(formula)
        vars(kept)["_get_raw"] = get_raw
        for target in tree_leaves(targets):
            if require_packet(target) in formulas:
                raise RuntimeError(f"duplicate registrations for {target}")
            formulas[target] = kept
        return formula

    return register


def require_packet(target: object) -> OpOverloadPacket:
    """Raises unless this can have a formula."""
    if not isinstance(target, OpOverloadPacket):
        raise ValueError(
            "a flop formula's target must be an OpOverloadPacket, such as torch.ops.mylib.foo, "
            f"not {target!r}"
        )
    return target
