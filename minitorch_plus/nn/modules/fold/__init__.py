"""The fold layers."""

__all__: list[str] = []
