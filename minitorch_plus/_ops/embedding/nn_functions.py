"""The look-ups of ``nn.functional``."""

from .embedding import embedding
from .embedding_bag import embedding_bag
from .one_hot import one_hot

__all__ = ["embedding", "embedding_bag", "one_hot"]
