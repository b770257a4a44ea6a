"""Writes pickles that PyTorch can read."""

from __future__ import annotations

import codecs
import io
import pickle
from collections.abc import Callable
from typing import Any

from ..._core.device import device
from ..._core.layout import layout
from ..._core.size import Size
from ..._ops.storages.storage_base import StorageBase
from ..._tensor import Tensor
from . import rebuilding
from .block_table import BlockTable
from .names import pytorch_name
from .reducing import reduce_tensor


class Pickler(pickle._Pickler):
    """Gives our objects PyTorch's names, and leaves storages out for the file's format to hold.

    It extends the pickler written in Python, since the one in C imports each name that it writes.
    """

    write: Callable[[bytes], Any]
    memoize: Callable[[Any], None]
    table: BlockTable
    legacy: bool

    def persistent_id(self, obj: Any, /) -> Any:
        if not isinstance(obj, StorageBase):
            return None
        reference = self.table.reference(obj)
        return (*reference, None) if self.legacy else reference

    def save(self, obj: Any, save_persistent_id: bool = True) -> None:
        unseen = type(obj) not in _PLAIN and id(obj) not in self.memo  # type: ignore[attr-defined]
        if unseen and (name := pytorch_name(obj)):
            self.write(pickle.GLOBAL + "{}\n{}\n".format(*name).encode())
            self.memoize(obj)
        else:
            super().save(obj, save_persistent_id)  # type: ignore[misc]

    def reducer_override(self, obj: Any) -> Any:
        cls = type(obj)
        if cls is bytes and not obj:  # the usual form, `bytes()`, is not on PyTorch's allow-list
            return codecs.encode, ("", "latin1")
        if isinstance(obj, Tensor):
            return reduce_tensor(obj, self.table) or NotImplemented
        if cls is Size:
            return Size, (tuple(obj),)
        if cls is device:
            return device, (obj.type,) if obj.index is None else (obj.type, obj.index)
        if cls is layout:
            return rebuilding.layout_named, (repr(obj),)
        return NotImplemented


_PLAIN = frozenset({str, int, float, bool, bytes, tuple, list, dict, type(None)})


def dump(obj: Any, module: Any, protocol: int, legacy: bool) -> tuple[bytes, BlockTable]:
    """An object's pickle, and the blocks of memory that it refers to."""
    cls: Any = Pickler
    if module is not pickle:
        if not issubclass(module.Pickler, pickle._Pickler):
            raise TypeError(
                f"the Pickler of {module.__name__} must extend pickle._Pickler, as dill's does"
            )
        cls = type("Pickler", (Pickler, module.Pickler), {})
    if protocol in (0, 1):
        raise ValueError(f"pickle_protocol must be at least 2, not {protocol}")
    file = io.BytesIO()
    pickler = cls(file, protocol)
    pickler.table, pickler.legacy = BlockTable(), legacy
    pickler.dump(obj)
    return file.getvalue(), pickler.table
