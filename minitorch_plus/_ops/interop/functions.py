"""What this family adds to the package's top level."""

from .print_options import set_printoptions

__all__ = ["set_printoptions"]
