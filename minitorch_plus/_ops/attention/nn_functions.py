"""What this family adds to ``nn.functional``."""

__all__: list[str] = []
