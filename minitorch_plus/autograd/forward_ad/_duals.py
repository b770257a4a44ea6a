"""Gives tensors their tangents, and reads them."""

from __future__ import annotations

from ..._core import state
from ..._dispatch import Tensor, is_sparse, require_tensor
from ..._transforms.batching.batching import Batching
from ..._transforms.forward.forward import Forward
from .unpacked_dual_tensor import UnpackedDualTensor


def enter_dual_level() -> int:
    """Starts what ``dual_level`` does, and returns the level's number, which is 0."""
    if Forward.active():
        raise RuntimeError("Nested forward mode AD is not supported: nest torch.func.jvp instead")
    Forward().__enter__()
    return 0


def exit_dual_level(*, level: int | None = None) -> None:
    """Ends what ``enter_dual_level`` started."""
    forward = _entered(level)
    forward.__exit__()
    forward.tangents.clear()


def make_dual(tensor: Tensor, tangent: Tensor, *, level: int | None = None) -> Tensor:
    """A view of ``tensor`` whose tangent is ``tangent``, or a copy that is laid out like it."""
    forward = _entered(level, tensor, tangent)
    for name, value in (("primal", tensor), ("tangent", tangent)):
        require_tensor(value, "make_dual", name)
        if not value._dtype._differentiable:
            raise ValueError(f"Expected {name} to be floating point or complex, not {value.dtype}")
        if forward.tangent(value) is not None:
            raise RuntimeError(
                f"make_dual: the {name} already has a forward gradient at this level"
            )
    if (tensor.shape, tensor.is_complex()) != (tangent.shape, tangent.is_complex()):
        raise RuntimeError(
            f"Trying to set a forward gradient that has a different size or kind: {tangent.dtype} "
            f"{list(tangent.shape)} for {tensor.dtype} {list(tensor.shape)}"
        )
    return tensor[...] if state.inference else forward.dual(tensor, tangent)


def unpack_dual(tensor: Tensor, *, level: int | None = None) -> UnpackedDualTensor:
    """A view of the tensor that has no tangent, and the tangent or None."""
    require_tensor(tensor, "unpack_dual", "tensor")
    if level is None and not Forward.active():
        return UnpackedDualTensor(tensor, None)
    forward = _entered(level, tensor)
    with forward.beneath():
        primal = tensor.clone() if is_sparse(tensor) else tensor[...]
    return UnpackedDualTensor(primal, forward.tangent(tensor))


def _entered(level: int | None, *tensors: object) -> Forward:
    if level not in (None, 0) or not (active := Forward.active()):
        raise RuntimeError(f"no forward AD level {level or 0} exists: enter a dual_level first")
    stack = state.interpreters
    for batching in Batching.active():
        # The level knows the tangents of that vmap's batches, and not of their examples.
        if stack.index(batching) > stack.index(active[-1]):
            if any(batching.batch_of(x) is not None for x in tensors):
                batching.diverge()
    return active[-1]
