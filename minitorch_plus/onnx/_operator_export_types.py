"""Which operators an exported graph may have."""

import enum


class OperatorExportTypes(enum.Enum):
    """Only ONNX's own operators are written, so none of these can fall back on another kind."""

    ONNX = 0
    ONNX_ATEN_FALLBACK = 2
    ONNX_FALLTHROUGH = 3
