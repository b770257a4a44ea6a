"""The error for a GPU that is full."""


class OutOfMemoryError(RuntimeError):
    """A GPU has no room for a tensor. Nothing is damaged: free some memory and go on."""
