"""An element-wise formula is one that reduces nothing along its rows."""

from .row_maps import map_rows

map_formula = map_rows
