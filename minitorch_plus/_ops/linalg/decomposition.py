"""What the ops that split a matrix into factors share."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array
from ..._dispatch import Primitive, Tensor, shifting
from ..._dispatch.interpreter import is_differentiated
from ..value_check import check_values
from .identity import identity_like
from .lin_alg_error import LinAlgError


class Decomposition(Primitive):
    """An op whose ``vjp`` gets None for an output that was not used.

    Zeros would not do: they get divided by gaps between eigenvalues, which may be zero too.
    """

    saves_result = takes_none = True
    function = ""  # as errors name it
    batch = shifting()

    def factorize(self, *arrays: Any) -> Any:
        """``forward``, but free to raise the array library's error."""
        raise NotImplementedError

    def forward(self, *arrays: Array) -> Any:
        try:
            return self.factorize(*arrays)
        except np.linalg.LinAlgError as error:
            raise LinAlgError(
                f"{self.function}: The algorithm failed to converge: {error}"
            ) from None

    def check_phase_is_free(self, turn: Tensor) -> None:
        """Raises if the loss changes as complex vectors turn, since their phase is arbitrary."""
        if turn.is_complex():
            check_values(_check_real, self.function, turn)


def _check_real(name: str, turn: Array) -> None:
    if (abs(turn.imag) > 1e-2).any():
        raise RuntimeError(
            f"{name}: complex vectors are specified only up to multiplication by "
            "e^{i phi}. The loss depends on that phase, so its gradient is ill-defined"
        )


def gaps(values: Tensor) -> Tensor:
    """The matrix of ``values[j] - values[i]``, with ones on its diagonal."""
    return values.unsqueeze(-2) - values.unsqueeze(-1) + identity_like(values, values.shape[-1])


def off_diagonal(matrix: Tensor) -> Tensor:
    """The matrix with zeros on its diagonal."""
    return matrix.tril(-1) + matrix.triu(1)


def needs_vectors(A: Tensor) -> bool:
    """Whether a gradient may be asked of A's spectrum, which takes the vectors too."""
    return is_differentiated(A)
