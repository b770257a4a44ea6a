"""The top-level look-up."""

from .embedding import embedding_of as embedding

__all__ = ["embedding"]
