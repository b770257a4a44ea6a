"""The finding that a size is not dynamic after all."""

from ..errors import OnnxExporterError


class FixedSizes(OnnxExporterError):
    """The graph would be right for only one value of the dynamic sizes with these ``names``."""

    names: list[str]
