"""The adaptive layers."""

__all__: list[str] = []
