"""The pooling layers."""

__all__: list[str] = []
