"""What this family adds to the package's top level."""

from .index_put import index_put, index_put_

__all__ = ["index_put", "index_put_"]
