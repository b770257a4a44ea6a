"""The base of every layer and model."""

from __future__ import annotations

import os
from collections import OrderedDict
from typing import TYPE_CHECKING, Any, Self

from ...._compiler.options import asks_to_compile
from .calling import Calling
from .conversion import Conversion
from .older_layers import complete
from .printing import describe
from .state_import import StateImport
from .yielding_method import YieldingMethod


class Module(Calling, Conversion, StateImport):
    """A function with parameters. Subclass it, assign layers in ``__init__``, write ``forward``.

    Parameters, buffers and modules that are assigned as attributes are registered: they are
    listed, converted, saved and loaded with the module. Call the module itself, not ``forward``,
    so that its hooks run.

    Example:
        >>> class Net(nn.Module):
        ...     def __init__(self):
        ...         super().__init__()
        ...         self.hidden = nn.Linear(4, 2)
        ...     def forward(self, x):
        ...         return self.hidden(x) * 2
        >>> Net()(torch.ones(3, 4)).shape
        torch.Size([3, 2])
        >>> list(Net().state_dict())
        ['hidden.weight', 'hidden.bias']
    """

    training: bool
    call_super_init = False  # whether `__init__` goes on to the next base class

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if (args or kwargs) and not self.call_super_init:
            raise TypeError(
                f"{type(self).__name__}.__init__() takes no arguments, but got {args or kwargs}"
            )
        self.__dict__.update(_blank_state())
        if self.call_super_init:
            super().__init__(*args, **kwargs)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(_blank_state(), **state)  # older pickles lack some tables
        complete(type(self), self.__dict__)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__.copy()

    if not TYPE_CHECKING:  # every subclass has a signature of its own

        def forward(self, *input: Any, **kwargs: Any) -> Any:
            """The computation, which a subclass defines."""
            raise NotImplementedError(
                f'Module [{type(self).__name__}] is missing the required "forward" function'
            )

    def train(self, mode: bool = True) -> Self:
        """Sets ``training`` throughout, which layers such as dropout and batch norm read."""
        if not isinstance(mode, bool):
            raise ValueError(f"training mode is expected to be boolean, not {mode!r}")
        self.training = mode
        for child in self.children():
            child.train(mode)
        return self

    def eval(self) -> Self:
        """The same as ``train(False)``."""
        return self.train(False)

    def requires_grad_(self, requires_grad: bool = True) -> Self:
        """Freezes or thaws every parameter."""
        for parameter in self.parameters():
            parameter.requires_grad_(requires_grad)
        return self

    def zero_grad(self, set_to_none: bool = True) -> None:
        """Drops every parameter's gradient, or else fills it with zeros."""
        for parameter in self.parameters():
            if set_to_none:
                parameter.grad = None
            elif parameter.grad is not None:
                parameter.grad.detach_().zero_()

    def compile(self, **options: Any) -> None:
        """Has each call of this module run as under ``torch.compile``, whose options it takes."""
        self._runs_compiled = asks_to_compile(**options)

    @YieldingMethod
    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the ``state_dict`` atomically: as safetensors if the name ends so, else as zip."""
        from ....serialization._model_files import save_model

        save_model(self, path)

    @YieldingMethod
    def load(self, path: str | os.PathLike[str], strict: bool = True) -> Self:
        """Reads weights from a file, checking every key and shape first. Returns the module."""
        from ....serialization._model_files import load_model

        load_model(self, path, strict)
        return self

    def extra_repr(self) -> str:
        """The settings that ``repr`` shows between the brackets."""
        return ""

    def _get_name(self) -> str:
        return type(self).__name__

    def __repr__(self) -> str:
        children = [(name, repr(child)) for name, child in self._modules.items()]
        return describe(self._get_name(), self.extra_repr(), children)


def _blank_state() -> dict[str, Any]:
    """A new module's attributes. They are PyTorch's, so that pickled models cross over."""
    return {
        "training": True,
        "_parameters": {},
        "_buffers": {},
        "_non_persistent_buffers_set": set(),
        "_backward_pre_hooks": OrderedDict(),
        "_backward_hooks": OrderedDict(),
        "_is_full_backward_hook": None,
        "_forward_hooks": OrderedDict(),
        "_forward_hooks_with_kwargs": OrderedDict(),
        "_forward_hooks_always_called": OrderedDict(),
        "_forward_pre_hooks": OrderedDict(),
        "_forward_pre_hooks_with_kwargs": OrderedDict(),
        "_state_dict_hooks": OrderedDict(),
        "_state_dict_pre_hooks": OrderedDict(),
        "_load_state_dict_pre_hooks": OrderedDict(),
        "_load_state_dict_post_hooks": OrderedDict(),
        "_modules": {},
    }
