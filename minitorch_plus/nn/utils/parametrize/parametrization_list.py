"""The chain of functions that makes one tensor."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...._tensor import Tensor
from ....autograd.grad_mode import no_grad
from ...modules.container import ModuleList
from ...modules.module import Module
from ...parameter import Parameter


class ParametrizationList(ModuleList):
    """Holds ``original``, or ``original0``, ``original1``..., and applies its modules to them.

    ``register_parametrization`` makes it, and keeps it at ``module.parametrizations[name]``.
    """

    def __init__(self, modules: Sequence[Module], original: Tensor, unsafe: bool = False) -> None:
        if not modules:
            raise ValueError("ParametrizationList requires one or more modules")
        super().__init__(modules)
        self.unsafe = unsafe
        before = original.detach()
        free = self._inverted(original, strict=False)
        self.is_tensor = isinstance(free, Tensor)
        pieces = _as_pieces(free)
        self.ntensors = len(pieces)
        if self.is_tensor:
            _check_dtype(free, original)
            original.data, pieces = free, [original]  # the same object, for an optimizer's sake
        for name, piece in zip(self._names(), pieces, strict=True):
            if not isinstance(original, Parameter):
                self.register_buffer(name, piece)
            elif self.is_tensor:
                self.register_parameter(name, original)
            else:
                self.register_parameter(name, Parameter(piece, original.requires_grad))
        try:
            if not unsafe:
                check_like(self(), before)
        except Exception:
            original.data = before
            raise

    def _names(self) -> list[str]:
        return ["original"] if self.is_tensor else [f"original{i}" for i in range(self.ntensors)]

    @no_grad()
    def _inverted(self, value: Any, strict: bool) -> Any:
        for module in reversed(list(self)):
            if hasattr(module, "right_inverse"):
                try:
                    value = module.right_inverse(value)
                except NotImplementedError:
                    if strict:
                        raise
            elif strict:
                raise RuntimeError(f"{type(module).__name__} does not implement right_inverse")
        return value

    def right_inverse(self, value: Tensor) -> None:
        """Sets the originals so that the chain gives ``value``."""
        pieces = _as_pieces(self._inverted(value, strict=True))
        if len(pieces) != self.ntensors:
            raise ValueError(f"right_inverse gave {len(pieces)} tensors, not {self.ntensors}")
        originals = [getattr(self, name) for name in self._names()]
        for piece, original in zip(pieces, originals, strict=True):
            _check_dtype(piece, original)
        for piece, original in zip(pieces, originals, strict=True):
            original.data = piece

    def forward(self) -> Any:
        values = [getattr(self, name) for name in self._names()]
        for module in self:
            values = [module(*values)]
        return values[0]


def _as_pieces(free: Any) -> list[Tensor]:
    pieces = list(free) if isinstance(free, Sequence) else [free]
    if not all(isinstance(piece, Tensor) for piece in pieces):
        raise ValueError(f"right_inverse must return a Tensor or a sequence of them, not {free!r}")
    return pieces


def _check_dtype(new: Tensor, old: Tensor) -> None:
    if new.dtype != old.dtype:
        raise ValueError(f"right_inverse may not change the dtype: {old.dtype} became {new.dtype}")


def check_like(new: object, old: Tensor) -> None:
    """Raises unless a parametrization kept the dtype and the shape."""
    if not isinstance(new, Tensor):
        raise ValueError(f"A parametrization must return a tensor. Got {type(new).__name__}")
    if (new.dtype, new.shape) != (old.dtype, old.shape):
        raise ValueError(
            "a parametrization may not change the dtype or the shape unless unsafe=True: "
            f"{old.dtype} {list(old.shape)} became {new.dtype} {list(new.shape)}"
        )
