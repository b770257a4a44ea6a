"""What transforms share."""

from ...nn import Module


class ImageTransform(Module):
    """A transform that prints the attributes that ``_shown`` names."""

    _shown: tuple[str, ...] = ()

    def extra_repr(self) -> str:
        values = {name: getattr(self, name) for name in self._shown}
        return ", ".join(f"{name}={getattr(v, 'value', v)}" for name, v in values.items())
