"""One operator, and how a call finds its kernel."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any

from .._core import state
from .._core.device import device
from .._dispatch.action import bind_action
from .._dispatch.graph.writes import mark_written
from .._dispatch.overriding.offer import offer
from .._dispatch.overriding.takers import takers_of
from .._ops.custom.custom_call import CustomCall
from .._ops.custom.nesting import Nesting
from .._ops.custom.packet import packet_named
from .._tensor import Tensor
from .._transforms.autocast import Autocast, active_autocast, without_autocast
from .._transforms.autocast_rules import cast_floats
from ._op_function import OpFunction
from ._schema import Schema

IMPLICIT, EXPLICIT = "CompositeImplicitAutograd", "CompositeExplicitAutograd"
BACKENDS = {"meta": "Meta", "cuda": "CUDA", "cpu": "CPU"}  # the first that a call has is chosen

# By an operator's full name and a key, all that was registered. The last one counts.
rules: defaultdict[str, dict[str, list[Any]]] = defaultdict(dict)
_below_autograd: ContextVar[tuple[OpOverload, ...]] = ContextVar("below_autograd", default=())
_autocasts: ContextVar[tuple[Autocast, ...]] = ContextVar("autocasts", default=())  # of the caller


class OpOverload:
    """What ``ops.<namespace>.<name>.<overload>`` gives."""

    def __init__(self, schema: Schema) -> None:
        self._schema, self.overloadpacket = schema, packet_named(schema.name)
        self.namespace, self._overloadname = (
            schema.name.partition("::")[0],
            schema.overload_name or "default",
        )
        self.__name__ = f"{self.overloadpacket.__name__}.{self._overloadname}"
        self._refuses_aliases = False
        self._primitive = CustomCall(self._perform, False, False, self.overloadpacket)
        title = f"GeneratedBackwardFor_{self}".replace(".", "_")
        self._function: Any = type(title, (OpFunction,), {"op": self})

    def name(self) -> str:
        """``namespace::name``, and ``.overload`` if it has one."""
        return f"{self._schema.name}.{self._schema.overload_name}".rstrip(".")

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if (takers := takers_of("", args, kwargs)) is not None:
            return offer(self, takers, args, kwargs)
        args, kwargs = self._schema.bind(args, kwargs)
        tensors, arguments = Nesting.split((args, kwargs))
        where = self._device_type(tensors, args, kwargs)
        backend = BACKENDS.get(where, where)
        if active_autocast(where) and (low := self._rule(f"Autocast{backend}")):
            if callable(low):  # a kernel, and not the dtype from `register_autocast`
                return self._schema.checked_result(low(*args, **kwargs))
            args, kwargs = cast_floats((args, kwargs), where, low)
            return without_autocast(self, *args, **kwargs)
        if (composite := self._rule(IMPLICIT)) and not self._rule(backend, EXPLICIT):
            return self._schema.checked_result(composite(*args, **kwargs))
        own = self._rule(f"Autograd{backend}", "Autograd")
        if own and self not in _below_autograd.get() and not state.inference:
            # Such a kernel calls the op again, to reach the one for the device.
            token = _below_autograd.set((*_below_autograd.get(), self))
            try:
                return self._schema.checked_result(own(*args, **kwargs))
            finally:
                _below_autograd.reset(token)
        *results, nesting = self._function.apply(*tensors, arguments, state.grad_enabled)
        return nesting.filled(results)

    def _rule(self, *keys: str) -> Any:
        """What is registered under the first of these keys that has something."""
        own = rules[self.name()]
        return next((own[key][-1] for key in keys if own.get(key)), None)

    def _run(self, *operands: Any) -> Any:
        token = _autocasts.set(tuple(Autocast.active()))
        try:
            return bind_action(self._primitive, *operands)
        finally:
            _autocasts.reset(token)

    def _perform(self, *operands: Any) -> tuple[Any, ...]:
        """Runs the kernel, out of sight of autograd and of interpreters but autocast and export."""
        *tensors, arguments = operands
        args, kwargs = arguments.filled(tensors)
        kernel = self._kernel(self._device_type(tensors, args, kwargs))
        outer = state.interpreters, state.grad_enabled
        state.interpreters = state.interpreters if state.exporting else _autocasts.get()
        state.grad_enabled = False
        try:
            result = self._schema.checked_result(kernel(*args, **kwargs))
        finally:
            state.interpreters, state.grad_enabled = outer
        for tensor in self._written(args, kwargs):
            mark_written(tensor)
        results, nesting = Nesting.split(result)
        if self._refuses_aliases and not any(result.alias for result in self._schema.returns):
            self._check_apart(tensors, results)
        return *results, nesting

    def _kernel(self, where: str) -> Callable[..., Any]:
        kernel: Callable[..., Any] | None = self._rule(BACKENDS.get(where, where), EXPLICIT)
        if kernel is None:
            raise NotImplementedError(
                f"Could not run '{self.name()}' with arguments from the "
                f"'{BACKENDS.get(where, where)}' backend: no "
                f"{'fake impl or Meta ' * (where == 'meta')}kernel is registered for it"
            )
        return kernel

    def _written(self, args: Any, kwargs: Any) -> list[Tensor]:
        return Nesting.split([x for a, x in self._schema.pairs(args, kwargs) if a.is_write])[0]

    def _device_type(self, tensors: Sequence[Tensor], args: Any, kwargs: Any) -> str:
        found = {tensor._device.type for tensor in tensors} or {
            x.type for _, x in self._schema.pairs(args, kwargs) if isinstance(x, device)
        }
        return next((kind for kind in BACKENDS if kind in found), "cpu")

    def _check_apart(self, inputs: Sequence[Tensor], results: Sequence[Tensor]) -> None:
        for index, result in enumerate(results):
            if any(share_memory(result, other) for other in (*inputs, *results[:index])):
                raise RuntimeError(
                    f"{self.name()}: The output of this custom operator (1) must not also be an "
                    "input to this custom operator and (2) may not alias any inputs to this custom "
                    f"operator or other returns, but result {index} does. Return a clone of it."
                )

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self.overloadpacket, self._overloadname)

    def __str__(self) -> str:
        return f"{self.namespace}.{self.__name__}"

    def __repr__(self) -> str:
        return f"<OpOverload(op='{self.overloadpacket}', overload='{self._overloadname}')>"


def share_memory(a: Tensor, b: Tensor) -> bool:
    """Whether two tensors have one storage."""
    return a is b or (a._storage is not None and a._storage is b._storage)
