"""How a module keeps its parameters, buffers and layers."""

from __future__ import annotations

import inspect
from typing import TYPE_CHECKING, Any

from ...._tensor import Tensor
from ...parameter import Buffer, Parameter
from . import global_hooks
from .parameter_shortcut import close_shortcuts
from .yielding_method import YieldingMethod

if TYPE_CHECKING:
    from .module import Module

TABLES = ("_parameters", "_buffers", "_modules")


class Members:
    """The three tables, and the attributes that read and write them."""

    _parameters: dict[str, Any]
    _buffers: dict[str, Any]
    _modules: dict[str, Any]
    _non_persistent_buffers_set: set[str]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.__getattr__ is not Members.__getattr__:  # which expects to see every read
            close_shortcuts(cls)

    def register_parameter(self, name: str, param: Parameter | None) -> None:
        """Adds a parameter, as assigning it does. None holds the place of an absent one."""
        self._check_new_member("_parameters", "parameter", name, param, Parameter)
        if param is not None and param.grad_fn is not None:
            raise ValueError(f"Cannot assign non-leaf Tensor to parameter '{name}'")
        self._store_member("_parameters", name, param)

    def register_buffer(self, name: str, tensor: Tensor | None, persistent: bool = True) -> None:
        """Adds a tensor that moves with the module and, if ``persistent``, is saved with it."""
        self._check_new_member("_buffers", "buffer", name, tensor, Tensor)
        self._store_member("_buffers", name, tensor)
        if persistent:
            self._non_persistent_buffers_set.discard(name)
        else:
            self._non_persistent_buffers_set.add(name)

    def add_module(self, name: str, module: Module | None) -> None:
        """Adds a layer, as assigning it does."""
        self._check_new_member("_modules", "module", name, module, Members)
        self._store_member("_modules", name, module)

    def register_module(self, name: str, module: Module | None) -> None:
        """Another name for ``add_module``."""
        self.add_module(name, module)

    def _check_new_member(self, table: str, kind: str, name: str, value: Any, cls: type) -> None:
        self._require_table(table, kind)
        if not isinstance(name, str):
            raise TypeError(f"{kind} name should be a string. Got {type(name).__name__}")
        if not name or "." in name:
            raise KeyError(f'{kind} name can\'t contain "." or be an empty string, got: {name!r}')
        if name not in self.__dict__[table] and hasattr(self, name):
            if name in self.__dict__ or not YieldingMethod.stands_at(self, name, TABLES):
                raise KeyError(f"attribute '{name}' already exists")
        if value is not None and not isinstance(value, cls):
            raise _wrong_type(value, kind, name)

    def _require_table(self, table: str, kind: str) -> None:
        if table not in self.__dict__:
            raise AttributeError(f"cannot assign {kind} before Module.__init__() call")

    def _store_member(self, table: str, name: str, value: Any) -> None:
        for hook in list(global_hooks.registration[table].values()):
            if (replacement := hook(self, name, value)) is not None:
                value = replacement
        self.__dict__[table][name] = value

    def _make_way(self, name: str, table: str) -> None:
        """Frees a name everywhere but in one table, where it keeps its place in the order."""
        self.__dict__.pop(name, None)
        for other in TABLES:
            if other != table:
                self.__dict__[other].pop(name, None)
        self._non_persistent_buffers_set.discard(name)

    def _assign_buffer(self, name: str, tensor: Tensor | None, persistent: bool) -> None:
        register = self.register_buffer
        overridden = type(self).register_buffer is not Members.register_buffer
        if overridden and persistent and len(inspect.signature(register).parameters) == 2:
            register(name, tensor)  # an override may lack the third argument
        else:
            register(name, tensor, persistent)

    def __getattr__(self, name: str) -> Any:
        own = self.__dict__
        for table in TABLES:
            if table in own and name in own[table]:
                return own[table][name]
        raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")

    def __setattr__(self, name: str, value: Any) -> None:
        own = self.__dict__
        if isinstance(value, Parameter):
            self._require_table("_parameters", "parameters")
            self._make_way(name, "_parameters")
            self.register_parameter(name, value)
        elif name in own.get("_parameters", ()):
            self.register_parameter(name, value)
        elif isinstance(value, Members):
            self._require_table("_modules", "module")
            self._make_way(name, "_modules")
            self._store_member("_modules", name, value)
        elif name in own.get("_modules", ()):
            if value is not None:
                raise _wrong_type(value, "module", name)
            self._store_member("_modules", name, None)
        elif isinstance(value, Buffer):
            self._assign_buffer(name, value, value.persistent)
        elif name in own.get("_buffers", ()):
            self._assign_buffer(name, value, name not in self._non_persistent_buffers_set)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        for table in TABLES:
            if name in self.__dict__.get(table, ()):
                del self.__dict__[table][name]
                self._non_persistent_buffers_set.discard(name)
                return
        super().__delattr__(name)

    def __dir__(self) -> list[str]:
        names = {*super().__dir__(), *self._parameters, *self._buffers, *self._modules}
        return sorted(name for name in names if not name[0].isdigit())


def _wrong_type(value: object, kind: str, name: str) -> TypeError:
    wanted = {"parameter": "nn.Parameter", "buffer": "Tensor", "module": "nn.Module"}[kind]
    return TypeError(
        f"cannot assign '{type(value).__name__}' as {kind} '{name}' ({wanted} or None expected)"
    )
