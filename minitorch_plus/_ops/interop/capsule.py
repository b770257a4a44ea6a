"""A DLPack capsule, as something that NumPy can import."""

from __future__ import annotations

import ctypes
from typing import Any

# Offsets in DLPack's structs: of the tensor in a managed one, by the capsule's name, and of the
# type code in a tensor, after its data pointer, device and number of dimensions.
_POINTER = ctypes.sizeof(ctypes.c_void_p)
_TENSOR_AT = {b"dltensor": 0, b"dltensor_versioned": 16 + 2 * _POINTER}
_TYPE_AT = _POINTER + 12
_FLAGS_AT = 8 + 2 * _POINTER  # in a versioned one


class Capsule:
    """Opens a capsule that no one has used yet.

    Attributes:
        element: DLPack's type code and number of bits, which can be changed.
        device: DLPack's code for the kind of device, and the device's index.
        read_only: Whether it forbids writes, which only a capsule of DLPack 1 can do.
    """

    def __init__(self, capsule: Any) -> None:
        signature = ctypes.py_object, ctypes.c_char_p
        is_named = ctypes.PYFUNCTYPE(ctypes.c_int, *signature)(
            ("PyCapsule_IsValid", ctypes.pythonapi)
        )
        pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, *signature)(
            ("PyCapsule_GetPointer", ctypes.pythonapi)
        )
        name = next((name for name in _TENSOR_AT if is_named(capsule, name)), None)
        if name is None:
            raise RuntimeError(
                f"from_dlpack received an invalid capsule, {capsule!r}; each can be used only once"
            )
        self.capsule = capsule
        start = pointer(capsule, name)
        flags = 0 if name == b"dltensor" else ctypes.c_uint64.from_address(start + _FLAGS_AT).value
        self.read_only = bool(flags & 1)
        self.device = tuple((ctypes.c_int32 * 2).from_address(start + _TENSOR_AT[name] + _POINTER))
        self.element = (ctypes.c_uint8 * 2).from_address(start + _TENSOR_AT[name] + _TYPE_AT)

    def __dlpack__(self, **options: Any) -> Any:
        return self.capsule
