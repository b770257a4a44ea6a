"""Marks the format of a spectral norm's ``state_dict``."""

from typing import Any


class SpectralNormStateDictHook:
    """Tells PyTorch that the ``state_dict`` holds ``weight_v``, which its first format lacked."""

    def __init__(self, fn: Any) -> None:
        self.fn = fn

    def __call__(self, module: Any, state_dict: Any, prefix: str, metadata: Any) -> None:
        metadata.setdefault("spectral_norm", {})[f"{self.fn.name}.version"] = 1
