"""What this family adds to the package's top level."""

from .gaussian import erf, erf_

__all__ = ["erf", "erf_"]
