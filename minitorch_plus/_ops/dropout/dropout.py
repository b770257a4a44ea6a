"""Zeroes elements, or whole channels, at random."""

from __future__ import annotations

import warnings

from ..._core import Array, Spec, dtypes
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, linear_in, public, shifting
from ..._dispatch.filled import Filled
from ..._kernels.reference import sampling
from ..._kernels.reference.dropout import scale_kept
from ..arguments import as_float
from ..forms import overwrite
from ..random.draw import draw


class Dropout(Primitive):
    """Multiplies by a bool mask, which is its second input, and by ``scale``."""

    scale: float
    saves = (1,)
    widens = False
    launches_once = True
    jvp, batch = linear_in(0), shifting()

    def infer(self, x: Spec, mask: Spec) -> Spec:
        return (mask if mask.shape == x.shape else x).copied(x.dtype)

    def forward(self, x: Array, mask: Array) -> Array:
        return scale_kept(x, mask, self.scale)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(self, grad, node.input(1))


def check_probability(p: float, error: type[Exception] = ValueError) -> None:
    """Raises unless ``p`` is a probability."""
    if not 0 <= p <= 1:
        raise error(f"dropout probability has to be between 0 and 1, but got {p}")


def _draw_mask(input: Tensor, p: float, mask_dims: int | None) -> Tensor:
    """Which to keep. The draws follow the memory order that the input appears to have."""
    shape = input._spec.shape
    if mask_dims is not None:
        if len(shape) < mask_dims:
            raise RuntimeError(
                f"Feature dropout requires at least 2 dimensions, but got shape {list(shape)}"
            )
        shape = shape[:mask_dims] + (1,) * (len(shape) - mask_dims)
    permuted = mask_dims is None and not input._spec.c_contiguous
    spec = input._spec.copied(dtypes.bool_) if permuted else input._spec.like(shape, dtypes.bool_)
    if p == 1:
        return bind(Filled(spec), False)
    return draw(bind(Filled(spec), None), sampling.fill_bernoulli, None, 1 - p)


# SELU saturates at minus this value, which is what alpha dropout puts in place of zero.
_SELU_FLOOR = 1.7580993408473766


def drop(
    input: Tensor,
    p: float,
    training: bool,
    inplace: bool,
    mask_dims: int | None = None,
    alpha: bool = False,
) -> Tensor:
    """Any kind of dropout. There is one draw for each index of the first ``mask_dims``."""
    check_probability(p)
    if not training or p == 0 or not input._spec.size:
        return input
    if not input._dtype._differentiable and p != 1:
        raise RuntimeError(f"dropout needs a floating-point input, but got {input._dtype}")
    p = as_float(p)
    mask = _draw_mask(input, p, mask_dims)
    if p == 1:
        output = input * mask
    elif alpha:
        scale = ((_SELU_FLOOR**2 * p + 1) * (1 - p)) ** -0.5
        shift = (mask.to(input._dtype) + (p - 1)) * (_SELU_FLOOR * scale)
        output = bind(Dropout(scale), input, mask) + shift
    else:
        output = bind(Dropout(1 / (1 - p)), input, mask)
    return overwrite(input, output) if inplace else output


@public
def dropout(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    """In training, zeroes each element with probability ``p`` and divides the rest by ``1 - p``.

    Args:
        p: The probability of dropping, from 0 to 1.
        training: If False, the input comes back as it is. In a module, pass ``self.training``.

    Example:
        >>> F.dropout(torch.ones(100), 0.5).unique()
        tensor([0., 2.])
        >>> F.dropout(torch.ones(3), 0.5, training=False)
        tensor([1., 1., 1.])
    """
    return drop(input, p, training, inplace) if training or not 0 <= p <= 1 else input


@public
def dropout1d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    """Like ``dropout``, for whole channels of ``(N, C, L)`` or ``(C, L)``."""
    check_probability(p)
    if input.ndim not in (2, 3):
        raise RuntimeError(
            f"dropout1d: expected a 2D or 3D input, but got shape {list(input.shape)}"
        )
    return drop(input, p, training, inplace, input.ndim - 1)


@public
def dropout2d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    """Like ``dropout``, for whole channels of ``(N, C, H, W)``. A 3-d input is ``(N, C, L)``."""
    if input.ndim != 4:
        warnings.warn(
            f"dropout2d: reading an input of shape {list(input.shape)} as (N, C, *)", stacklevel=3
        )
    return drop(input, p, training, inplace, 2)


@public
def dropout3d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    """Like ``dropout``, for whole channels of ``(N, C, D, H, W)`` or ``(C, D, H, W)``."""
    if input.ndim not in (4, 5):
        warnings.warn(
            f"dropout3d: reading an input of shape {list(input.shape)} as (C, *)", stacklevel=3
        )
    return drop(input, p, training, inplace, 2 if input.ndim == 5 else 1)


@public
def alpha_dropout(
    input: Tensor, p: float = 0.5, training: bool = False, inplace: bool = False
) -> Tensor:
    """Dropout for SELU networks: an input of zero mean and unit variance keeps both."""
    return drop(input, p, training, inplace, alpha=True)


@public
def feature_alpha_dropout(
    input: Tensor, p: float = 0.5, training: bool = False, inplace: bool = False
) -> Tensor:
    """Like ``alpha_dropout``, for whole channels of ``(N, C, *)``."""
    return drop(input, p, training, inplace, 2, alpha=True)
