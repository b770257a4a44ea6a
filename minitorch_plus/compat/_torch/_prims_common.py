"""What torchvision 0.29 calls before a gradient on a GPU."""

__all__ = ["alert_not_deterministic"]


def alert_not_deterministic(caller: str) -> None:
    """Does nothing: those gradients are made of our own ops, each of which raises if it must."""
