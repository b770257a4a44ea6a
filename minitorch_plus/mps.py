"""Apple's GPUs are not supported. These are the calls that scripts make without checking."""

__all__ = ["device_count", "empty_cache", "is_available", "manual_seed", "manual_seed_all"]


def is_available() -> bool:
    """False."""
    return False


def device_count() -> int:
    """0."""
    return 0


def manual_seed(seed: int) -> None:
    """Does nothing, as there is no such device to seed."""


def empty_cache() -> None:
    """Does nothing, as there is no such device to hold memory."""


manual_seed_all = manual_seed
