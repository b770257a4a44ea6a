"""What this family adds to the package's top level."""

from .buffers import frombuffer
from .dlpack import from_dlpack, to_dlpack
from .print_options import set_printoptions

__all__ = ["from_dlpack", "frombuffer", "set_printoptions", "to_dlpack"]
