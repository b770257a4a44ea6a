"""The container layers."""

__all__: list[str] = []
