"""One function of some CUDA C, which is compiled for the host when it is first needed."""

import ctypes
import functools
import itertools
import math
from pathlib import Path

import numpy as np

from . import allocations, building, runtime

MOST_PARAMETER_BYTES = 4096
WORTH_OPTIMISING = 1 << 21  # threads


class Parameter(ctypes.Structure):
    _fields_ = tuple((name, ctypes.c_int) for name in ("size", "is_pointer", "item_size", "kind"))


@functools.cache
def _run_grid():
    run = building.library((building.NATIVE / "grid.cpp").read_text()).run_grid
    run.restype = ctypes.c_char_p
    return run


def is_cupys(source):
    """Whether CuPy wrote the source."""
    return source.startswith("#include <cupy/complex.cuh>")


class Kernel:
    def __init__(self, source, name, options):
        self.source, self.name, self.most_shared_bytes = source, name, runtime.SHARED_BYTES
        self._defines = [option for option in options if option.startswith("-D")]
        self._threads_run, self._libraries = 0, {}

    @property
    def _library(self):
        if not is_cupys(self.source):
            flags = "-O1", "-fsanitize=alignment"
        else:
            flags = ("-O1" if self._threads_run > WORTH_OPTIMISING else "-O0",)
        if flags not in self._libraries:
            _run_grid()  # which it links to
            options = (*flags, *self._defines)
            self._libraries[flags] = building.kernel_library(self.source, self.name, options)
        return self._libraries[flags]

    @functools.cached_property
    def parameters(self):
        (described := self._library.mock_parameters).restype = ctypes.POINTER(Parameter)
        found = list(itertools.takewhile(lambda p: p.size, described()))
        if (size := sum(parameter.size for parameter in found)) > MOST_PARAMETER_BYTES:
            raise TypeError(f"{self.name} takes {size} bytes, more than {MOST_PARAMETER_BYTES}")
        return found

    @functools.cached_property
    def _meets(self):
        """Whether its threads ever wait for each other, by ``meet_block`` or ``meet_warp``."""
        return b"meet_" in Path(self._library._name).read_bytes()

    def check(self, args):
        """Refuses what doesn't fit the parameters. A GPU would compute nonsense from it."""
        if len(args) != len(self.parameters):
            raise TypeError(f"{self.name} takes {len(self.parameters)} arguments, not {len(args)}")
        for at, (arg, parameter) in enumerate(zip(args, self.parameters, strict=True)):
            if not _fits(arg, parameter):
                given = f"{type(arg).__name__} of {getattr(arg, 'dtype', 'no dtype')}"
                raise TypeError(f"argument {at} of {self.name} can't be a {given}")

    def queue(self, stream, shape, shared_bytes, arguments):
        """Copies the arguments, as a driver does, and queues the kernel."""
        addresses = (ctypes.c_void_p * len(self.parameters)).from_address(arguments)
        values = list(map(ctypes.string_at, addresses, (p.size for p in self.parameters)))
        for at, (value, parameter) in enumerate(zip(values, self.parameters, strict=True)):
            address = parameter.is_pointer and int.from_bytes(value, "little")
            if address and allocations.owner(address) not in (stream.device, allocations.PINNED):
                raise RuntimeError(f"argument {at} of {self.name} is not on GPU {stream.device}")
        stream.add(self._run, shape, shared_bytes, values)

    def _run(self, shape, shared_bytes, values):
        arguments = (ctypes.c_char_p * len(values))(*values)
        extents = (ctypes.c_uint * 6)(*shape)
        self._threads_run += math.prod(shape)
        entry, is_strict = self._library.mock_entry, not is_cupys(self.source)
        if fault := _run_grid()(entry, arguments, extents, shared_bytes, self._meets, is_strict):
            raise RuntimeError(f"{self.name}: {fault.decode()}")


def _fits(arg, parameter):
    if type(arg) is int and chr(parameter.kind) == "i":  # whose low bytes come first
        return True
    is_value = isinstance(arg, int | float | complex | np.generic | np.ndarray)
    if not hasattr(arg, "dtype") and not is_value:  # None, or a MemoryPointer
        return parameter.is_pointer
    dtype = np.asarray(arg).dtype if is_value else arg.dtype
    if parameter.is_pointer and is_value:  # a bare address
        return dtype.kind in "iu" and dtype.itemsize == parameter.size
    if parameter.is_pointer == is_value:
        return False
    if parameter.is_pointer and parameter.item_size == 1:  # void* and char* point at anything
        return True
    if chr(parameter.kind) == "V":  # a struct, or a vector of several elements
        size = parameter.item_size
        return size == dtype.itemsize if is_value else size % dtype.itemsize == 0
    is_real = dtype.kind == "f" and dtype.itemsize > 2  # a half may be held as its bits
    return parameter.item_size == dtype.itemsize and is_real == (chr(parameter.kind) == "f")
