"""The linear layers."""

__all__: list[str] = []
