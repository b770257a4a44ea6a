"""Exports a model to ONNX, the format that ONNX Runtime, TensorRT and others run."""

from .. import _exports
from . import errors as errors
from ._export import export as export, is_in_onnx_export as is_in_onnx_export
from ._operator_export_types import OperatorExportTypes as OperatorExportTypes
from ._program import ONNXProgram as ONNXProgram
from ._training_mode import TrainingMode as TrainingMode
from .errors import OnnxExporterError as OnnxExporterError

_exports.publish(__name__)
