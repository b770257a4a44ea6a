"""Adds parametrizations to a module, and takes them off."""

from __future__ import annotations

import contextlib
import copy
from typing import Any, NoReturn, TypeVar

from ....autograd.grad_mode import no_grad
from ...modules.container import ModuleDict
from ...modules.module import Module
from ...parameter import Parameter
from .cache import value_of
from .parametrization_list import ParametrizationList, check_like

M = TypeVar("M", bound=Module)


def register_parametrization(
    module: M, tensor_name: str, parametrization: Module, *, unsafe: bool = False
) -> M:
    """Makes ``module.<tensor_name>`` the result of ``parametrization(original)``.

    A second call adds to the chain. If the parametrization has a ``right_inverse``, it sets the
    original, now and whenever the tensor is assigned. Unless ``unsafe``, the result must keep
    the tensor's dtype and shape.

    Example:
        >>> layer = nn.Linear(2, 2)
        >>> _ = nn.utils.parametrize.register_parametrization(layer, "weight", nn.ReLU())
        >>> bool((layer.weight >= 0).all())
        True
    """
    parametrization.train(module.training)
    if is_parametrized(module, tensor_name):
        if not unsafe:
            present = getattr(module, tensor_name)
            check_like(parametrization(present), present)
            if hasattr(parametrization, "right_inverse"):
                with contextlib.suppress(NotImplementedError):
                    check_like(parametrization.right_inverse(parametrization(present)), present)
        module.parametrizations[tensor_name].append(parametrization).unsafe |= unsafe
        return module
    original = {**module._parameters, **module._buffers}.get(tensor_name)
    if original is None:
        raise ValueError(f"{module._get_name()} has no parameter or buffer called '{tensor_name}'")
    _attach(module, tensor_name, ParametrizationList([parametrization], original, unsafe))
    return module


def _attach(module: Module, name: str, chain: ParametrizationList) -> None:
    """A property can only live on a class, so the module gets a subclass of its own."""
    with contextlib.suppress(AttributeError):
        delattr(module, name)
    if not is_parametrized(module):
        module.parametrizations = ModuleDict()
        _give_own_class(module, module.__class__)
    module.parametrizations[name] = chain
    setattr(module.__class__, name, _computed(name))


def _give_own_class(module: Module, base: type) -> None:
    methods = {"__getstate__": _refuse_pickle, "__deepcopy__": _deep_copy}
    properties = {name: _computed(name) for name in module.parametrizations}
    module.__class__ = type(f"Parametrized{base.__name__}", (base,), {**methods, **properties})


def _computed(name: str) -> property:
    return property(
        lambda module: value_of(module.parametrizations[name]),
        lambda module, value: module.parametrizations[name].right_inverse(value),
    )


def _refuse_pickle(module: Module) -> NoReturn:
    raise RuntimeError(
        "Serialization of parametrized modules is only supported through state_dict()"
    )


def _deep_copy(module: Module, memo: dict[int, Any]) -> Module:
    base = type_before_parametrizations(module)
    twin: Module = object.__new__(base)
    memo[id(module)] = twin
    twin.__dict__.update(copy.deepcopy(module.__dict__, memo))
    _give_own_class(twin, base)  # so that a removal from one leaves the other alone
    return twin


def is_parametrized(module: Module, tensor_name: str | None = None) -> bool:
    """Whether the named tensor, or else any of the module's own, is parametrized."""
    chains = getattr(module, "parametrizations", None)
    if not isinstance(chains, ModuleDict):
        return False
    return len(chains) > 0 if tensor_name is None else tensor_name in chains


def remove_parametrizations(module: M, tensor_name: str, leave_parametrized: bool = True) -> M:
    """Makes the tensor plain again: with its present value, or else with the original's."""
    if not is_parametrized(module, tensor_name):
        raise ValueError(f"{module._get_name()} does not have a parametrization on {tensor_name}")
    chain = module.parametrizations[tensor_name]
    if chain.is_tensor:
        tensor = chain.original
        if leave_parametrized:
            with no_grad():
                tensor.data = chain()
    elif not leave_parametrized:
        raise ValueError(f"'{tensor_name}' has several originals: leave_parametrized must be True")
    else:
        tensor = chain()
        if isinstance(chain.original0, Parameter):
            tensor = Parameter(tensor, chain.original0.requires_grad)
    delattr(module.__class__, tensor_name)
    del module.parametrizations[tensor_name]
    if not is_parametrized(module):
        delattr(module, "parametrizations")
        module.__class__ = module.__class__.__bases__[0]
    if isinstance(tensor, Parameter):
        module.register_parameter(tensor_name, tensor)
    else:
        module.register_buffer(tensor_name, tensor)
    return module


def type_before_parametrizations(module: Module) -> type:
    """The class that the module had before it was parametrized."""
    return module.__class__.__bases__[0] if is_parametrized(module) else module.__class__


def transfer_parametrizations_and_params(
    from_module: Module, to_module: M, tensor_name: str | None = None
) -> M:
    """Makes a second module share the parametrizations and originals of one tensor, or of all."""
    if is_parametrized(from_module):
        for name in from_module.parametrizations if tensor_name is None else [tensor_name]:
            source = from_module.parametrizations[name]
            chain = copy.copy(source)
            for table in ("_parameters", "_buffers", "_modules"):
                setattr(chain, table, dict(getattr(source, table)))
            _attach(to_module, name, chain)
    return to_module
