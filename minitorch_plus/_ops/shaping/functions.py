"""What this family adds to the package's top level."""

from .cat import cat, stack
from .diag import diag, diag_embed, diagflat
from .flip import flip, fliplr, flipud, roll, rot90
from .grids import cartesian_prod, combinations, meshgrid
from .repeat import repeat_interleave, tile
from .stacks import block_diag, column_stack, dstack, hstack, vstack
from .triangle import tril, triu

concat = cat
concatenate = cat
row_stack = vstack
__all__ = [
    "block_diag",
    "cartesian_prod",
    "cat",
    "column_stack",
    "combinations",
    "concat",
    "concatenate",
    "diag",
    "diag_embed",
    "diagflat",
    "dstack",
    "flip",
    "fliplr",
    "flipud",
    "hstack",
    "meshgrid",
    "repeat_interleave",
    "roll",
    "rot90",
    "row_stack",
    "stack",
    "tile",
    "tril",
    "triu",
    "vstack",
]
