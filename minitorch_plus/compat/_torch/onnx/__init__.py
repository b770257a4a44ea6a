"""What libraries call whether or not they export."""

from typing import Any


def is_in_onnx_export() -> bool:
    """For diffusers, torchvision and kornia."""
    return False


def register_custom_op_symbolic(name: str, symbolic_fn: Any, opset_version: int) -> None:
    """For torchvision. No exporter would read the translation."""
