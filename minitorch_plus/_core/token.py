"""An identity that several tensors can share."""


class Token:
    """A weak key that lives for as long as any of them does."""

    __slots__ = ("__weakref__",)
