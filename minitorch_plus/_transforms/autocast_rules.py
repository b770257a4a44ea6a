"""Which functions autocast changes, and how.

The rules name public functions rather than primitives: a function checks its dtypes before any
op runs, and one that is composed of several ops must be cast once, as a whole.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .._core.dtype import dtype
from .._core.dtypes import float32, float64
from .._dispatch import Tensor, is_tensor

_LOW = """
    addbmm addmm baddbmm bmm conv1d conv2d conv3d conv_transpose1d conv_transpose2d
    conv_transpose3d linear matmul mm prelu recurrent_layer scaled_dot_product_attention vecdot
"""
_FULL = """
    binary_cross_entropy_with_logits cdist cosine_embedding_loss cross_entropy hinge_embedding_loss
    huber_loss kl_div l1_loss margin_ranking_loss mse_loss multi_margin_loss multilabel_margin_loss
    nll_loss poisson_nll_loss smooth_l1_loss soft_margin_loss triplet_margin_loss
"""
_NAMES = {
    "cpu": {
        "low": _LOW,
        "float32": _FULL + """
            adaptive_avg_pool3d adaptive_max_pool3d avg_pool3d binary_cross_entropy cholesky
            cholesky_ex cholesky_inverse cholesky_solve cond ctc_loss eig eigh eigvals eigvalsh fft
            fft2 fftn fractional_max_pool2d fractional_max_pool3d geqrf grid_sample hfft
            householder_product ifft ifft2 ifftn ihfft inv inv_ex inverse irfft irfft2 irfftn lstsq
            lu lu_solve matrix_rank max_pool3d max_unpool1d max_unpool2d max_unpool3d nanquantile
            adaptive_max_pool3d_with_indices fractional_max_pool2d_with_indices
            fractional_max_pool3d_with_indices orgqr ormqr
            pinverse polar prod qr quantile rfft rfft2 rfftn solve stft svd svdvals tensorinv
            tensorsolve trace triangular_solve view_as_complex
        """,
        "float32 if it copies edges": "pad",
        "widest": "contract_fully index_copy",
        "unchanged": "addmv addr cross dot mv vdot",
    },
    "cuda": {
        "low": _LOW + "addmv addr chain_matmul einsum multi_dot mv",
        "float32": _FULL + """
            acos asin cosh cosine_similarity dist erfinv exp expm1 group_norm interpolate layer_norm
            log log10 log1p log2 logsumexp pdist pow reciprocal renorm rms_norm rsqrt sinh softplus
            tan
        """,
        "float32 by default": """
            cumprod cumsum log_softmax matrix_norm norm prod softmax sum vector_norm
        """,
        "widest": """
            addcdiv addcmul atan2 bilinear cross dot grid_sample index_put scatter_add tensordot
            vdot
        """,
        "refused": "binary_cross_entropy",
    },
}  # fmt: skip
RULES = {
    device: {name: rule for rule, names in rules.items() for name in names.split()}
    for device, rules in _NAMES.items()
}


def cast_by_rule(name: str, device_type: str, low: dtype, args: Any, kwargs: dict[str, Any]) -> Any:
    """The arguments to call a function with, or None if no rule of this device covers the call."""
    rule = RULES[device_type].get(name)
    if rule is None:
        return None
    values = (*args, *kwargs.values())
    tensors = list(_castable_among(values))
    on_gpu = any(tensor._device.type == "cuda" for tensor in tensors)
    if not tensors or on_gpu != (device_type == "cuda"):
        return None
    if kwargs.get("out") is None and (wanted := _dtype_by_rule(rule, low, tensors, values)):
        return cast_floats((args, kwargs), device_type, wanted)
    return args, kwargs


def _dtype_by_rule(rule: str, low: dtype, tensors: list[Tensor], values: Any) -> dtype | None:
    match rule:
        case "low":
            return low
        case "float32":
            return float32
        case "float32 by default":
            return None if any(isinstance(value, dtype) for value in values) else float32
        case "float32 if it copies edges":
            modes = [value for value in values if isinstance(value, str)]
            sides = max((len(v) for v in values if isinstance(v, tuple | list)), default=0)
            return float32 if "replicate" in modes or ("reflect" in modes and sides < 6) else None
        case "widest":
            return low if all(tensor._dtype is low for tensor in tensors) else float32
        case "refused":
            raise RuntimeError(
                "binary_cross_entropy and BCELoss are unsafe to autocast, since their gradients "
                "overflow half precision; use binary_cross_entropy_with_logits or BCEWithLogitsLoss"
            )
    return None


def _castable_among(values: Any) -> Iterator[Tensor]:
    for value in values:
        if type(value) in (list, tuple):
            yield from _castable_among(value)
        elif is_tensor(value) and value._dtype.is_floating_point and value._dtype is not float64:
            yield value


def cast_floats(value: Any, device_type: str, wanted: dtype) -> Any:
    """Casts the floating-point tensors on a device, except float64 ones, in nested containers."""
    if type(value) in (list, tuple):
        return type(value)(cast_floats(item, device_type, wanted) for item in value)
    if type(value) is dict:
        return {key: cast_floats(item, device_type, wanted) for key, item in value.items()}
    if any(tensor._device.type == device_type for tensor in _castable_among([value])):
        return value.to(wanted)
    return value
