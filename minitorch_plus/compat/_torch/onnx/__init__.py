"""What libraries call whether or not they export."""

from typing import Any

__all__ = ["register_custom_op_symbolic"]


def register_custom_op_symbolic(name: str, symbolic_fn: Any, opset_version: int) -> None:
    """For torchvision. The exporter traces a custom op's kernel, and so reads no translation."""
