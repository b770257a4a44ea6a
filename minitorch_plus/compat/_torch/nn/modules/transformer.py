"""For timm's ML-Decoder."""

from typing import Any

from .....nn import functional

__all__ = ["_get_activation_fn"]


def _get_activation_fn(activation: str) -> Any:
    if activation not in ("relu", "gelu"):
        raise RuntimeError(f"activation should be relu/gelu, not {activation}")
    return getattr(functional, activation)
