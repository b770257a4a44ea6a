"""Makes a function on lists of tensors from a method of one tensor."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..._dispatch import Tensor, is_tensor
from ..._dispatch.overriding.offer import overridable


def lifted(name: str, action: Callable[..., Any] | None = None) -> Callable[..., Any]:
    """``_foreach_<name>``: the method of that name, or ``action``, on each tensor of a list.

    An argument that is a list gives each tensor its own value. Any other is shared.
    """

    def foreach(tensors: Sequence[Tensor], /, *args: Any, **kwargs: Any) -> Any:
        if name == "pow" and isinstance(tensors, int | float | complex) and args:
            return tuple(tensors**exponent for exponent in args[0])
        _check(name, tensors, (*args, *kwargs.values()))
        if name.startswith("addc") and len(args) == 3:  # there, `value` may come by position
            kwargs["value"] = args[2]
            args = args[:2]
        if "scalars" in kwargs:
            kwargs["value"] = kwargs.pop("scalars")
        if is_tensor(values := kwargs.get("value")):
            kwargs["value"] = values.tolist()
        results = []
        for index, tensor in enumerate(tensors):
            own = [_pick(arg, index) for arg in args]
            named = {key: _pick(arg, index) for key, arg in kwargs.items()}
            run = action or getattr(type(tensor), name)
            results.append(run(tensor, *own, **named))
        return tensors if name.endswith("_") else tuple(results)

    foreach.__name__ = foreach.__qualname__ = f"_foreach_{name}"
    foreach.__doc__ = f"``{name}`` on each tensor of a list."
    return overridable(foreach)


def _pick(argument: Any, index: int) -> Any:
    return argument[index] if isinstance(argument, list | tuple) else argument


def _check(name: str, tensors: object, others: Sequence[object]) -> None:
    if not isinstance(tensors, list | tuple) or not all(map(is_tensor, tensors)):
        raise TypeError(
            f"_foreach_{name}: expected a list of tensors, not {type(tensors).__name__}"
        )
    if not tensors:
        raise RuntimeError(f"_foreach_{name}: Tensor list must have at least one tensor")
    for other in others:
        if isinstance(other, list | tuple) and len(other) != len(tensors):
            raise RuntimeError(
                f"_foreach_{name}: the lists must have the same length, "
                f"but got {len(tensors)} and {len(other)}"
            )
