"""The loss layers."""

__all__: list[str] = []
