"""``vmap``: a function of one example, run once on a whole batch."""
