"""The annotations of a kernel's parameters, against which every launch is checked."""

from __future__ import annotations

from typing import Annotated, Any, NamedTuple, TypeAlias

from .half_pointer import CONVERSIONS, HalfPointer
from .pointer import Pointer
from .trace import F32, F64, I8, I16, I32, I64
from .value import Value

# Bits of a NumPy array's flags.
CONTIGUOUS, WRITABLE = 0x1, 0x400
_IN, _OUT = CONTIGUOUS, CONTIGUOUS | WRITABLE
ANY, LIST = "?", "["  # in place of a kind


class Parameter(NamedTuple):
    """A number; or an array, with its dtype's kind and size and the flags that it must have."""

    element: Any
    kind: str = ""
    itemsize: int = 0
    flags: int = 0

    def holding(self, dtype: Any) -> Parameter:
        """This parameter of any dtype, for arrays of one."""
        floats, ints = {4: F32, 8: F64}, {1: I8, 2: I16, 4: I32, 8: I64}
        if dtype.name in CONVERSIONS:
            element = dtype.name
        elif dtype.kind in "fiub" and dtype.itemsize <= 8:
            element = (floats if dtype.kind == "f" else ints)[dtype.itemsize]
        else:
            raise TypeError(f"a kernel can't take an array of {dtype}")
        return Parameter(element, dtype.kind, dtype.itemsize, self.flags)

    def read(self, word: Pointer) -> Value | Pointer:
        """The argument, from the word in which the launcher left it."""
        if isinstance(self.element, str):
            return HalfPointer(Pointer.at(word[0], I16).ir, self.element)
        if self.kind:
            return Pointer.at(word[0], self.element)
        return word[0] if self.element == I64 else word.of(F64)[0].to(self.element)


Int: TypeAlias = Annotated[Value, Parameter(I64)]
Float: TypeAlias = Annotated[Value, Parameter(F32)]
Double: TypeAlias = Annotated[Value, Parameter(F64)]
Floats: TypeAlias = Annotated[Pointer, Parameter(F32, "f", 4, _IN)]
OutFloats: TypeAlias = Annotated[Pointer, Parameter(F32, "f", 4, _OUT)]
OutDoubles: TypeAlias = Annotated[Pointer, Parameter(F64, "f", 8, _OUT)]
Strided: TypeAlias = Annotated[Pointer, Parameter(F32, "f", 4, 0)]
OutStrided: TypeAlias = Annotated[Pointer, Parameter(F32, "f", 4, WRITABLE)]
Ints: TypeAlias = Annotated[Pointer, Parameter(I64, "i", 8, _IN)]
OutInts: TypeAlias = Annotated[Pointer, Parameter(I64, "i", 8, _OUT)]
Bytes: TypeAlias = Annotated[Pointer, Parameter(I8, "u", 1, _IN)]
OutBytes: TypeAlias = Annotated[Pointer, Parameter(I8, "u", 1, _OUT)]
OutWords: TypeAlias = Annotated[Pointer, Parameter(I32, "u", 4, _OUT)]
# Arrays of any real dtype: the kernel is compiled for each that it meets. None counts as float32.
Numbers: TypeAlias = Annotated[Pointer, Parameter(None, ANY, 0, _IN)]
OutNumbers: TypeAlias = Annotated[Pointer, Parameter(None, ANY, 0, _OUT)]
StridedNumbers: TypeAlias = Annotated[Pointer, Parameter(None, ANY, 0, 0)]
OutStridedNumbers: TypeAlias = Annotated[Pointer, Parameter(None, ANY, 0, WRITABLE)]
# A list of what the kernel reaches by address: arrays that are not exposed, and tables.
Reached: TypeAlias = Annotated[Pointer, Parameter(I64, LIST)]
