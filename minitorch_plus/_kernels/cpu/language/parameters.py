"""The annotations of a kernel's parameters, against which every launch is checked."""

from __future__ import annotations

from typing import Annotated, Any, NamedTuple, TypeAlias

from .pointer import Pointer
from .trace import F32, F64, I8, I32, I64
from .value import Value

# Bits of a NumPy array's flags.
CONTIGUOUS, ALIGNED, WRITABLE = 0x1, 0x100, 0x400
_IN, _OUT = CONTIGUOUS | ALIGNED, CONTIGUOUS | ALIGNED | WRITABLE


class Parameter(NamedTuple):
    """A number; or an array, with its dtype's kind and size and the flags that it must have."""

    element: Any
    kind: str = ""
    itemsize: int = 0
    flags: int = 0


Int: TypeAlias = Annotated[Value, Parameter(I64)]
Float: TypeAlias = Annotated[Value, Parameter(F32)]
Floats: TypeAlias = Annotated[Pointer, Parameter(F32, "f", 4, _IN)]
OutFloats: TypeAlias = Annotated[Pointer, Parameter(F32, "f", 4, _OUT)]
OutDoubles: TypeAlias = Annotated[Pointer, Parameter(F64, "f", 8, _OUT)]
Strided: TypeAlias = Annotated[Pointer, Parameter(F32, "f", 4, ALIGNED)]
OutStrided: TypeAlias = Annotated[Pointer, Parameter(F32, "f", 4, ALIGNED | WRITABLE)]
Ints: TypeAlias = Annotated[Pointer, Parameter(I64, "i", 8, _IN)]
OutInts: TypeAlias = Annotated[Pointer, Parameter(I64, "i", 8, _OUT)]
Bytes: TypeAlias = Annotated[Pointer, Parameter(I8, "u", 1, _IN)]
OutBytes: TypeAlias = Annotated[Pointer, Parameter(I8, "u", 1, _OUT)]
OutWords: TypeAlias = Annotated[Pointer, Parameter(I32, "u", 4, _OUT)]
