"""Builds the nodes of an ONNX graph."""

from __future__ import annotations

import functools
import hashlib
import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx

from ..._core import dtypes
from ..._core.dtype import dtype as DType
from ..._core.dtypes import bool_, float32, float64, int32, int64
from .._sizes.expression import Expression, Formula, is_float, is_natural
from .._sizes.symbol import Symbol, formula_of, is_number
from .complex_numbers import on_parts, parts
from .element_wise import FUNCTIONS
from .node import CONSTANT, PAIR, Node
from .value import Value

# What an operator computes in if it doesn't take a dtype, in order of preference.
_WIDER = int32, int64, float32, float64
# ONNX allows these operators on any dtype, but ONNX Runtime has them only for some.
_NARROWER_IN_PRACTICE = {
    "Where": ("bool", "int8", "int16", "uint16"),
    **dict.fromkeys(("Max", "Min", "Clip", "Equal", "Less", "Greater"), ("int16", "uint16")),
    **dict.fromkeys(("ReduceMax", "ReduceMin", "ArgMax", "ArgMin", "TopK"), ("int16", "int8")),
}
_NUMPY_NAMES = {
    "mul": "multiply",
    "truediv": "divide",
    "floordiv": "floor_divide",
    "pow": "power",
    "min": "minimum",
    "max": "maximum",
    "round": "rint",
    "eq": "equal",
    "ne": "not_equal",
    "lt": "less",
    "le": "less_equal",
    "gt": "greater",
    "ge": "greater_equal",
}


class Graph:
    """A node is made once, however often it is asked for.

    So traces that do the same work end in the same values, and others share what they can.

    Attributes:
        sizes: Where formulas are computed, each as a vector of one element.
    """

    def __init__(self, opset: int) -> None:
        self.opset = opset
        self.sizes: dict[Expression, Value] = {}
        self._nodes: dict[object, Node] = {}

    def op(self, op_type: str, *inputs: Any, **settings: Any) -> Value:
        """The result of an operator. See ``ops``."""
        return self.ops(op_type, *inputs, **settings)[0]

    def ops(
        self,
        op_type: str,
        *inputs: Any,
        kinds: Sequence[DType] = (),
        name: str = "",
        **attributes: Any,
    ) -> list[Value]:
        """The results of an operator.

        Args:
            op_type: Its name in ONNX.
            inputs: Values; None; sequences of sizes; or numbers, which take the first one's dtype.
            kinds: The dtype of each result, unless there is one, which is a bool or as the inputs.
            name: What to call the node. Nodes with different names are never merged.
            attributes: One that is an input in this opset, as ``axes`` may be, is made so.
        """
        schema = _schema(op_type, self.opset)
        given = list(inputs)
        for at, formal in enumerate(schema.inputs):
            if formal.name in attributes:
                given += [None] * (at - len(given))
                given.append(self._input(attributes.pop(formal.name), int64))
        if unknown := attributes.keys() - schema.attributes.keys():
            raise NotImplementedError(f"{op_type} has no {unknown.pop()} in opset {self.opset}")
        typed = int(op_type == "Where")  # the first input that has the dtype of the arithmetic
        kind = next((x.kind for x in given[typed:] if type(x) is Value), int64)
        values = [self._input(x, kind) for x in given]
        if kind.is_complex:
            return [on_parts(op_type, values, {**attributes, "kinds": kinds})]
        letter = schema.inputs[typed].type_str if schema.inputs else ""
        wide = _computing_dtype(op_type, self.opset, letter, kind)
        for at, x in enumerate(values):
            if x is not None and schema.inputs[min(at, len(schema.inputs) - 1)].type_str == letter:
                values[at] = self.cast(x, wide)
        attributes = {key: _plain(setting) for key, setting in attributes.items()}
        kinds = kinds or [kind if schema.outputs[0].type_str == letter else bool_]
        keys = tuple([x if x is None else x.key for x in values])
        node = self._nodes.setdefault(
            (op_type, keys, repr(attributes), len(kinds), name),
            Node(op_type, tuple(values), attributes, len(kinds), name),
        )
        letters = [formal.type_str for formal in schema.outputs]
        return [
            self.cast(Value(self, node, at, wide if letters[at] == letter else wanted), wanted)
            for at, wanted in enumerate(kinds)
        ]

    def _input(self, x: Any, kind: DType) -> Value | None:
        if x is None or type(x) is Value:
            return x
        return self.scalar(x, kind) if is_number(x) or isinstance(x, complex) else self.vector(x)

    def element_wise(self, function: str, *inputs: Any) -> Value:
        """NumPy's function of this name, on values and numbers."""
        if function != "where" and function not in FUNCTIONS:
            raise NotImplementedError(f"ONNX has no {function}")
        condition, operands = (inputs[0], inputs[1:]) if function == "where" else (None, inputs)
        kinds = [x.kind for x in operands if type(x) is Value]
        kind = next((kind for kind in kinds if kind is not bool_), bool_)
        if not kind._differentiable and any(isinstance(x, float | np.floating) for x in operands):
            kind = float64
        elif kind is bool_ and any(type(x) is int for x in operands):
            kind = int64
        values = [self.scalar(x, kind) for x in operands]
        if condition is not None:
            return self.op("Where", self.scalar(condition, bool_), *values)
        found: Value = FUNCTIONS[function](*values)
        return found

    def cast(self, x: Value, kind: DType) -> Value:
        if x.kind is kind:
            return x
        if x.kind.is_complex:
            real, imaginary = (part.to(kind.to_real()) for part in parts(x))
            if kind is bool_:
                return self.op("Or", real, imaginary)
            return self.pair(real, imaginary) if kind.is_complex else self.cast(real, kind)
        if kind.is_complex:
            real = x.to(kind.to_real())
            return self.pair(
                real, self.scalar(0, real.kind).op("Expand", x.op("Shape", kinds=[int64]))
            )
        to = element_type(kind)
        node = self._nodes.setdefault(("Cast", x.key, to), Node("Cast", (x,), {"to": to}))
        return Value(self, node, 0, kind)

    def pair(self, real: Value, imaginary: Value) -> Value:
        """The complex value with these parts, which have one shape."""
        node = self._nodes.setdefault(
            (PAIR, real.key, imaginary.key), Node(PAIR, (real, imaginary))
        )
        return Value(self, node, 0, real.kind.to_complex(), real.shape)

    def constant(self, array: Any, name: str = "") -> Value:
        """A constant. One with a name is not copied, and must not change."""
        kind, key = dtypes.dtype_of(array.dtype), name
        if kind.is_complex:
            return self.pair(self.constant(array.real), self.constant(array.imag))
        if not name:
            array = np.array(array, order="C")
            octets = array.reshape(-1, 1).view(np.uint8)
            if array.size > 64 and (octets == octets[0]).all():
                return self.constant(array.flat[0]).expand(array.shape)
            key = f"{kind} {array.shape} {hashlib.sha256(octets).hexdigest()}"
        node = self._nodes.setdefault((CONSTANT, key), Node(CONSTANT, name=name, array=array))
        return Value(self, node, 0, kind, array.shape)

    def scalar(self, number: Any, kind: DType) -> Value:
        """A number or a symbol as a 0-d value of this dtype. A value is only cast."""
        if type(number) is Value:
            return number.to(kind)
        if isinstance(number, Symbol):
            return self.formula(number.expression).reshape(()).to(kind)
        with np.errstate(all="ignore"):
            return self.constant(np.array(number).astype(kind._numpy))

    def vector(self, sizes: Sequence[Any]) -> Value:
        """Ints and symbols as a vector."""
        pieces: list[Value] = []
        for varies, run in itertools.groupby(sizes, lambda n: isinstance(n, Symbol)):
            if varies:
                pieces += [self.formula(formula_of(n)) for n in run]
            else:
                pieces.append(self.constant(np.array(list(run), np.int64)))
        if len(pieces) > 1:
            return self.op("Concat", *pieces, axis=0)
        return pieces[0] if pieces else self.constant(np.array([], np.int64))

    def range(self, count: Any) -> Value:
        """The ints from 0 up to ``count``."""
        return self.op("Range", 0, count, 1).shaped([count])

    def formula(self, formula: Formula) -> Value:
        """A formula's value, as a vector of one element."""
        if not isinstance(formula, Expression):
            return self.constant(np.array([formula]))
        if formula not in self.sizes:
            op, floats = formula.op, formula.is_float or any(map(is_float, formula.args))
            args = [self.formula(x).to(float64 if floats else int64) for x in formula.args]
            if op == "floordiv" and all(map(is_natural, formula.args)):
                op = "truediv"  # which ONNX rounds towards zero
            found = self.element_wise(_NUMPY_NAMES.get(op, op), *args)
            self.sizes[formula] = found.to(float64 if formula.is_float else int64)
        return self.sizes[formula]


