"""The ``aten`` ops that a public call on a wrapper stands for.

Only those are here whose results a wrapper may want to be wrappers too. Each rule has the
parameters of the public function of its name, and gives ``NotImplemented`` for a call that is to
be passed on as it is.
"""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ... import ops
from ..._dispatch import is_tensor
from ..._dispatch.overriding.takers import call_without_subclasses, overriding_among
from ..._ops.arguments import int_tuple
from ..._ops.creation.filled import empty
from ..._ops.indexing.subscript import split_key
from ..._tensor import Tensor
from ...return_types import sort as Sorted

aten: Any = ops.aten

# A wrapper answers these itself, and so it does all properties but those that are views.
_OWN = """
    __len__ detach_ dim element_size get_device is_complex is_contiguous is_floating_point
    is_signed ndimension nelement numel requires_grad_ size storage_offset stride
""".split()
_VIEWS = [getattr(Tensor, name).__get__ for name in "H T data imag mH mT real".split()]
_IN_PLACE_OPERATORS = "__iand__ __ilshift__ __ior__ __ipow__ __irshift__ __ixor__".split()
_CASTS = """
    bfloat16 bool byte char cpu cuda double float half int long short to type type_as
""".split()


def lowered(func: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
    """The result of a public call of which an argument is a wrapper."""
    name = func.__name__
    if name in _OWN or (name in ("__get__", "__set__") and func not in _VIEWS):
        return call_without_subclasses(getattr(func, "_body", func), (), args, kwargs)
    result = NotImplemented
    kwargs = {key: value for key, value in kwargs.items() if key != "out" or value is not None}
    if name in _CASTS and _is_wrapper(args[0]):
        result = _cast(func, *args, **kwargs)
    elif (rule := _RULES.get(name)) and _accepts(rule, args, kwargs):
        result = rule(*args, **kwargs)
    if result is NotImplemented:
        result = _dispatch(func, *args, **kwargs)
    in_place = (name.endswith("_") and name[0] != "_") or name in _IN_PLACE_OPERATORS
    return args[0] if in_place else result


def _is_wrapper(value: Any) -> bool:
    return hasattr(type(value), "_is_wrapper")


def _accepts(rule: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any]) -> bool:
    try:
        return inspect.signature(rule).bind(*args, **kwargs) is not None
    except TypeError:
        return False


def _dispatch(op: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    types = tuple(type(x) for x in overriding_among((*args, *kwargs.values())) if _is_wrapper(x))
    for cls in types:
        if (result := cls.__torch_dispatch__(op, types, args, kwargs)) is not NotImplemented:
            return result
    if types:
        raise TypeError(f"no implementation of {op} in the __torch_dispatch__ of {types}")
    return op(*args, **kwargs)


def _cast(func: Callable[..., Any], input: Tensor, *args: Any, **kwargs: Any) -> Any:
    """An empty tensor shows what the arguments come to."""
    probe = empty((0,) * input.ndim, dtype=input.dtype, device=input.device)
    found = func(probe, *args, **kwargs)
    if found is probe or not is_tensor(found):
        return input if found is probe else found
    return _dispatch(aten._to_copy.default, input, dtype=found.dtype, device=found.device)


def _getitem(input: Tensor, key: Any) -> Any:
    if not _is_wrapper(input):
        return NotImplemented
    basic, indices = split_key(input, key)
    result, dim = input, 0
    for at, item in enumerate(basic):
        if item is ...:
            dim = result.ndim - sum(later is not None for later in basic[at + 1 :])
        elif type(item) is int:
            result = _dispatch(aten.select.int, result, dim, item)
        else:
            if item is None:
                result = _dispatch(aten.unsqueeze.default, result, dim)
            elif item != (None, None, None):
                start, end, step = item
                end = sys.maxsize if end is None else end
                result = _dispatch(aten.slice.Tensor, result, dim, start or 0, end, step or 1)
            dim += 1
    if indices is None:
        return _dispatch(aten.alias.default, input) if result is input else result
    last = max(at for at, index in enumerate(indices) if index is not None)
    return _dispatch(aten.index.Tensor, result, list(indices[: last + 1]))


def _narrow(input: Tensor, dim: int, start: int, length: int) -> Any:
    empty(input.shape, device="meta").narrow(dim, start := int(start), length)  # which checks
    start += input.shape[dim] * (start < 0)
    return _dispatch(aten.slice.Tensor, input, dim, start, start + length)


def _sort(input: Tensor, dim: int = -1, descending: bool = False, stable: bool = False) -> Any:
    return Sorted(
        *_dispatch(aten.sort.stable, input, stable=stable, dim=dim, descending=descending)
    )


def _squeeze(input: Tensor, dim: Any = None) -> Any:
    if dim is None:
        return _dispatch(aten.squeeze.default, input)
    return _dispatch(aten.squeeze.dim if type(dim) is int else aten.squeeze.dims, input, dim)


def _mm(input: Tensor, mat2: Tensor, reduce: str | None = None) -> Any:
    if not _is_wrapper(input) or (input.ndim, mat2.ndim) != (2, 2):
        return NotImplemented
    if reduce is None:
        return _dispatch(aten.mm.default, input, mat2)
    return _dispatch(aten._sparse_mm_reduce_impl.default, input, mat2, reduce)[0]


def _with_alpha(op: Callable[..., Any]) -> Callable[..., Any]:
    def rule(input: Tensor, other: Any, *, alpha: Any = 1) -> Any:
        if not _is_wrapper(input) and op.__name__.endswith("_.Tensor"):
            return NotImplemented
        return _dispatch(op, input, other, alpha=alpha)

    return rule


def _cat(tensors: Sequence[Tensor], dim: int = 0) -> Any:
    return _dispatch(aten.cat.default, list(tensors), dim)


_RULES: dict[str, Callable[..., Any]] = {
    **{name: _with_alpha(getattr(aten, name).Tensor) for name in ("add", "add_", "sub", "sub_")},
    **dict.fromkeys(("cat", "concat", "concatenate"), _cat),
    **dict.fromkeys(("matmul", "mm", "spmm"), _mm),
    "__format__": lambda input, spec: (
        object.__format__(input, spec) if input.ndim else NotImplemented
    ),
    "__getitem__": _getitem,
    "clone": lambda input, **options: _dispatch(aten.clone.default, input, **options),
    "contiguous": lambda input: input if input.is_contiguous() else NotImplemented,
    "detach": lambda input: _dispatch(aten.detach.default, input),
    "flip": lambda input, *given, dims=(): _dispatch(
        aten.flip.default, input, list(int_tuple(given or (dims,), "dims"))
    ),
    "index_select": lambda input, dim, index: _dispatch(
        aten.index_select.default, input, dim, index
    ),
    "narrow": _narrow,
    "pin_memory": lambda input: _dispatch(aten._pin_memory.default, input),
    "select": lambda input, dim, index: _dispatch(aten.select.int, input, dim, index),
    "sort": _sort,
    "squeeze": _squeeze,
    "unbind": lambda input, dim=0: tuple(_dispatch(aten.unbind.int, input, dim)),
    "unsqueeze": lambda input, dim: _dispatch(aten.unsqueeze.default, input, dim),
}
