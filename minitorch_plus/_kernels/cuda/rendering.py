"""A formula's steps, as CUDA C."""

from __future__ import annotations

from collections.abc import Callable

from ..ir import steps_of
from ..ir.formula import Step

C_TYPES = {
    "bool": "bool",
    "uint8": "unsigned char",
    "int16": "short",
    "int32": "int",
    "int64": "Int",
    "float32": "float",
    "float64": "double",
    "float16": "__half",
    "bfloat16": "__nv_bfloat16",
}
HALVES = {"float16": "cuda_fp16.h", "bfloat16": "cuda_bf16.h"}  # and where each is declared
# These products are never fused with a sum, so a step gives the same bits in any formula.
_UNFUSED = {"float32": "__fmul_rn", "float64": "__dmul_rn"}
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
    "fmod": "fmod({0}, {1})",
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


def expression(step: Step) -> str:
    """The value of a step that touches no array. Line 3's is ``v3``."""
    name, dtype, at = step
    arguments = [f"v{line}" for line in at]
    if name == "changing":
        return f"numbers.changing[{at[0]}]"
    if name == "number":
        return f"numbers.fixed[{at[0]}].{'real' if 'float' in dtype else 'whole'}"
    if name == "round":
        return f"float({C_TYPES[dtype]}({arguments[0]}))" if dtype in HALVES else arguments[0]
    if name in ("multiply", "square") and dtype in _UNFUSED:
        return f"{_UNFUSED[dtype]}({arguments[0]}, {arguments[-1]})"
    if name == "fmod" and "int" in dtype:
        return "{1} == 0 || {1} == -1 ? 0 : {0} % {1}".format(*arguments)
    return RULES["logical_not" if (name, dtype) == ("invert", "bool") else name].format(*arguments)


def definition(line: int, dtype: str, value: str) -> str:
    """The statement that names a line's value."""
    return f"const {'float' if dtype in HALVES else C_TYPES[dtype]} v{line} = {value};"


def render(text: str, element: Callable[[int], str]) -> str:
    """A statement for each element-wise step. ``element(place)`` spells an array's element."""
    lines = []
    for line, step in enumerate(steps_of(text)):
        name, dtype, at = step
        if name == "store":
            lines.append(f"{element(at[1])} = v{at[0]};")
        else:
            lines.append(
                definition(line, dtype, element(at[0]) if name == "load" else expression(step))
            )
    return "\n    ".join(lines)
