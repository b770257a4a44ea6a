"""What this family adds to the package's top level."""

from .sort import argsort, msort, sort, topk

__all__ = [
    "argsort",
    "msort",
    "sort",
    "topk",
]
