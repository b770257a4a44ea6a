"""The safetensors format: the length of a JSON header, the header, and each tensor's bytes."""

from __future__ import annotations

import json
import math
import reprlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..._core import dtypes
from ..._core.arrays import MAX_DIMS
from ..._core.dtype import dtype as DType
from ..._dispatch import is_sparse, is_tensor
from ..._dispatch.memory import read as read_values
from ..._ops.storages.access import tensor_over
from .. import _limits
from .._files.extent import Extent
from .._files.host_bytes import pieces
from .._files.reading import read_extents
from .._files.sink import Sink
from .._files.source import Source
from .._pickling.load_options import LoadOptions
from .._pickling.stored_blocks import StoredBlocks
from ..checkpoint_error import CheckpointError
from .json_text import members

if TYPE_CHECKING:
    from ..._tensor import Tensor

METADATA = "__metadata__"
_DTYPES = {
    "BOOL": dtypes.bool_, "U8": dtypes.uint8, "I8": dtypes.int8, "U16": dtypes.uint16,
    "I16": dtypes.int16, "U32": dtypes.uint32, "I32": dtypes.int32, "U64": dtypes.uint64,
    "I64": dtypes.int64, "F8_E4M3": dtypes.float8_e4m3fn, "F8_E5M2": dtypes.float8_e5m2,
    "F8_E4M3FNUZ": dtypes.float8_e4m3fnuz, "F8_E5M2FNUZ": dtypes.float8_e5m2fnuz,
    "F16": dtypes.float16, "BF16": dtypes.bfloat16, "F32": dtypes.float32, "F64": dtypes.float64,
    "C64": dtypes.complex64,
}  # fmt: skip
_CODES = {kind: code for code, kind in _DTYPES.items()}


def read(source: Source, options: LoadOptions) -> dict[str, Tensor]:
    """The tensors, in the order of the header."""
    header_length = int.from_bytes(source.read_at(0, 8), "little")
    header = members(source, 8, header_length, "safetensors header", METADATA)
    if header_length <= _limits.JSON_VALUE:  # then a fault of syntax is told before any other
        header = iter(list(header))
    end = 8 + header_length
    described = {name: _describe(source, name, entry, end) for name, entry in header}
    extents = [extent for extent, _, _ in described.values()]
    for extent in sorted(extents, key=lambda extent: (extent.start, extent.length)):
        if extent.start != end:
            raise source.damaged(f"tensor '{extent.name}' overlaps another, or follows a gap")
        end += extent.length
    if end < source.size:
        raise source.damaged(f"{source.size - end} bytes follow its last tensor")
    blocks = dict(zip(described, read_extents(source, extents, source.mapped), strict=True))
    stored = StoredBlocks(source, blocks, options.map_location, "little")
    source.finish_at(end)
    return {
        name: tensor_over(stored.storage(name, kind, "cpu"), kind, 0, shape, None)
        for name, (_, kind, shape) in described.items()
    }


def _are_counts(values: Any, most: int) -> bool:
    if not isinstance(values, list) or len(values) > most:
        return False
    return all(type(value) is int and 0 <= value < 1 << 63 for value in values)


def _describe(source: Source, name: str, entry: Any, base: int) -> tuple[Extent, DType, list[int]]:
    match entry:
        case {"dtype": str(code), "shape": shape, "data_offsets": [start, end]} if _are_counts(
            shape, MAX_DIMS
        ) and _are_counts([start, end], 2):
            if code not in _DTYPES:
                raise CheckpointError(
                    f"tensor '{name}' of {source.name} has the unsupported dtype {code[:20]!r}"
                )
            kind = _DTYPES[code]
            addressable = math.prod(size or 1 for size in shape) * kind.itemsize < 1 << 63
            if addressable and math.prod(shape) * kind.itemsize == end - start:
                return Extent(name, base + start, end - start), kind, shape
            raise source.damaged(f"tensor '{name}', {code} {shape}, can't be {end - start} bytes")
    raise source.damaged(f"the entry for '{name}' is {reprlib.repr(entry)}")


def writable(tensors: Any) -> Mapping[str, Tensor]:
    """The object, once it is known that the format can hold it."""
    advice = "choose a name that doesn't end in .safetensors"
    if not isinstance(tensors, Mapping):
        raise ValueError(
            f"safetensors holds a dict of tensors, not a {type(tensors).__name__}; {advice}"
        )
    for name, value in tensors.items():
        if not isinstance(name, str) or name == METADATA:
            raise ValueError(f"{name!r} can't be the name of a tensor in safetensors; {advice}")
        if not is_tensor(value):
            raise ValueError(
                f"safetensors holds only tensors; '{name}' is a {type(value).__name__}; {advice}"
            )
        if is_sparse(value) or value.is_meta or value.dtype not in _CODES:
            raise ValueError(
                f"safetensors can't hold '{name}', which is {value.layout} {value.dtype} on "
                f"{value.device}; {advice}"
            )
    return tensors


def write(sink: Sink, tensors: Mapping[str, Tensor]) -> None:
    """Writes every name in full. The widest dtypes come first, which aligns them all."""
    header: dict[str, Any] = {METADATA: {"format": "pt"}, **dict.fromkeys(tensors)}
    ordered = sorted(tensors.items(), key=lambda item: -item[1].itemsize)
    end = 0
    for name, tensor in ordered:
        start, end = end, end + tensor.nbytes
        code, shape = _CODES[tensor.dtype], list(tensor.shape)
        header[name] = {"dtype": code, "shape": shape, "data_offsets": [start, end]}
    text = json.dumps(header, separators=(",", ":")).encode()
    text += b" " * (-(8 + len(text)) % 64)
    sink.write(len(text).to_bytes(8, "little") + text)
    for _, tensor in ordered:
        for piece in pieces(read_values(tensor)):
            sink.write(piece)
