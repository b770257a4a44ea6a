"""Whether a tensor stores every element, or only some."""

from __future__ import annotations

from .naming import known_as


@known_as("layout")
class layout:
    """``strided`` for a dense tensor; ``sparse_coo``, ``sparse_csr`` or ``sparse_csc``."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __repr__(self) -> str:
        return f"torch.{self._name}"

    def __reduce__(self) -> str:
        return self._name


strided = layout("strided")
sparse_coo = layout("sparse_coo")
sparse_csr = layout("sparse_csr")
sparse_csc = layout("sparse_csc")

COMPRESSED = sparse_csr, sparse_csc
SPARSE_LAYOUTS = sparse_coo, *COMPRESSED
