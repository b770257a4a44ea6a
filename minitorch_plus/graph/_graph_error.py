"""The error of a graph that can't run."""


class GraphError(ValueError, RuntimeError):
    """A bad spec, mismatched sizes or a missing input. The message names the node."""
