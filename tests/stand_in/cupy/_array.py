"""An array that holds a NumPy array, but is not one and won't mix with one."""

import math
import operator
import sys
from types import SimpleNamespace

import numpy as np

from . import _pool, _tables
from ._machine import current_device, transfers
from ._pointer import MemoryPointer

_VIEWS = {"diagonal", "ravel", "reshape", "squeeze", "swapaxes", "transpose", "view"}


class ndarray:
    __array_priority__ = 100
    __hash__ = None

    def __init__(self, shape, dtype=float, memptr=None, strides=None, order="C"):
        if memptr is None:
            receipt = _pool.get_allocator()(int(np.prod(shape, dtype=object)) * _size_of(dtype))
            self._own(np.empty(shape, dtype, order), receipt)
            self._host.reshape(-1, order=order).view(np.uint8).fill(0xFF)  # NaN, or -1
            return
        owner = memptr._owner
        block = owner._host.ravel("K").view(np.uint8)
        self._borrow(
            np.ndarray(shape, dtype, block, memptr.ptr - block.ctypes.data, strides), owner
        )

    def _own(self, host, receipt):
        self._host, self._receipt, self.base = host, receipt, None
        self.device = SimpleNamespace(id=current_device())
        return self

    def _borrow(self, host, source):
        self._host, self.device = host, source.device
        self.base = source if source.base is None else source.base
        return self

    shape, dtype, ndim, size, strides, itemsize, nbytes = (
        property(operator.attrgetter(f"_host.{name}"))
        for name in ("shape", "dtype", "ndim", "size", "strides", "itemsize", "nbytes")
    )
    T = property(lambda self: adopt(self._host.T, [self]))
    mT = property(lambda self: adopt(self._host.mT, [self]))
    real = property(
        lambda self: adopt(self._host.real, [self]),
        lambda self, new: self.real.__setitem__(..., new),
    )
    imag = property(
        lambda self: adopt(self._host.imag, [self]),
        lambda self, new: self.imag.__setitem__(..., new),
    )

    @property
    def flags(self):
        flags = self._host.flags
        return SimpleNamespace(c_contiguous=flags.c_contiguous, f_contiguous=flags.f_contiguous)

    @property
    def data(self):
        return MemoryPointer(self if self.base is None else self.base, self._host.ctypes.data)

    def get(self):
        transfers.append(("to host", self.shape))
        return self._host.copy()

    def item(self):
        return self.get().item()

    def tolist(self):
        return self.get().tolist()

    def __bool__(self):
        return bool(self.get())

    def __int__(self):
        return int(self.get())

    def __float__(self):
        return float(self.get())

    def __complex__(self):
        return complex(self.get())

    def __repr__(self):
        return f"stand-in {self._host!r}"

    def __len__(self):
        return len(self._host)

    def __iter__(self):
        return (self[position] for position in range(len(self)))

    def __array__(self, dtype=None, copy=None):
        raise TypeError("Implicit conversion to a NumPy array is not allowed. Use `.get()`.")

    def __reduce__(self):
        return sys.modules[__package__].array, (self.get(),)

    def __array_ufunc__(self, ufunc, method, *inputs, **options):
        if "out" in options and len(options["out"]) == 1:
            (options["out"],) = options["out"]
        twin = getattr(sys.modules[__package__], ufunc.__name__, None)
        return NotImplemented if twin is None else getattr(twin, method)(*inputs, **options)

    def __array_function__(self, function, types, args, options):
        twin = sys.modules[__package__]
        for name in (*function.__module__.split(".")[1:], function.__name__):
            twin = getattr(twin, name, None)
        return NotImplemented if twin is None else twin(*args, **options)

    def __getitem__(self, key):
        key = self._key(key)
        plain = not any(isinstance(part, np.ndarray) for part in key)
        if not any(part is ... for part in key):
            key += (...,)
        return adopt(self._host[key], [self] if plain else [])

    def __setitem__(self, key, value):
        if isinstance(value, list | tuple):
            raise TypeError(f"Unsupported type {type(value)}")
        self._host[self._key(key)] = unwrap([self, value], [])[1]

    def _key(self, key):
        """NumPy's key, with arrays of indices wrapped into range."""
        key = list(key) if isinstance(key, tuple) else [key]
        for place, part in enumerate(key):
            if isinstance(part, list | np.ndarray):
                transfers.append(("to device", "an index"))
                key[place] = np.asarray(part, None if len(part) else int)
            elif isinstance(part, ndarray):
                key[place] = unwrap([self, part], [])[1]
        spans = [_dims_spanned(part) for part in key]
        dim = 0
        for place, part in enumerate(key):
            if isinstance(part, np.ndarray) and part.dtype == bool:
                transfers.append(("wait", "a mask"))
            elif isinstance(part, np.ndarray) and dim < self.ndim:
                key[place] = wrapped(part, self.shape[dim])
            dim += self.ndim - sum(spans) if part is ... else spans[place]
        return tuple(key)

    def take(self, indices, axis=None, out=None):
        x, indices, target = unwrap([self, indices, out], [])
        result = x.take(wrapped(indices, x.size if axis is None else x.shape[axis]), axis, target)
        return adopt(result, []) if out is None else out


