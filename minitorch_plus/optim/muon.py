"""Muon."""

from __future__ import annotations

import contextlib
import math

from .._core.dtypes import bfloat16
from .._tensor import Tensor
from ._checks import check_not_negative
from ._gradients import shrink
from ._per_parameter import PerParameterOptimizer
from ._state import Group, buffer
from .optimizer import ParamsT

__all__ = ["Muon"]


class Muon(PerParameterOptimizer):
    r"""Momentum whose step is made nearly orthogonal. It takes only matrices.

    The step :math:`X` is normalised, and then, in bfloat16, the Newton-Schulz iteration
    :math:`X \gets aX + (bG + cG^2) X`, with :math:`G = XX^T`, drives its singular values towards 1.
    Give biases and embeddings to another optimizer, such as ``AdamW``.

    Args:
        lr: The learning rate :math:`\gamma`.
        weight_decay: Decays the parameter directly, as in ``AdamW``.
        momentum: How much of the mean gradient each step keeps.
        nesterov: Whether to look ahead, by mixing the gradient in once more.
        ns_coefficients: :math:`(a, b, c)`.
        eps: Keeps the denominator away from zero.
        ns_steps: The number of iterations.
        adjust_lr_fn: How the rate grows with the shape: by the root of ``max(1, rows / columns)``
            for ``"original"`` or None; by 0.2 times the root of the longer side for
            ``"match_rms_adamw"``.

    Example:
        >>> weight = torch.ones(1, 2, requires_grad=True)
        >>> weight.grad = torch.tensor([[0.0, -2.0]])
        >>> torch.optim.Muon([weight], lr=0.1).step()
        >>> weight.detach().round(decimals=2)
        tensor([[0.9900, 1.0600]])
    """

    def __init__(
        self,
        params: ParamsT,
        lr: float | Tensor = 1e-3,
        weight_decay: float = 0.1,
        momentum: float = 0.95,
        nesterov: bool = True,
        ns_coefficients: tuple[float, float, float] = (3.4445, -4.775, 2.0315),
        eps: float = 1e-7,
        ns_steps: int = 5,
        adjust_lr_fn: str | None = None,
    ) -> None:
        check_not_negative(lr=lr, momentum=momentum, weight_decay=weight_decay)
        if adjust_lr_fn not in (None, "original", "match_rms_adamw"):
            raise ValueError(
                f"adjust_lr_fn must be 'original' or 'match_rms_adamw', not {adjust_lr_fn!r}"
            )
        defaults = {
            "lr": lr,
            "weight_decay": weight_decay,
            "momentum": momentum,
            "nesterov": nesterov,
            "ns_coefficients": ns_coefficients,
            "eps": eps,
            "ns_steps": ns_steps,
            "adjust_lr_fn": adjust_lr_fn,
        }
        super().__init__(params, defaults)

    def _check_parameter(self, param: Tensor) -> None:
        if param.dim() != 2:
            raise ValueError(
                f"Muon only supports 2D parameters, not one of shape {list(param.shape)}"
            )

    def _update(self, param: Tensor, grad: Tensor, group: Group) -> None:
        if param.is_complex():
            raise RuntimeError(f"Muon does not support complex parameters ({param.dtype})")
        if len(group["ns_coefficients"]) != 3 or group["ns_steps"] >= 100:
            raise ValueError(
                "Muon needs 3 coefficients and fewer than 100 steps, not "
                f"{group['ns_coefficients']} and {group['ns_steps']}"
            )
        momentum, (rows, columns) = group["momentum"], param.shape
        mean = buffer(self.state[param], "momentum_buffer", param).lerp_(grad, 1 - momentum)
        update = _orthogonalised(grad.lerp(mean, momentum) if group["nesterov"] else mean, group)
        if group["adjust_lr_fn"] == "match_rms_adamw":
            scale = 0.2 * math.sqrt(max(rows, columns))
        else:
            scale = math.sqrt(max(1, rows / columns))
        shrink(param, group)
        param.add_(update, alpha=-float(group["lr"]) * scale)


def _orthogonalised(matrix: Tensor, group: Group) -> Tensor:
    if matrix.size(0) > matrix.size(1):  # the wide way round has the smaller Gram matrix
        return _orthogonalised(matrix.t(), group).t()
    a, b, c = group["ns_coefficients"]
    with contextlib.suppress(ImportError):  # without ml_dtypes, it keeps its precision
        matrix = matrix.to(bfloat16)
    matrix = matrix / matrix.norm().clamp(min=group["eps"])
    for _ in range(group["ns_steps"]):
        gram = matrix @ matrix.t()
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
