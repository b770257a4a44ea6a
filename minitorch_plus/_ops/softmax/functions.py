"""What this family adds to the package's top level."""

from .log_softmax import log_softmax
from .softmax import softmax

__all__ = ["log_softmax", "softmax"]
