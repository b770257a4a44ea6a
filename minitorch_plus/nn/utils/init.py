"""Builds a module without drawing its weights."""

from typing import Any, TypeVar

from ..._core import META
from ..._core.device import usable_device
from ..._ops.exports import empty_like
from ..modules.module import Module

M = TypeVar("M", bound=Module)


def skip_init(module_cls: type[M], *args: Any, **kwargs: Any) -> M:
    """``module_cls(*args, **kwargs)``, with tensors whose values are undefined until you set them.

    It is built on the meta device, so no random numbers are drawn, and then its parameters and
    buffers are given memory.

    Example:
        >>> nn.utils.skip_init(nn.Linear, 5, 1)
        Linear(in_features=5, out_features=1, bias=True)
    """
    if not (isinstance(module_cls, type) and issubclass(module_cls, Module)):
        raise RuntimeError(f"Expected a Module; got {module_cls}")
    where = usable_device(kwargs.get("device"))
    with META:
        module = module_cls(*args, **(kwargs | {"device": META} if "device" in kwargs else kwargs))
    # Layers that came as arguments keep their values.
    return module._apply(lambda x: empty_like(x, device=where) if x.is_meta else x)
