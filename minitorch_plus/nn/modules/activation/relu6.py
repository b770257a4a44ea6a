"""The rectifier with a ceiling."""

from .hardtanh import Hardtanh


class ReLU6(Hardtanh):
    r""":math:`\min(\max(x, 0), 6)`, element by element.

    The input may have any shape, which the output keeps.

    Args:
        inplace: Whether to overwrite the input.

    Example:
        >>> activation = nn.ReLU6()
        >>> activation(torch.tensor([-1.0, 2.0, 7.0]))
        tensor([0., 2., 6.])
    """

    def __init__(self, inplace: bool = False) -> None:
        super().__init__(0.0, 6.0, inplace)

    def extra_repr(self) -> str:
        return "inplace=True" if self.inplace else ""
