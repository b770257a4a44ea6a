"""Builds a module without drawing its weights."""

from typing import Any, TypeVar

from ..init.sampled import skipping
from ..modules.module import Module

M = TypeVar("M", bound=Module)


def skip_init(module_cls: type[M], *args: Any, **kwargs: Any) -> M:
    """``module_cls(*args, **kwargs)``, with tensors whose values are undefined until you set them.

    The draws of ``nn.init`` are skipped, so the stock layers use no random numbers.

    Example:
        >>> nn.utils.skip_init(nn.Linear, 5, 1)
        Linear(in_features=5, out_features=1, bias=True)
    """
    if not (isinstance(module_cls, type) and issubclass(module_cls, Module)):
        raise RuntimeError(f"Expected a Module; got {module_cls}")
    token = skipping.set(True)
    try:
        return module_cls(*args, **kwargs)
    finally:
        skipping.reset(token)
