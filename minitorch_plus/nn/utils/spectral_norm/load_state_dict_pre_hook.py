"""Reads the first format of a spectral norm's ``state_dict``."""

from typing import Any

from .._norms import as_matrix


class SpectralNormLoadStateDictPreHook:
    """That format has the normalised ``weight`` in place of ``weight_v``, which this recovers."""

    def __init__(self, fn: Any) -> None:
        self.fn = fn

    def __call__(self, state_dict: dict[str, Any], prefix: str, *_: Any) -> None:
        key = prefix + self.fn.name
        present = [key + suffix in state_dict for suffix in ("", "_orig", "_u", "_v")]
        if present != [True, True, True, False]:
            return
        original = state_dict[f"{key}_orig"]
        sigma = original.norm() / state_dict.pop(key).norm()
        pulled = as_matrix(original, self.fn.dim).mH @ state_dict[f"{key}_u"]
        state_dict[f"{key}_v"] = pulled * (sigma / pulled.norm() ** 2)  # so that u . W v = sigma