def _size_of(dtype):
    if np.dtype(dtype).kind not in "biufc" and np.dtype(dtype).name != "bfloat16":
        raise ValueError(f"Unsupported dtype {dtype}")
    return np.dtype(dtype).itemsize


def _dims_spanned(part):
    if isinstance(part, np.ndarray) and part.dtype == bool:
        return part.ndim
    return 0 if part is None or part is ... or isinstance(part, bool) else 1


def wrapped(indices, size):
    """Indices as CuPy reads them."""
    return np.asarray(np.asarray(indices).astype(np.int64, casting="same_kind") % (size or 1))


def unwrap(value, found, any_device=False):
    """Nested operands with NumPy's arrays in place of ours, which are added to ``found``."""
    if isinstance(value, ndarray):
        if value.device.id != current_device() and not any_device:
            raise ValueError(
                f"The device where the array resides ({value.device.id}) is different from the "
                f"current device ({current_device()})"
            )
        found.append(value)
        return value._host
    if isinstance(value, np.ndarray):
        raise TypeError(f"Unsupported type {type(value)}")
    if type(value) in (list, tuple):
        return type(value)(unwrap(part, found, any_device) for part in value)
    if type(value) is dict:
        return {name: unwrap(part, found, any_device) for name, part in value.items()}
    return value


def _root(host):
    while getattr(host, "base", None) is not None:
        host = host.base
    return host


def adopt(result, sources, order="C"):
    """NumPy's result as ours: one of the sources, a view of one, or new memory in ``order``."""
    if isinstance(result, list | tuple):
        return tuple(adopt(part, sources, order) for part in result)
    if not isinstance(result, np.ndarray | np.generic):
        return result
    root = _root(result)
    for source in sources:
        if result is source._host:
            return source
        if root is _root(source._host):
            if not result.flags.writeable:
                result.flags.writeable = True  # CuPy has no read-only arrays
            return object.__new__(ndarray)._borrow(result, source)
    receipt = _pool.get_allocator()(math.prod(result.shape) * _size_of(result.dtype))
    return object.__new__(ndarray)._own(np.array(result, order=order), receipt)


def check_call(name, parameters, args, options):
    """Raises unless a function with these parameters takes the call."""
    names = parameters.split()
    if len(args) > len(names) and "*" not in names:
        raise TypeError(f"{name}() takes at most {len(names)} arguments ({len(args)} given)")
    for keyword in options.keys() - set(names):
        raise TypeError(f"{name}() got an unexpected keyword argument '{keyword}'")


def _method(name, parameters):
    def method(self, *args, **options):
        check_call(name, parameters, args, options)
        if name == "nonzero":
            transfers.append(("wait", name))
        sources = []
        host, args, options = unwrap((self, args, options), sources, name in _VIEWS)
        with np.errstate(all="ignore"):
            result = getattr(host, name)(*args, **options)
        if name in _VIEWS and self.device.id != current_device() and result.size:
            assert np.may_share_memory(result, host), f"{name} copied on the wrong device"
        return adopt(result, sources, "K" if name in ("astype", "copy") else "C")

    return method


def _operator(name, form):
    def method(self, *other):
        operands = (*other, self) if form == "r" else (self, *other)
        function = getattr(sys.modules[__package__], name)
        return function(*operands, out=self) if form == "i" else function(*operands)

    return method


for _name, _parameters in _tables.METHODS.items():
    setattr(ndarray, _name, _method(_name, _parameters))
for _forms, _operators in ((("", "r", "i"), _tables.ARITHMETIC), (("",), _tables.OTHER_OPERATORS)):
    for _symbol, _name in _operators.items():
        for _form in _forms:
            setattr(ndarray, f"__{_form}{_symbol}__", _operator(_name, _form))