def element_type(kind: DType) -> int:
    """ONNX's number for a dtype."""
    return int(onnx.helper.np_dtype_to_tensor_dtype(kind._numpy))


def _plain(setting: Any) -> Any:
    """An attribute can't vary, so this fixes any symbol in it."""
    if isinstance(setting, tuple | list):
        return [_plain(item) for item in setting]
    if isinstance(setting, int | float):
        return float(setting) if isinstance(setting, float) else int(setting)
    return setting


@functools.cache
def _schema(op_type: str, opset: int) -> Any:
    versions = range(opset, onnx.defs.onnx_opset_version() + 1)
    first = next(version for version in versions if onnx.defs.has(op_type, version))
    if first > opset:
        raise NotImplementedError(f"{op_type} needs opset_version {first} or later, not {opset}")
    return onnx.defs.get_schema(op_type, opset)


@functools.cache
def _computing_dtype(op_type: str, opset: int, letter: str, kind: DType) -> DType:
    constraints = {c.type_param_str: c for c in _schema(op_type, opset).type_constraints}
    if letter not in constraints:
        return kind
    wider = _WIDER[2:] if kind.is_floating_point else _WIDER
    for candidate in (kind, *[wide for wide in wider if wide.itemsize >= kind.itemsize]):
        name = onnx.TensorProto.DataType.Name(element_type(candidate)).lower()
        allowed = f"tensor({name})" in constraints[letter].allowed_type_strs
        if allowed and name not in _NARROWER_IN_PRACTICE.get(op_type, ()):
            return candidate
    raise NotImplementedError(f"{op_type} does not take {kind} in opset {opset}")
