"""What this family adds to the package's top level."""

__all__: list[str] = []
