"""What an override is told of a call. Programs are written against PyTorch's habits in this."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any

# These compute nothing, or are made of calls that are seen one by one.
UNSEEN = frozenset(
    """
    __copy__ __reduce_ex__ __setstate__ broadcast_shapes from_dlpack from_numpy frombuffer
    get_rng_state initial_seed is_storage manual_seed seed set_default_tensor_type
    set_printoptions set_rng_state to_dlpack
    calculate_gain dirac_ eye_ kaiming_normal_ ones_ orthogonal_ sparse_ trunc_normal_
    xavier_normal_ xavier_uniform_ zeros_
    """.split()
)

# These copy or convert data of any class. Only so many of their first arguments can override.
WITH_RAW_DATA = {"tensor": 0, "as_tensor": 0, "asarray": 0, "new_tensor": 1}

# The operators that are shown as methods. The others are shown as themselves.
OPERATORS_AS_METHODS = {
    f"__{operator}__": method
    for method, operators in {
        "add": "add radd", "add_": "iadd", "bitwise_and": "rand",
        "bitwise_or": "ror", "bitwise_xor": "rxor", "div": "truediv div",
        "div_": "itruediv idiv", "floor_divide_": "ifloordiv", "ge": "ge", "gt": "gt", "le": "le",
        "lt": "lt", "matmul": "matmul", "mul": "mul rmul", "mul_": "imul", "ne": "ne",
        "remainder": "mod", "remainder_": "imod", "sub": "sub",
        "sub_": "isub",
    }.items()
    for operator in operators.split()
}  # fmt: skip

# The functions that are shown as others. Their namespaces fill this in.
stand_ins: dict[Any, Callable[..., Any]] = {}

# These are shown as they were called, and are the same objects as any namesakes at the top level.
# The rest of `nn.functional` is shown with all its optional arguments, as keywords.
BUILT_IN_FUNCTIONAL = frozenset(
    """
    adaptive_avg_pool1d avg_pool1d avg_pool2d avg_pool3d bilinear celu_ channel_shuffle conv1d
    conv2d conv3d conv_tbc conv_transpose1d conv_transpose2d conv_transpose3d cosine_similarity
    elu_ gelu hardshrink hardtanh_ leaky_relu_ linear logsigmoid native_channel_shuffle one_hot
    pairwise_distance pdist pixel_shuffle pixel_unshuffle prelu relu_ rrelu_
    scaled_dot_product_attention selu_ softplus softshrink threshold_
    """.split()
)
_TOP_LEVEL_SPELLED_OUT = "cdist norm split stft tensordot unique unique_consecutive".split()
_SHOWN_ONLY_IF_GIVEN = "cudnn_enable", "cudnn_enabled"  # of the top-level namesakes

# The functions that are shown with all their arguments, and whether the required ones are keywords.
_spelled_out: dict[Any, bool] = {}
_signature = functools.cache(inspect.signature)


def note_export(namespace: str, function: Callable[..., Any]) -> None:
    """Records how a function is to be shown, which depends on where it is published."""
    name, place = function.__name__, namespace.partition(".")[2]
    if place == "nn.init":
        _spelled_out[function] = True
    elif place == "nn.functional" and name not in BUILT_IN_FUNCTIONAL:
        _spelled_out[function] = False
    elif not place and name in _TOP_LEVEL_SPELLED_OUT:
        _spelled_out[function] = False


def presented(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]:
    """The function, arguments and keywords that stand for a call."""
    if function in _spelled_out and function not in stand_ins:
        signature, positional, named = _signature(function), [], {}
        with suppress(TypeError):  # NumPy's names for arguments, or a mistake
            given = signature.bind(*args, **kwargs).arguments
            for name, parameter in signature.parameters.items():
                if parameter.default is parameter.empty and not _spelled_out[function]:
                    positional.append(given[name])
                elif name in given or name not in _SHOWN_ONLY_IF_GIVEN:
                    named[name] = given.get(name, parameter.default)
            args, kwargs = tuple(positional), named
    return stand_ins.get(function, function), args, kwargs
