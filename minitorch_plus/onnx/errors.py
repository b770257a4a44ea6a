"""What a failed export raises."""

from .. import _exports

__all__ = ["OnnxExporterError"]


class OnnxExporterError(RuntimeError):
    """The model does something that an ONNX graph can't. The message says what, and where."""


_exports.publish(__name__)
