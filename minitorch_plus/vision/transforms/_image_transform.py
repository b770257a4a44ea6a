"""What transforms share."""

from typing import Any, Self

from ...nn import Module


class ImageTransform(Module):
    """A transform that prints the attributes that ``_shown`` names."""

    _shown: tuple[str, ...] = ()

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        made = super().__new__(cls)
        Module.__init__(made)  # torchvision's pickle of one that is no module brings no state
        return made

    def extra_repr(self) -> str:
        values = {name: getattr(self, name) for name in self._shown}
        return ", ".join(f"{name}={getattr(v, 'value', v)}" for name, v in values.items())
