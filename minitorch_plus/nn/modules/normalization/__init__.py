"""The normalization layers."""

__all__: list[str] = []
