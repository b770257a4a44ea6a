"""The distance layers."""

__all__: list[str] = []
