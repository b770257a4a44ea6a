"""What kornia asks about ``vmap`` and its kin. They wrap no tensor here."""

from __future__ import annotations

from types import SimpleNamespace

from ...._core import state
from ...._tensor import Tensor
from ...._transforms.batching.batching import Batching

TransformType = SimpleNamespace(Vmap=Batching)


def get_interpreter_stack() -> list[SimpleNamespace] | None:
    return [SimpleNamespace(key=lambda i=i: type(i)) for i in state.interpreters] or None


def is_functorch_wrapped_tensor(tensor: Tensor) -> bool:
    return False


is_batchedtensor = is_legacy_batchedtensor = is_functorch_wrapped_tensor
