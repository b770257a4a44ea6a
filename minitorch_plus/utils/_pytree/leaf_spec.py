"""The shape of a tree that is one leaf."""

from .tree_spec import TreeSpec


class LeafSpec(TreeSpec):
    """The spec of anything that is not a container."""

    def __init__(self) -> None:
        super().__init__(None, None, [])


LEAF = LeafSpec()
