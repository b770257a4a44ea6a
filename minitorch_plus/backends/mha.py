"""The switch for what PyTorch's transformers do only in inference."""

from .. import _exports
from .._kernels import switches

__all__ = ["get_fastpath_enabled", "set_fastpath_enabled"]


def get_fastpath_enabled() -> bool:
    """Whether ``TransformerEncoder`` may give zeros at padded positions."""
    return switches.attention_fast_path


def set_fastpath_enabled(value: bool) -> None:
    """With False, ``TransformerEncoder`` computes padded positions in inference too."""
    switches.attention_fast_path = bool(value)


_exports.publish(__name__)
