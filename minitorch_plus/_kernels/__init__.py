"""Arrays in, arrays out. ``reference`` is complete; ``cpu`` holds faster twins of the hot ones."""
