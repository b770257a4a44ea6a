"""The mark of a number that stands for many."""


class Symbolic:
    """A size, or a number made from one, while a model is exported. It passes for a plain one.

    Code that reads arguments hands it on as it is, since ``int`` or ``float`` would fix its value.
    """

    __slots__ = ()
