"""The pixelshuffle layers."""

__all__: list[str] = []
