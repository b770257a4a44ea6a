"""Swaps a model's layers for quantised ones."""

from __future__ import annotations

import copy
import warnings
from collections.abc import Collection, Iterator, Mapping
from typing import Any, TypeVar

from ... import nn
from ..._core.dtype import dtype as DType
from ..._core.dtypes import float16, qint8
from ...nn.utils.parametrize import type_before_parametrizations
from ..nn.quantized import dynamic
from .qconfig import QConfig, default_dynamic_qconfig, float16_dynamic_qconfig

Model = TypeVar("Model", bound=nn.Module)

_DEFAULTS = {qint8: default_dynamic_qconfig, float16: float16_dynamic_qconfig}
# PyTorch quantises these too, so whoever asks for them is told.
_RECURRENT = nn.LSTM, nn.GRU, nn.LSTMCell, nn.GRUCell, nn.RNNCell
_LEFT_ALONE = *_RECURRENT, nn.Embedding, nn.EmbeddingBag


def quantize_dynamic(
    model: Model,
    qconfig_spec: Collection[Any] | Mapping[Any, QConfig | None] | None = None,
    dtype: DType = qint8,
    mapping: Mapping[type, Any] | None = None,
    inplace: bool = False,
) -> Model:
    """Gives the model, in evaluation mode, with 8-bit weights in the ``Linear`` layers inside it.

    It needs no data, since each layer quantises its input as that comes. See :doc:`/quantization`.

    Args:
        model: A trained model.
        qconfig_spec: The classes or the names of the modules to quantise, with all that is inside
            them; by default, every ``Linear``. A dict gives each a :class:`QConfig`, or None to
            leave it out. A name wins over a class, and a module's ``qconfig`` attribute over both.
        dtype: ``qint8`` or ``float16``, if ``qconfig_spec`` is not a dict.
        mapping: For each class of layer, the class whose ``from_float`` makes its replacement.
        inplace: Change the model itself, and not a copy.

    Example:
        >>> model = nn.Sequential(nn.Linear(4, 2))
        >>> torch.ao.quantization.quantize_dynamic(model)[0].weight().dtype
        torch.qint8
    """
    if not isinstance(qconfig_spec, Mapping):
        if dtype not in _DEFAULTS:
            error = ValueError if qconfig_spec is None else RuntimeError
            raise error(f"quantize_dynamic takes a dtype of qint8 or float16, not {dtype}")
        if isinstance(qconfig_spec, str | type):
            raise TypeError(f"qconfig_spec must be a set or a dict, not {qconfig_spec!r}")
        keys = (nn.Linear, *_RECURRENT) if qconfig_spec is None else qconfig_spec
        qconfig_spec = dict.fromkeys(keys, _DEFAULTS[dtype])
    mapping = {nn.Linear: dynamic.Linear} if mapping is None else mapping
    model = (model if inplace else copy.deepcopy(model)).eval()
    left = set()
    for parent, name, qconfig in _chosen(model, "", qconfig_spec, None):
        kind = type_before_parametrizations(layer := parent.get_submodule(name))
        if kind in mapping:
            layer.qconfig = qconfig
            try:
                parent._modules[name] = _with_hooks(mapping[kind].from_float(layer).eval(), layer)
            finally:
                del layer.qconfig
        elif kind in _LEFT_ALONE:
            left.add(kind.__name__)
    if left:
        names = ", ".join(sorted(left))
        warnings.warn(f"only Linear is quantised: {names} stays in floating point", stacklevel=2)
    return model


def _chosen(
    module: nn.Module, path: str, spec: Mapping[Any, QConfig | None], inherited: QConfig | None
) -> Iterator[tuple[nn.Module, str, QConfig]]:
    """The parent, the name and the qconfig of each module inside this one that has a qconfig."""
    own = _qconfig_of(module, path, spec, inherited)
    for name in [name for name, _ in module.named_children()]:
        inner = f"{path}.{name}" if path else name
        yield from _chosen(module.get_submodule(name), inner, spec, own)
        if qconfig := _qconfig_of(module.get_submodule(name), inner, spec, own):
            yield module, name, qconfig


def _qconfig_of(
    module: nn.Module, path: str, spec: Mapping[Any, QConfig | None], inherited: QConfig | None
) -> QConfig | None:
    by_class = spec.get(type_before_parametrizations(module), inherited)
    return getattr(module, "qconfig", spec.get(path, by_class))


def _with_hooks(new: nn.Module, old: nn.Module) -> nn.Module:
    for key, hook in old._forward_pre_hooks.items():
        new.register_forward_pre_hook(hook, with_kwargs=key in old._forward_pre_hooks_with_kwargs)
    for key, hook in old._forward_hooks.items():
        new.register_forward_hook(
            hook,
            with_kwargs=key in old._forward_hooks_with_kwargs,
            always_call=key in old._forward_hooks_always_called,
        )
    return new
