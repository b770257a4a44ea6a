"""The look-up tables, whose gradients may be sparse."""

from .embedding import Embedding
from .embedding_bag import EmbeddingBag

__all__ = ["Embedding", "EmbeddingBag"]
