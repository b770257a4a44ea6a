"""The wrapper that tensors once needed to take part in autograd."""

from __future__ import annotations

from abc import ABCMeta
from typing import Any

from .._dispatch import require_tensor
from .._tensor import Tensor
from ._engine import Engine


class Variable(metaclass=ABCMeta):  # noqa: B024 (the metaclass is only there for `register`)
    """An old spelling of ``data.detach().requires_grad_(requires_grad)``. Every tensor is one."""

    _execution_engine = Engine()

    def __new__(cls, data: Tensor | None = None, requires_grad: bool = False) -> Any:
        data = Tensor() if data is None else data  # as an old pickle makes one
        require_tensor(data, "Variable", "data")
        return data.detach().requires_grad_(requires_grad)


Variable.register(Tensor)
