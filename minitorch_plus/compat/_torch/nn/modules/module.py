"""For transformers' ``from_pretrained``."""

from .....nn.modules.module.state_export import EXTRA_STATE as _EXTRA_STATE_KEY_SUFFIX

__all__ = ["_EXTRA_STATE_KEY_SUFFIX"]
