"""Inference tensors: those made in ``inference_mode``, which autograd refuses to rely on.

They are told by their version, which starts far below zero. So views share the mark, and the code
that reads a version anyway needs only one comparison to find it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._core import state

INFERENCE = -(2 << 60)  # the first version of such a tensor
DETACHED = -(1 << 60)  # and of a `detach()` of one outside the mode, which may be written to

# An item for each entered `inference_mode` of any thread. It is quicker to test than `state`.
inferring: list[None] = []


def is_inference(tensor: Any) -> bool:
    return bool(tensor._counter[0] < 0)


def check_writable(tensor: Any) -> None:
    """Refuses a write to an inference tensor outside the mode."""
    if tensor._counter[0] < DETACHED and not state.inference:
        raise RuntimeError(
            "Inplace update to inference tensor outside InferenceMode is not allowed (shape "
            f"{list(tensor._spec.shape)}); clone it to get a normal tensor"
        )


def check_savable(tensor: Any, operands: Sequence[Any] = ()) -> None:
    """Refuses to save an inference tensor, where PyTorch would.

    Its version still counts writes, so it is safe in a derivative that the package itself takes,
    and in an op that has no other kind of operand.
    """
    if not (
        state.transforming or state.backward_pass or (operands and all(map(is_inference, operands)))
    ):
        raise RuntimeError(
            "Inference tensors cannot be saved for backward. This one, of shape "
            f"{list(tensor._spec.shape)}, was made in inference_mode: clone it outside, or use "
            "no_grad instead"
        )
