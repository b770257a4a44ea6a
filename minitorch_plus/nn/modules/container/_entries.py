"""How the two containers of parameters take in and print what they hold."""

from typing import Any

from ...._tensor import Tensor
from ...parameter import Parameter

_TYPE_NAMES = {
    "float32": "Float",
    "float64": "Double",
    "float16": "Half",
    "bfloat16": "BFloat16",
    "complex64": "ComplexFloat",
    "complex128": "ComplexDouble",
    "int64": "Long",
    "int32": "Int",
    "int16": "Short",
    "int8": "Char",
    "uint8": "Byte",
    "bool": "Bool",
}


def as_entry(value: Any) -> Any:
    """A plain tensor becomes a parameter; anything else is kept as it is."""
    plain = isinstance(value, Tensor) and not isinstance(value, Parameter)
    return Parameter(value) if plain else value


def entry_line(key: object, value: Any, by_class: bool) -> str:
    """One line of ``repr``, which names a tensor's dtype or else its legacy class."""
    if not isinstance(value, Tensor):
        return f"  ({key}): Object of type: {type(value).__name__}"
    legacy = _TYPE_NAMES.get(value.dtype._name)
    kind = f"torch.{legacy}Tensor" if by_class and legacy else value.dtype
    size = "x".join(map(str, value.size()))
    return f"  ({key}): Parameter containing: [{kind} of size {size}]"
