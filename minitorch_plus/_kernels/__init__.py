"""Arrays in, arrays out. ``reference`` is complete; ``cpu`` and ``cuda`` hold faster twins."""
