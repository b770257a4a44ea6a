"""The sparse layers."""

__all__: list[str] = []
