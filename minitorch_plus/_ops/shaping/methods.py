"""The methods of ``Tensor`` that rearrange its elements into a new one."""

from ..._dispatch import Methods
from .diag import diag, diag_embed, diagflat
from .flip import flip, fliplr, flipud, roll, rot90
from .repeat import repeat, repeat_interleave, tile
from .triangle import tril, tril_, triu, triu_


class ShapingMethods(Methods):
    __slots__ = ()
    flip = flip
    fliplr = fliplr
    flipud = flipud
    rot90 = rot90
    roll = roll
    repeat = repeat
    tile = tile
    repeat_interleave = repeat_interleave
    tril = tril
    triu = triu
    tril_ = tril_
    triu_ = triu_
    diag = diag
    diag_embed = diag_embed
    diagflat = diagflat
