"""Puts the constants into a model, or into a file beside it."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator, Mapping
from typing import IO, Any

import numpy as np
import onnx

from ...serialization._files.atomic import replacing

MOST_INSIDE = (1 << 31) - (1 << 26)  # protobuf's limit, less room for the nodes
_LEAST_OUTSIDE = 1024  # a runtime reads smaller ones, such as shapes, as it loads the graph
_ALIGNMENT = 1 << 16  # of large arrays, so that any system can map them


def with_constants(model: Any, constants: Mapping[str, Any]) -> Any:
    """Adds the constants to the model, and returns it."""
    for name, array in constants.items():
        model.graph.initializer.add().CopyFrom(onnx.numpy_helper.from_array(array, name))
    return model


def declare_input(model: Any, name: str, array: Any) -> None:
    kind = onnx.helper.np_dtype_to_tensor_dtype(array.dtype)
    model.graph.input.append(onnx.helper.make_tensor_value_info(name, kind, array.shape))


def store(model: Any, constants: Mapping[str, Any], destination: Any, external: bool) -> None:
    """Writes the model, which this changes. Any older files stay if that fails."""
    too_large = sum(array.nbytes for array in constants.values()) > MOST_INSIDE
    if not isinstance(destination, str | os.PathLike):
        if too_large:
            raise ValueError("weights of over 2 GB go in a second file, so give a path to save to")
        destination.write(with_constants(model, constants).SerializeToString())
        return
    path = os.path.expanduser(os.fspath(destination))
    outside = {n: x for n, x in constants.items() if x.nbytes >= _LEAST_OUTSIDE}
    outside = outside if external or too_large else {}
    with_constants(model, {n: x for n, x in constants.items() if n not in outside})
    if not outside:
        with replacing(path) as file:
            file.write(model.SerializeToString())
        return
    with _kept_on_failure(f"{path}.data"), replacing(path) as file:
        with replacing(f"{path}.data") as data:
            for name, array in outside.items():
                _put_outside(model, name, array, data, f"{os.path.basename(path)}.data")
            # Both are whole before either takes its name.
            file.write(model.SerializeToString())
            file.flush()
            os.fsync(file.fileno())


def _put_outside(model: Any, name: str, array: Any, data: IO[bytes], location: str) -> None:
    data.write(bytes(-data.tell() % (_ALIGNMENT if array.nbytes > 1 << 20 else 64)))
    kind = onnx.helper.np_dtype_to_tensor_dtype(array.dtype)
    tensor = model.graph.initializer.add(name=name, dims=array.shape, data_type=kind)
    tensor.data_location = onnx.TensorProto.EXTERNAL
    for key, value in {"location": location, "offset": data.tell(), "length": array.nbytes}.items():
        tensor.external_data.add(key=key, value=str(value))
    data.write(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)


@contextlib.contextmanager
def _kept_on_failure(path: str) -> Iterator[None]:
    """Brings the old data back if it was replaced and the model then could not be."""
    path = os.path.realpath(path)
    backup, existed = f"{path}.{os.urandom(6).hex()}.old", os.path.exists(path)
    with contextlib.suppress(OSError):
        os.link(path, backup)
    try:
        yield
    except BaseException:
        with contextlib.suppress(OSError):
            if existed:
                os.rename(backup, path)
            else:
                os.unlink(path)
        raise
    finally:
        with contextlib.suppress(OSError):
            os.unlink(backup)
