"""The base of the lazy layers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ...parameter import is_lazy

if TYPE_CHECKING:
    from ..module import Module as _Base
else:
    _Base = object


class LazyModuleMixin(_Base):
    """Makes a module shape its parameters on its first call, or when a ``state_dict`` is loaded.

    List it before the module's class, hold ``UninitializedParameter`` objects, and materialize
    them in ``initialize_parameters``. After that call the module's class is ``cls_to_become``.

    Example:
        >>> layer = nn.LazyLinear(2)
        >>> _ = layer(torch.ones(1, 5))
        >>> layer
        Linear(in_features=5, out_features=2, bias=True)
    """

    cls_to_become: type[Any] | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._load_hook = self._register_load_state_dict_pre_hook(self._lazy_load_hook)
        self._initialize_hook = self.register_forward_pre_hook(
            self._infer_parameters, with_kwargs=True
        )

    def initialize_parameters(self, *args: Any, **kwargs: Any) -> None:
        """Takes the arguments of ``forward``, and materializes and fills the parameters."""
        raise NotImplementedError(f"{type(self).__name__} does not define initialize_parameters")

    def has_uninitialized_params(self) -> bool:
        """Whether any of the module's own parameters or buffers has no shape yet."""
        return any(map(is_lazy, [*self._parameters.values(), *self._buffers.values()]))

    def _lazy_load_hook(self, state_dict: dict[str, Any], prefix: str, *_: Any) -> None:
        for name, tensor in [*self._parameters.items(), *self._buffers.items()]:
            given = state_dict.get(prefix + name)
            if is_lazy(tensor) and given is not None and not is_lazy(given):
                tensor.materialize(given.shape)

    def _infer_parameters(self, module: Any, args: Any, kwargs: Any = None) -> None:
        module.initialize_parameters(*args, **kwargs or {})
        if module.has_uninitialized_params():
            raise RuntimeError(f"module {self._get_name()} has not been fully initialized")
        for handle in ("_initialize_hook", "_load_hook"):
            module.__dict__.pop(handle).remove()
        if module.cls_to_become is not None:
            module.__class__ = module.cls_to_become
