"""The ways in which a quantised tensor's integers stand for real numbers."""

from __future__ import annotations

from ..._core.naming import known_as


@known_as("qscheme")
class qscheme:
    """Whether one scale and zero point serve the whole tensor, or each channel has its own."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __repr__(self) -> str:
        return f"torch.{self._name}"

    def __reduce__(self) -> str:
        return self._name


per_tensor_affine = qscheme("per_tensor_affine")
per_tensor_symmetric = qscheme("per_tensor_symmetric")
per_channel_affine = qscheme("per_channel_affine")
per_channel_symmetric = qscheme("per_channel_symmetric")
per_channel_affine_float_qparams = qscheme("per_channel_affine_float_qparams")
