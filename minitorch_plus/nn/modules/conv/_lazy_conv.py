"""What the lazy convolutions share."""

from __future__ import annotations

import inspect
from typing import Any

from ...._tensor import Tensor
from ...parameter import UninitializedParameter
from ..lazy import LazyModuleMixin


class _LazyConvXdMixin(LazyModuleMixin):
    """Takes the arguments of ``cls_to_become``, without ``in_channels``."""

    cls_to_become: type[Any]
    in_channels: int
    weight: UninitializedParameter
    bias: UninitializedParameter | None

    def __init_subclass__(cls) -> None:
        if "cls_to_become" in cls.__dict__:  # so that help() and editors show the arguments
            full = inspect.signature(cls.cls_to_become.__init__)
            without = [p for p in full.parameters.values() if p.name != "in_channels"]

            def __init__(self: Any, *args: Any, **kwargs: Any) -> None:
                _LazyConvXdMixin.__init__(self, *args, **kwargs)

            __init__.__signature__ = full.replace(parameters=without)  # type: ignore[attr-defined]
            cls.__init__ = cls.__dict__.get("__init__", __init__)  # type: ignore[method-assign]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(0, *args, **kwargs)
        for name, parameter in self._parameters.items():
            if parameter is not None:
                setattr(self, name, UninitializedParameter(True, parameter.device, parameter.dtype))

    def reset_parameters(self) -> None:
        if self.in_channels and not self.has_uninitialized_params():
            self.cls_to_become.reset_parameters(self)

    def initialize_parameters(self, input: Tensor, *args: Any, **kwargs: Any) -> None:
        dims = len(self.kernel_size)
        if input.ndim not in (dims + 1, dims + 2):
            raise RuntimeError(
                f"Expected {dims + 1}D (unbatched) or {dims + 2}D (batched) input to "
                f"{type(self).__name__}, but got input of size: {list(input.shape)}"
            )
        self.in_channels = input.shape[-dims - 1]
        if self.has_uninitialized_params():
            self._check_settings()
            self.weight.materialize(self._weight_shape())
            if self.bias is not None:
                self.bias.materialize((self.out_channels,))
            self.reset_parameters()
