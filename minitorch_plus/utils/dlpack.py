"""Shares memory with other array libraries through DLPack."""

from .._ops.interop.dlpack import from_dlpack, to_dlpack

__all__ = ["from_dlpack", "to_dlpack"]
