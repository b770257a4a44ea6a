"""Hints with no effect, for PyTorch's compiler. From transformers, diffusers, timm and kornia."""

from __future__ import annotations

from typing import Any

from ....compiler import (
    allow_in_graph as allow_in_graph,
    assume_constant_result as assume_constant_result,
    disable as disable,
    is_compiling as is_compiling,
    reset as reset,
)


def graph_break(msg: str = "") -> None:
    """There is no graph to break."""


def mark_dynamic(t: Any, index: Any, **bounds: Any) -> None:
    """Every size may change."""


def mark_static_address(t: Any, guard: bool = False) -> None:
    """No address is assumed."""


maybe_mark_dynamic = mark_static = mark_dynamic
