"""The dynamically quantised linear layer."""

from __future__ import annotations

from typing import Any, Self

from ....._core.dtype import dtype as DType
from ....._core.dtypes import float16, float32, qint8
from ....._dispatch import require_tensor
from ....._ops.exports import quantize_per_channel, quantize_per_tensor, tensor, zeros
from ....._ops.quantized.qscheme import per_tensor_affine, per_tensor_symmetric
from ....._tensor import Tensor
from .....nn import Linear as FloatLinear, Module
from .....nn.modules.module.parameter_shortcut import shortcut
from .....nn.modules.module.printing import describe
from ....quantization.observer import default_weight_observer
from ._packed_params import LinearPackedParams


class Linear(Module):
    """:class:`~minitorch_plus.nn.Linear` with a weight of 8-bit integers, for inference.

    Each call quantises its whole input to seven bits, multiplies in integers, and gives floats.
    :func:`~minitorch_plus.ao.quantization.quantize_dynamic` makes these from a trained model. One
    that is made directly holds zeros, until ``load_state_dict`` or :meth:`set_weight_bias`.

    Args:
        in_features: The size of the input's last dimension.
        out_features: The size of the result's.
        bias_: Whether it has a bias.
        dtype: ``qint8``; or ``float16``, which rounds the weight and leaves the input alone.

    Example:
        >>> layer = torch.ao.nn.quantized.dynamic.Linear(2, 1)
        >>> weight = torch.quantize_per_tensor(torch.tensor([[1.0, 0.5]]), 0.5, 0, torch.qint8)
        >>> layer.set_weight_bias(weight, None)
        >>> layer(torch.tensor([[127.0, 2.0]]))
        tensor([[128.]])
    """

    _version = 4
    _packed_params: LinearPackedParams = shortcut("_modules")

    def __init__(
        self, in_features: int, out_features: int, bias_: bool = True, dtype: DType = qint8
    ) -> None:
        super().__init__()
        weight = zeros(out_features, in_features, dtype=float32)
        weight = quantize_per_tensor(weight, 1.0, 0, qint8) if dtype is qint8 else weight
        self._hold(weight, zeros(out_features) if bias_ else None, dtype)

    def _hold(self, weight: Tensor, bias: Tensor | None, dtype: DType) -> None:
        self.out_features, self.in_features = weight.shape
        self.scale, self.zero_point = 1.0, 0  # of a quantised result: unused, but in the state dict
        self._packed_params = LinearPackedParams(*weight.shape)
        self._packed_params.set_weight_bias(weight, bias, dtype)

    @classmethod
    def from_float(cls, mod: FloatLinear, use_precomputed_fake_quant: bool = False) -> Self:
        """Quantises a float layer as its ``qconfig`` attribute says, or else per tensor.

        Args:
            mod: An ``nn.Linear``.
            use_precomputed_fake_quant: Has no effect on a dynamic layer, as in PyTorch.
        """
        if not isinstance(mod, FloatLinear):
            raise AssertionError(f"from_float only works for nn.Linear, not {type(mod).__name__}")
        chosen = getattr(getattr(mod, "qconfig", None), "weight", None)
        observer, weight = (chosen or default_weight_observer)(), mod.weight.detach().float()
        if observer.dtype not in (qint8, float16):
            raise AssertionError(f"a weight is quantised to qint8 or float16, not {observer.dtype}")
        layer = cls.__new__(cls)  # without the zeros, which take as long as the real weight
        Module.__init__(layer)
        weight = _quantized(weight, observer) if observer.dtype is qint8 else weight
        layer._hold(weight, mod.bias, observer.dtype)
        return layer

    def forward(self, x: Tensor) -> Tensor:
        require_tensor(x, "linear")
        return self._packed_params._apply_to(x)

    def weight(self) -> Tensor:
        """A copy of the weight: quantised, or for ``float16`` its rounded values in float32."""
        return self._packed_params._weight_bias()[0]

    def bias(self) -> Tensor | None:
        """The bias, which stays in float32."""
        return self._packed_params._bias

    def set_weight_bias(self, w: Tensor, b: Tensor | None) -> None:
        """Copies in a weight, which is quantised per tensor or per output, and a bias."""
        self._packed_params.set_weight_bias(w, b, self._packed_params.dtype)

    def _get_name(self) -> str:
        return "DynamicQuantizedLinear"

    def extra_repr(self) -> str:
        held = self._packed_params
        sizes = f"in_features={self.in_features}, out_features={self.out_features}"
        scheme = f", qscheme={held._quantizer.scheme}" if held.dtype is qint8 else ""
        return f"{sizes}, dtype={held.dtype}{scheme}"

    def __repr__(self) -> str:
        return describe(self._get_name(), self.extra_repr(), [])

    def _save_to_state_dict(self, destination: Any, prefix: str, keep_vars: bool) -> None:
        super()._save_to_state_dict(destination, prefix, keep_vars)
        destination[f"{prefix}scale"] = tensor(self.scale)
        destination[f"{prefix}zero_point"] = tensor(self.zero_point)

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
        for name, kind in ("scale", float), ("zero_point", int):
            if prefix + name in state_dict:
                setattr(self, name, kind(state_dict.pop(prefix + name)))
            else:
                missing_keys.append(prefix + name)
        reports = missing_keys, unexpected_keys, error_msgs
        super()._load_from_state_dict(state_dict, prefix, local_metadata, strict, *reports)


def _quantized(weight: Tensor, observer: Any) -> Tensor:
    observer.to(weight.device)(weight)
    scale, zero = observer.calculate_qparams()
    if not scale.isfinite().all():
        raise RuntimeError(f"a weight of shape {list(weight.shape)} has NaN or infinite values")
    per_tensor = observer.qscheme in (per_tensor_affine, per_tensor_symmetric)
    if (observer.quant_min, observer.quant_max) != (-128, 127):
        ends = [(end - zero) * scale for end in (observer.quant_min, observer.quant_max)]
        weight = weight.clamp(*(end[:, None] for end in ends))
    if per_tensor:
        return quantize_per_tensor(weight, float(scale), int(zero), qint8)
    return quantize_per_channel(weight, scale, zero, observer.ch_axis, qint8)
