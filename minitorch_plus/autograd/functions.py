"""What ``autograd`` adds to the package's top level."""

__all__: list[str] = []
