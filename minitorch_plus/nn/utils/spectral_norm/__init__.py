"""Spectral norm as a hook, which older checkpoints need."""

from .hook import SpectralNorm as SpectralNorm, remove_spectral_norm, spectral_norm
from .load_state_dict_pre_hook import (
    SpectralNormLoadStateDictPreHook as SpectralNormLoadStateDictPreHook,
)
from .state_dict_hook import SpectralNormStateDictHook as SpectralNormStateDictHook

__all__ = ["remove_spectral_norm", "spectral_norm"]
