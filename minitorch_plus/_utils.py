"""The functions that pickles of tensors call, at the path where PyTorch has them."""

from .serialization._pickling import rebuilding, rebuilding_sparse

_rebuild_tensor = _rebuild_tensor_v2 = rebuilding.tensor_v2
_rebuild_tensor_v3 = rebuilding.tensor_v3
_rebuild_qtensor = rebuilding.quantized_tensor
_rebuild_sparse_tensor = rebuilding_sparse.sparse_tensor
_rebuild_meta_tensor_no_storage = rebuilding.meta_tensor
_rebuild_parameter = rebuilding.parameter
_rebuild_parameter_with_state = rebuilding.parameter_with_state
_rebuild_device_tensor_from_cpu_tensor = rebuilding.from_another_device
_rebuild_wrapper_subclass = rebuilding.wrapper
