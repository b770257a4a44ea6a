"""The conv layers."""

__all__: list[str] = []
