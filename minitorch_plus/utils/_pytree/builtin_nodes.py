"""Python's own containers, and ``Size``."""

from __future__ import annotations

from collections import OrderedDict, defaultdict, deque, namedtuple
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from typing import Any

from ..._core.size import Size
from .keys import GetAttrKey, MappingKey, SequenceKey
from .node_def import Context, FlattenFn, FlattenWithKeysFn, UnflattenFn
from .registry import register_pytree_node, saved_name, saved_type

STANDARD_DICT_TYPES = frozenset({dict, OrderedDict, defaultdict})
BUILTIN_TYPES = STANDARD_DICT_TYPES | {tuple, list, deque, namedtuple}


def with_keys(flatten: FlattenFn, keys: Callable[[Any], Iterable[Any]]) -> FlattenWithKeysFn:
    """Pairs the children that ``flatten`` finds with the ``keys`` of their container."""

    def flatten_with_keys(node: Any) -> tuple[list[tuple[Any, Any]], Context]:
        children, context = flatten(node)
        return list(zip(keys(node), children, strict=True)), context

    return flatten_with_keys


def _positions(node: Any) -> Iterable[SequenceKey]:
    return map(SequenceKey, range(len(node)))


def _keys(node: Any) -> Iterable[MappingKey]:
    return map(MappingKey, node.keys())


def _list_flatten(node: Iterable[Any]) -> tuple[list[Any], Context]:
    return list(node), None


def _list_unflatten(values: Iterable[Any], context: Context) -> list[Any]:
    return list(values)


def _tuple_unflatten(values: Iterable[Any], context: Context) -> tuple[Any, ...]:
    return tuple(values)


def _dict_flatten(node: Mapping[Any, Any]) -> tuple[list[Any], Context]:
    return list(node.values()), list(node.keys())


def _dict_unflatten(values: Iterable[Any], context: Context) -> dict[Any, Any]:
    return dict(zip(context, values, strict=True))


def _ordereddict_unflatten(values: Iterable[Any], context: Context) -> OrderedDict[Any, Any]:
    return OrderedDict(zip(context, values, strict=True))


_list_flatten_with_keys = with_keys(_list_flatten, _positions)
_dict_flatten_with_keys = with_keys(_dict_flatten, _keys)


def _dump_defaultdict(context: Context) -> dict[str, Any]:
    factory, keys = context
    return {
        "default_factory_module": factory.__module__,
        "default_factory_name": factory.__qualname__,
        "dict_context": keys,
    }


def _load_defaultdict(saved: dict[str, Any]) -> Context:
    module = import_module(saved["default_factory_module"])
    return [getattr(module, saved["default_factory_name"]), saved["dict_context"]]


def _register(
    cls: Any, flatten: FlattenFn, unflatten: UnflattenFn, keys: Any, **options: Any
) -> None:
    options.setdefault("serialized_type_name", f"{cls.__module__}.{cls.__name__}")
    keyed = with_keys(flatten, keys)
    register_pytree_node(cls, flatten, unflatten, flatten_with_keys_fn=keyed, **options)


_register(tuple, _list_flatten, _tuple_unflatten, _positions)
_register(list, _list_flatten, _list_unflatten, _positions)
_register(dict, _dict_flatten, _dict_unflatten, _keys)
_register(OrderedDict, _dict_flatten, _ordereddict_unflatten, _keys)
_register(deque, lambda node: (list(node), node.maxlen), deque, _positions)
_register(
    namedtuple,
    lambda node: (list(node), type(node)),
    lambda values, cls: cls(*values),
    lambda node: map(GetAttrKey, node._fields),
    to_dumpable_context=saved_name,
    from_dumpable_context=saved_type,
)
_register(
    defaultdict,
    lambda node: (list(node.values()), [node.default_factory, list(node)]),
    lambda values, context: defaultdict(context[0], zip(context[1], values, strict=True)),
    _keys,
    to_dumpable_context=_dump_defaultdict,
    from_dumpable_context=_load_defaultdict,
)
# It comes back as a plain tuple, since what is put in may not be whole numbers.
_register(Size, _list_flatten, _tuple_unflatten, _positions, serialized_type_name="torch.Size")
