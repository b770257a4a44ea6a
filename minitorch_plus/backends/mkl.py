"""Scripts ask about Intel's MKL, which is not used here."""

__all__ = ["is_available"]


def is_available() -> bool:
    """False."""
    return False
