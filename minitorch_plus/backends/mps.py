"""Scripts ask about Apple's GPUs, which are not used here."""

__all__ = ["is_available", "is_built"]


def is_available() -> bool:
    """False: there is no back end for Apple's GPUs, so programs that ask fall back to the CPU.

    Example:
        >>> torch.backends.mps.is_available()
        False
    """
    return False


is_built = is_available
