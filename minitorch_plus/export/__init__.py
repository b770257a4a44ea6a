"""Declares which sizes of a model's inputs may vary, for ``onnx.export``."""

from .. import _exports
from ._dim import Dim as Dim, dims as dims

_exports.publish(__name__)
