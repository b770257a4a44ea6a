"""The dropouts as the top level spells them: ``dropout(input, p, train)`` and ``dropout_``."""

from __future__ import annotations

from collections.abc import Callable

from ..._dispatch import Tensor, public
from .dropout import check_probability, drop


def _spelling(name: str, what: str) -> Callable[[Tensor, float, bool], Tensor]:
    inplace, mask_dims, alpha = (
        name.endswith("_"),
        2 if "feature" in name else None,
        "alpha" in name,
    )

    def function(input: Tensor, p: float, train: bool) -> Tensor:
        check_probability(p, RuntimeError)
        return drop(input, p, train, inplace, mask_dims, alpha)

    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"If ``train`` is set, ``nn.functional.{what}``{' in place' * inplace}."
    return public(function)


dropout = _spelling("dropout", "dropout")
dropout_ = _spelling("dropout_", "dropout")
feature_dropout = _spelling("feature_dropout", "dropout2d")
feature_dropout_ = _spelling("feature_dropout_", "dropout2d")
alpha_dropout = _spelling("alpha_dropout", "alpha_dropout")
alpha_dropout_ = _spelling("alpha_dropout_", "alpha_dropout")
feature_alpha_dropout = _spelling("feature_alpha_dropout", "feature_alpha_dropout")
feature_alpha_dropout_ = _spelling("feature_alpha_dropout_", "feature_alpha_dropout")
