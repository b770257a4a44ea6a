"""Splits a batch between devices, and joins the results."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from ... import _exports
from ..._core.device import DeviceLike, device
from ..._ops.exports import cat
from ..._tensor import Tensor
from ...utils._pytree import is_namedtuple_instance, tree_flatten

__all__ = ["gather", "scatter", "scatter_kwargs"]


def scatter(inputs: Any, target_gpus: Sequence[DeviceLike], dim: int = 0) -> list[Any]:
    """A copy of a nest for each device, with that device's chunk of each tensor.

    Other values are shared. A short batch reaches only the first devices.

    Example:
        >>> nn.parallel.scatter({"x": torch.arange(3), "mode": "fast"}, ["cpu", "cpu"])
        [{'x': tensor([0, 1]), 'mode': 'fast'}, {'x': tensor([2]), 'mode': 'fast'}]
    """
    devices = list(map(_device, target_gpus))

    def shares(leaf: Any) -> list[Any]:
        if not isinstance(leaf, Tensor):
            return [leaf] * len(devices)
        return list(map(Tensor.to, leaf.chunk(len(devices), dim), devices))

    leaves, spec = tree_flatten(inputs)
    rows = zip(devices, *map(shares, leaves), strict=False)
    return [spec.unflatten(row[1:]) for row in rows]


def scatter_kwargs(
    inputs: tuple[Any, ...],
    kwargs: dict[str, Any] | None,
    target_gpus: Sequence[DeviceLike],
    dim: int = 0,
) -> tuple[tuple[Any, ...], tuple[dict[str, Any], ...]]:
    """Scatters a call's arguments. Returns each device's positional ones, and its keywords."""
    parts = (scatter(part, target_gpus, dim) if part else [] for part in (inputs, kwargs))
    calls = list(zip_longest(*parts))
    return tuple(args or () for args, _ in calls), tuple(named or {} for _, named in calls)


def gather(outputs: Sequence[Any], target_device: DeviceLike, dim: int = 0) -> Any:
    """One nest from several alike, with their tensors joined along ``dim`` on one device."""
    first = outputs[0]
    if first is None:
        return None
    if isinstance(first, Tensor):
        parts = [part.to(_device(target_device)) for part in outputs]
        return cat([part.unsqueeze(0) if part.ndim == 0 else part for part in parts], dim)
    if len(lengths := set(map(len, outputs))) > 1:
        raise ValueError(f"gather: the outputs differ in length: {sorted(lengths)}")
    if isinstance(first, dict):
        return type(first)((k, gather([o[k] for o in outputs], target_device, dim)) for k in first)
    if not isinstance(first, list | tuple):
        raise TypeError(f"gather: expected tensors, or containers of them, not {first!r}")
    joined = (gather(parts, target_device, dim) for parts in zip(*outputs, strict=True))
    return type(first)(*joined) if is_namedtuple_instance(first) else type(first)(joined)


def _device(target: DeviceLike) -> device:
    return device("cpu" if target == -1 else target)


_exports.publish(__name__)
