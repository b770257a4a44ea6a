"""The batchnorm layers."""

__all__: list[str] = []
