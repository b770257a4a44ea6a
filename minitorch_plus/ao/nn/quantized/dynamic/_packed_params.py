"""Where a quantised linear layer keeps its weight and bias."""

from __future__ import annotations

import warnings
from typing import Any

from ....._core.dtype import dtype as DType
from ....._core.dtypes import float16, float32, qint8
from ....._dispatch import bind
from ....._ops.products.linear import linear
from ....._ops.quantized.integer_linear import IntegerLinear, pack, unpack
from ....._ops.quantized.qscheme import per_channel_affine
from ....._ops.quantized.quantized_storage import quantizer_of
from ....._tensor import Tensor
from .....nn import Module

LARGEST_FLOAT16 = 65504.0


class LinearPackedParams(Module):
    """A private copy of them, in the kernel's order. Its state dict has them as PyTorch does.

    They are neither parameters nor buffers, so ``to`` and optimizers leave them alone.
    """

    _version = 3

    def __init__(self, outputs: int, inputs: int) -> None:
        super().__init__()
        self._shape = outputs, inputs

    def set_weight_bias(self, weight: Tensor, bias: Tensor | None, dtype: DType) -> None:
        self._check(weight, bias, dtype)
        self.dtype = dtype
        self._bias = None if bias is None else bias.detach().to(float32, copy=True).contiguous()
        if dtype is qint8:
            self._packed, self._quantizer = pack(weight), quantizer_of(weight)
        else:
            if (weight.abs() > LARGEST_FLOAT16).any():
                warnings.warn("some weights are clamped to the range of float16", stacklevel=3)
            rounded = weight.detach().float().clamp(-LARGEST_FLOAT16, LARGEST_FLOAT16).half()
            self._rounded = rounded.float()

    def _check(self, weight: Tensor, bias: Tensor | None, dtype: DType) -> None:
        if dtype not in (qint8, float16):
            raise RuntimeError(f"a quantised Linear takes qint8 or float16, not {dtype}")
        if weight.dtype is not qint8 if dtype is qint8 else not weight.is_floating_point():
            raise RuntimeError(f"a Linear of {dtype} can't take a weight of {weight.dtype}")
        if weight.shape != self._shape or (bias is not None and bias.shape != self._shape[:1]):
            raise RuntimeError(
                f"size mismatch: the layer is {list(self._shape)}, but was given a weight of shape "
                f"{list(weight.shape)} and a bias of {bias if bias is None else list(bias.shape)}"
            )
        if dtype is qint8 and (axis := quantizer_of(weight).axis) is not None:
            if axis or weight.qscheme() is not per_channel_affine:
                raise RuntimeError(
                    "a weight is quantised per tensor, or per output with integer zero points, "
                    f"not with {weight.qscheme()} along axis {axis}"
                )

    def _weight_bias(self) -> tuple[Tensor, Tensor | None]:
        if self.dtype is qint8:
            return unpack(self._packed[0], *self._shape, self._quantizer), self._bias
        return self._rounded.clone(), self._bias

    def _apply_to(self, x: Tensor) -> Tensor:
        if self.dtype is qint8:
            return bind(IntegerLinear(self._shape[1]), x, *self._packed, self._bias)
        return linear(x.to(x.dtype._wide), self._rounded, self._bias).to(x.dtype)

    def __getstate__(self) -> Any:
        """A pickle holds nothing of the kernel's order, which may change."""
        return *self._weight_bias(), self.dtype, self.training

    def __setstate__(self, state: Any) -> None:
        weight, bias, dtype, training = state
        LinearPackedParams.__init__(self, *weight.shape)
        self.train(training).set_weight_bias(weight, bias, dtype)

    def _save_to_state_dict(self, destination: Any, prefix: str, keep_vars: bool) -> None:
        destination[f"{prefix}dtype"] = self.dtype
        destination[f"{prefix}_packed_params"] = self._weight_bias()

    def _load_from_state_dict(
        self,
        state_dict: dict[str, Any],
        prefix: str,
        local_metadata: dict[str, Any],
        strict: bool,
        missing_keys: list[str],
        unexpected_keys: list[str],
        error_msgs: list[str],
    ) -> None:
        keys = f"{prefix}dtype", f"{prefix}_packed_params"
        missing_keys += [key for key in keys if key not in state_dict]
        unexpected_keys += [key for key in state_dict if key not in keys]
        match [state_dict.get(key) for key in keys]:
            case [DType() as dtype, (Tensor() as weight, Tensor() | None as bias)]:
                try:
                    self.set_weight_bias(weight, bias, dtype)
                except RuntimeError as error:
                    error_msgs.append(f'While loading "{keys[1]}": {error}')
            case [dtype, pair] if all(key in state_dict for key in keys):
                error_msgs.append(
                    f"{keys} should be a dtype and a pair of tensors, not {dtype!r} and a "
                    f"{type(pair).__name__}"
                )
