"""What this family adds to the package's top level."""

from .cat import cat, stack
from .diag import diag, diag_embed, diagflat
from .flip import flip, fliplr, flipud, roll, rot90
from .repeat import repeat_interleave, tile
from .triangle import tril, triu

concat = cat
concatenate = cat
__all__ = [
    "cat",
    "concat",
    "concatenate",
    "diag",
    "diag_embed",
    "diagflat",
    "flip",
    "fliplr",
    "flipud",
    "repeat_interleave",
    "roll",
    "rot90",
    "stack",
    "tile",
    "tril",
    "triu",
]
