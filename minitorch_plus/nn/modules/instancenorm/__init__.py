"""The instancenorm layers."""

__all__: list[str] = []
