"""The transformer layers."""

__all__: list[str] = []
