"""Define-by-run autograd: ``apply`` records a graph and ``BackwardPass`` walks it."""
