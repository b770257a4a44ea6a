"""A formula's steps, as CUDA C."""

from __future__ import annotations

from collections.abc import Callable

from ..ir import steps_of

C_TYPES = {
    "bool": "bool",
    "uint8": "unsigned char",
    "int16": "short",
    "int32": "int",
    "int64": "Int",
    "float32": "float",
    "float64": "double",
}
_INFIX = """
    add + subtract - multiply * divide / equal == not_equal != less < less_equal <= greater >
    greater_equal >= bitwise_and & bitwise_or | bitwise_xor ^ logical_and & logical_or |
    logical_xor ^
""".split()
_SAME_NAME = "ceil cos erf exp expm1 floor isfinite isinf isnan log log1p rint sin sqrt tanh trunc"
RULES = {
    "absolute": "{0} <= 0 ? 0 - {0} : {0}",
    "cast": "{0}",
    "copysign": "copysign({0}, {1})",
    "invert": "~{0}",
    "logical_not": "!{0}",
    "maximum": "{0} > {1} || {0} != {0} ? {0} : {1}",
    "minimum": "{0} < {1} || {0} != {0} ? {0} : {1}",
    "negative": "-{0}",
    "reciprocal": "1 / {0}",
    "square": "{0} * {0}",
    "where": "{0} ? {1} : {2}",
    **{name: f"{name}({{0}})" for name in _SAME_NAME.split()},
    **{name: f"{{0}} {sign} {{1}}" for name, sign in zip(_INFIX[::2], _INFIX[1::2], strict=True)},
}


def render(text: str, element: Callable[[int], str]) -> str:
    """A statement for each step. ``element(place)`` spells an array's, and ``numbers`` the rest."""
    lines = []
    for line, (name, dtype, at) in enumerate(steps_of(text)):
        match name:
            case "store":
                lines.append(f"{element(at[1])} = v{at[0]};")
                continue
            case "load":
                value = element(at[0])
            case "changing":
                value = f"numbers.changing[{at[0]}]"
            case "number":
                value = f"numbers.fixed[{at[0]}].{'real' if 'float' in dtype else 'whole'}"
            case _:
                rule = RULES["logical_not" if (name, dtype) == ("invert", "bool") else name]
                value = rule.format(*(f"v{argument}" for argument in at))
        lines.append(f"const {C_TYPES[dtype]} v{line} = {value};")
    return "\n    ".join(lines)
