"""Element-wise functions, with only the keywords and methods that CuPy's have."""

import numpy as np

from . import _quirks, _tables
from ._array import adopt, unwrap

_ATOMIC_DTYPES = {"add": "iIlLqQefd", "maximum": "iIlLqQfd", "minimum": "iIlLqQfd"}


class ufunc:
    def __init__(self, name):
        self.name = self.__name__ = name
        self._host = _quirks.UFUNCS.get(name) or getattr(np, name)

    def __call__(self, *operands, out=None, dtype=None, casting="same_kind"):
        for operand in operands:
            if isinstance(operand, list | tuple):
                raise TypeError(f"Unsupported type {type(operand)}")
        sources = []
        operands, options = unwrap((operands, {} if out is None else {"out": out}), sources)
        with np.errstate(all="ignore"):
            result = self._host(*operands, dtype=dtype, casting=casting, **options)
        by_columns = sources and all(source.flags.f_contiguous for source in sources)
        by_rows = all(source.flags.c_contiguous for source in sources)
        return adopt(result, sources, "F" if by_columns and not by_rows else "C")

    def at(self, a, indices, b):
        if a.dtype.char not in _ATOMIC_DTYPES.get(self.name, ""):
            raise TypeError(f"cupy.{self.name}.at does not support {a.dtype}")
        target, values = unwrap([a, b], [])
        with np.errstate(all="ignore"):
            if self.name == "add" or a.dtype.kind != "f":
                self._host.at(target, a._key(indices), values)
            else:  # through C's fmaxf and fminf
                rounded = np.asarray(values, np.float32).astype(a.dtype)
                getattr(np, f"f{self.name[:3]}").at(target, a._key(indices), rounded)

    def outer(self, a, b):
        return self(a.reshape(a.shape + (1,) * b.ndim), b)


BY_NAME = {name: ufunc(name) for name in _tables.UFUNCS}
