"""Completes a layer that was pickled by a release of PyTorch in which it had fewer settings."""

from __future__ import annotations

from typing import Any

from ...._core.naming import alias_name, our_name
from ...._ops.activation.rectifiers import relu

_SOFTMAX = {"dim": None}
_TRANSFORMER_LAYER = {"activation": relu, "norm_first": False, "activation_relu_or_gelu": 1}
# By class: the values with which it computes what it did before it had them.
_ADDED: dict[str, dict[str, Any]] = {
    "_ConvNd": {"padding_mode": "zeros"},
    "_NormBase": {"track_running_stats": True},
    "AvgPool2d": {"divisor_override": None},
    "AvgPool3d": {
        "padding": 0, "ceil_mode": False, "count_include_pad": True, "divisor_override": None,
    },
    "Upsample": {"align_corners": None, "recompute_scale_factor": None},
    "Softmax": _SOFTMAX, "Softmin": _SOFTMAX, "LogSoftmax": _SOFTMAX,
    "GELU": {"approximate": "none"},
    "Hardsigmoid": {"inplace": False}, "Hardswish": {"inplace": False},
    "Embedding": {"sparse": False},
    "EmbeddingBag": {"sparse": False, "include_last_offset": False, "padding_idx": None},
    "RNNBase": {"proj_size": 0},
    "MultiheadAttention": {
        "_qkv_same_embed_dim": True, "batch_first": False, "add_zero_attn": False,
    },
    "TransformerEncoderLayer": _TRANSFORMER_LAYER, "TransformerDecoderLayer": _TRANSFORMER_LAYER,
    "TransformerEncoder": {"use_nested_tensor": False, "mask_check": True},
    "Transformer": {"batch_first": False},
    "CrossEntropyLoss": {"ignore_index": -100, "label_smoothing": 0.0},
    "NLLLoss": {"ignore_index": -100},
    "KLDivLoss": {"log_target": False},
    "SmoothL1Loss": {"beta": 1.0},
    "Resize": {"max_size": None, "antialias": True},
    "RandomResizedCrop": {"antialias": True},
}  # fmt: skip


def complete(cls: type, state: dict[str, Any]) -> None:
    """Adds what is missing from the attributes of a layer of this class."""
    ours = [c.__name__ for c in cls.__mro__ if alias_name(c.__module__) or our_name(c.__module__)]
    added = {name: value for kind in ours for name, value in _ADDED.get(kind, {}).items()}
    if "_ConvNd" in ours and not isinstance(padding := state.get("padding", ""), str):
        added["_reversed_padding_repeated_twice"] = [n for n in padding[::-1] for _ in range(2)]
    if "MultiheadAttention" in ours:
        added["kdim"] = added["vdim"] = state.get("embed_dim")
    if "RNNBase" in ours:
        added["_flat_weights_names"] = [name for own in state["_all_weights"] for name in own]
    if "_NormBase" in ours:
        state["_buffers"].setdefault("num_batches_tracked", None)
    if "_Loss" in ours:
        total = "mean" if state.get("size_average", True) else "sum"
        added["reduction"] = total if state.get("reduce", True) else "none"
    for name, value in added.items():
        if name not in state["_modules"]:
            state.setdefault(name, value)
