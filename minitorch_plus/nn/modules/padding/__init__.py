"""The padding layers."""

__all__: list[str] = []
