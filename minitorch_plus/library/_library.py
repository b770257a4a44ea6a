"""A set of definitions and kernels that can be withdrawn together."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from .._ops.custom.packet import packet_named
from ._op_overload import BACKENDS, EXPLICIT, IMPLICIT, OpOverload, rules
from ._schema import Schema

# Devices that we lack are accepted, so that a package can register all its kernels.
_DEVICES = *BACKENDS.values(), "MPS", "XPU", "XLA", "HPU", "MTIA", "PrivateUse1"
_KEYS = {IMPLICIT, EXPLICIT, "Autograd"} | {
    stage + name for stage in ("", "Autograd", "Autocast") for name in _DEVICES
}
_defining: set[str] = set()  # the namespaces that have a library of the kind DEF


class Library:
    """Defines operators in a namespace, and registers their kernels, for as long as it lives.

    Args:
        ns: The namespace.
        kind: ``"DEF"``, of which a namespace has one; ``"FRAGMENT"``, of which it may have many;
            or ``"IMPL"``, which only registers kernels.
        dispatch_key: The default for ``impl``.

    Example:
        >>> lib = torch.library.Library("shapes", "DEF")
        >>> lib.define("area(Tensor w, Tensor h) -> Tensor")
        'area'
        >>> lib.impl("area", torch.mul, "CompositeImplicitAutograd")
        >>> torch.ops.shapes.area(torch.tensor(2), torch.tensor(3))
        tensor(6)
    """

    def __init__(self, ns: str, kind: str, dispatch_key: str = "") -> None:
        if kind not in ("DEF", "FRAGMENT", "IMPL"):
            raise ValueError(f"Unsupported kind {kind!r}: expected DEF, FRAGMENT or IMPL")
        if ns == "aten":
            raise NotImplementedError("the operators in 'aten' can't be replaced or added to")
        if ns == "prim" or not ns.isidentifier():
            raise ValueError(f"{ns!r} is reserved or no identifier, so it can't be a namespace")
        if kind == "DEF" and ns in _defining:
            raise RuntimeError(f"Only a single library of the kind DEF may have the namespace {ns}")
        self.ns, self.kind, self.dispatch_key = ns, kind, dispatch_key and checked_key(dispatch_key)
        self._undo: list[Callable[[], object]] = []
        self._destroy = weakref.finalize(self, _withdraw, self._undo)
        self._destroy.atexit = False
        if kind == "DEF":
            _defining.add(ns)
            self._undo.append(partial(_defining.discard, ns))

    def define(self, schema: str, alias_analysis: str = "", *, tags: Sequence[Any] = ()) -> str:
        """Defines an operator by a schema such as ``"foo(Tensor x) -> Tensor"``; returns its name.

        ``alias_analysis`` and ``tags`` are hints for PyTorch's compilers, and change nothing.
        """
        self._check_alive()
        if self.kind == "IMPL":
            raise RuntimeError(f"Cannot define an operator in {self}; use DEF or FRAGMENT")
        op = OpOverload(Schema(self.ns, schema))
        overloads = packet_named(op._schema.name)._overloads
        if overloads.setdefault(op._overloadname, op) is not op:
            raise RuntimeError(
                f"Tried to register an operator ({op._schema}) with the same name and overload "
                "name multiple times"
            )
        self._undo.append(partial(overloads.pop, op._overloadname))
        return op.overloadpacket.__name__

    def impl(
        self,
        op_name: str | OpOverload,
        fn: Callable[..., Any],
        dispatch_key: str = "",
        *,
        allow_override: bool = True,
    ) -> None:
        """Registers a kernel.

        Args:
            op_name: An overload, or its name.
            fn: The kernel.
            dispatch_key: ``CPU``, ``CUDA`` or ``Meta`` for one device, and
                ``CompositeExplicitAutograd`` for all. A ``CompositeImplicitAutograd`` kernel, the
                default, is ordinary code that autograd follows. An ``Autograd`` one runs first,
                and reaches the device's by calling the op. An ``AutocastCPU`` or ``AutocastCUDA``
                one runs before that under autocast, which it turns off to call the op.
            allow_override: If False, it is an error that the key has a kernel already.
        """
        if not callable(fn):
            raise TypeError(f"a kernel must be callable, not {type(fn).__name__}")
        if not isinstance(op_name, str | OpOverload):
            raise RuntimeError(f"impl takes a name or an OpOverload, not {op_name!r}")
        name = op_name if isinstance(op_name, str) else op_name.name()
        name = name if "::" in name else f"{self.ns}::{name}"
        if not name.startswith(f"{self.ns}::"):
            raise RuntimeError(f"{name} is not in the namespace of {self}")
        self._register(
            name, checked_key(dispatch_key or self.dispatch_key or IMPLICIT), fn, allow_override
        )

    def _register(self, name: str, key: str, rule: Any, allow_override: bool = True) -> None:
        self._check_alive()
        earlier = rules[name.removesuffix(".default")].setdefault(key, [])
        if earlier and not allow_override:
            raise RuntimeError(f"there's already a kernel registered for {name} and the key {key}")
        earlier.append(rule)
        self._undo.append(partial(earlier.remove, rule))

    def _check_alive(self) -> None:
        if not self._destroy.alive:
            raise RuntimeError(f"{self} has been destroyed")

    def __repr__(self) -> str:
        return f"Library(kind={self.kind}, ns={self.ns}, dispatch_key={self.dispatch_key})"


def _withdraw(undo: list[Callable[[], object]]) -> None:
    while undo:
        undo.pop()()


def checked_key(name: str) -> str:
    """Checks a key. A device type such as ``"cpu"`` gives its own."""
    key = {key.lower(): key for key in _DEVICES}.get(name, name.removesuffix("NonFunctional"))
    if key not in _KEYS:
        raise RuntimeError(f"could not parse dispatch key {name!r}; the keys are {sorted(_KEYS)}")
    return key


@contextmanager
def _scoped_library(*args: Any, **kwargs: Any) -> Iterator[Library]:
    library = Library(*args, **kwargs)
    try:
        yield library
    finally:
        library._destroy()
