"""The named tuples that factorisations and solvers return."""
