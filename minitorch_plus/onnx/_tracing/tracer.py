"""The interpreter that turns primitives into nodes."""

from __future__ import annotations

import inspect
import itertools
import linecache
import os
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any

from ..._core import SPARSE, UNKNOWN, Spec
from ..._core.dtype import QUANTIZED
from ..._core.dtypes import bool_, float64, int64
from ..._dispatch import Interpreter, Primitive, ViewPrimitive, Write, is_tensor
from ..._dispatch.action import Action
from ..._dispatch.bind import plan_for
from ..._dispatch.filled import Filled
from ..._dispatch.memory import read, reveal
from ..._dispatch.plans.plan import Plan
from ..._dispatch.wrapping import wrap
from ..._kernels.transfer import to_host
from ..._ops.custom.custom_call import CustomCall
from ..._ops.value_check import ValueCheck
from ..._tensor import Tensor
from ...nn import Module
from ...utils._pytree import tree_leaves
from .._graph.graph import Graph
from .._graph.node import UNTRANSLATED, Node
from .._graph.value import Value
from .._sizes.expression import Expression
from .._sizes.guard_log import ON_A_VALUE, GuardLog, models_frame
from .._sizes.symbol import hint_of, symbol
from .._translations import REWRITES, Operator, decomposition_of, translation_of
from .described import described, is_symbolic
from .memory import Memory
from .place import Place

_CONVERSIONS = "__bool__", "__float__", "__index__", "__int__", "__len__"  # which no line names
_ANY_VALUE = 7  # the hint of a value that is read out, chosen to meet no op's special case


class Tracer(Interpreter):
    """What depends on an input or a dynamic size is translated, and gives tensors with no data.

    All else really runs, and gives constants. Nothing is written to a tensor from outside.

    Args:
        weights: The name of each of the model's tensors, by its id.
        folds: Work on weights alone is done now. If not, the graph does it.
        is_general: See ``GuardLog``.
    """

    def __init__(
        self, graph: Graph, model: Module, weights: dict[int, str], folds: bool, is_general: bool
    ) -> None:
        self.graph, self.model, self.weights, self.folds = graph, model, weights, folds
        self.log = GuardLog(self._locate, is_general)
        self._places: dict[int, Place] = {}
        self._calls: list[str] = []
        self._draws = itertools.count()
        self._paths = {id(layer): path for path, layer in model.named_modules()}

    def tensor_for(self, value: Value, spec: Spec) -> Tensor:
        """A tensor that stands for a value of the graph."""
        tensor = wrap(None, spec)
        self._places[id(tensor)] = Place(tensor, Memory(tensor, value))
        return tensor

    def value_of(self, tensor: Tensor) -> Value:
        """What a tensor holds now."""
        place = self._place(tensor)
        return place.pick(self._whole(place.memory))

    def plan(self, op: Primitive, signature: Sequence[Any]) -> Plan | None:
        return described(op, signature) if is_symbolic((op, signature)) else None

    def call(
        self, function: Callable[..., Any], proceed: Callable[..., Any], /, *args: Any, **named: Any
    ) -> Any:
        self._calls.append(function.__name__)
        try:
            rewrite = REWRITES.get(inspect.unwrap(function))
            if rewrite and not all(map(self._is_known, tree_leaves((args, named)))):
                if (result := rewrite(*args, **named)) is not NotImplemented:
                    return result
            return proceed(*args, **named)
        finally:
            self._calls.pop()

    def process(self, op: Primitive, operands: Sequence[Any], proceed: Callable[..., Any]) -> Any:
        if isinstance(op, Action):
            return self._act(op, operands, proceed)
        if type(op) is Filled and operands[0] is None:
            operands = [0]  # so that every trace has the same constants
        if self._can_run(op, operands):
            result = proceed(op, *[self._place(x).tensor if is_tensor(x) else x for x in operands])
            if isinstance(op, Write):
                return operands[op.writes[0]]
            if isinstance(op, ViewPrimitive):
                return self._view(op, operands, result)
            for tensor in filter(is_tensor, result if type(result) is tuple else [result]):
                reveal(tensor)
                self._places[id(tensor)] = Place(tensor, Memory(tensor, None))
            return result
        try:
            return self._translate(op, operands)
        except NotImplementedError as error:
            why = f": {error}" if str(error) else ""
            raise self.log.refusal(f"has no translation to ONNX ({op.name()}){why}") from None

    def _can_run(self, op: Primitive, operands: Sequence[Any]) -> bool:
        if op.is_random() or type(op) is Operator or is_symbolic(op):
            return False
        targets = [operands[at] for at in op.writes] if isinstance(op, Write) else []
        is_own = all(x is None or self._place(x).memory.is_own for x in targets)
        return is_own and all(map(self._is_known, operands))

    def _translate(self, op: Primitive, operands: Sequence[Any]) -> Any:
        specs = plan_for(op, operands).results
        if type(op) is ValueCheck:
            return ()
        if isinstance(op, ViewPrimitive):
            view = self._view(op, operands, wrap(None, specs))
            self.value_of(view)  # which raises here, if it ever will
            return view
        if decomposition := decomposition_of(op):
            with self:
                found = decomposition(op, *operands)
                if found is not NotImplemented:
                    return self._results(op, specs, found, operands)
        values = [self.value_of(x) if is_tensor(x) else x for x in operands]
        if isinstance(op, Write):
            target = operands[op.writes[0]]
            draw = {"draw": next(self._draws)} if op.is_random() else {}
            new = translation_of(op)(op, target._spec, *values, **draw)
            place = self._place(target)
            place.write(self._whole(place.memory), new.to(target._dtype))
            return target
        first = specs[0] if type(specs) is tuple else specs
        given = values if any(map(is_tensor, operands)) else [self.graph, *values]
        return self._results(op, specs, translation_of(op)(op, first, *given), operands)

    def _results(self, op: Primitive, specs: Any, found: Any, operands: Sequence[Any]) -> Any:
        """Tensors with the specs that ``infer`` gave, for values or for other tensors."""
        several, results = type(specs) is tuple, list[Any]()
        found = found if isinstance(found, tuple | list) else [found]
        for at, spec in enumerate(specs if several else [specs]):
            if spec is None:
                results.append(None)
                continue
            if at < len(found):
                value = self.value_of(found[at]) if is_tensor(found[at]) else found[at]
            else:  # a by-product
                value = Value(self.graph, Node(UNTRANSLATED, name=op.name()), 0, spec.dtype)
            if any(type(size) is int and size == UNKNOWN for size in spec.shape):
                spec = self._counted(spec, value, operands)
            results.append(self.tensor_for(value.to(spec.dtype), spec))
        return tuple(results) if several else results[0]

    def _counted(self, spec: Spec, value: Value, operands: Sequence[Any]) -> Spec:
        """The spec, with a symbol for the size that only the values tell."""
        shape = list(spec.shape)
        most = hint_of([x for x in operands if is_tensor(x)][-1]._spec.size)  # of a mask, say
        at = next(at for at, size in enumerate(shape) if type(size) is int and size == UNKNOWN)
        size = value.op("Shape", kinds=[int64]).slice(0, at, at + 1)
        shape[at] = self._symbol("count", size, max(most, _ANY_VALUE))
        return spec.like(shape)

    def _symbol(self, kind: str, value: Value, hint: float) -> Any:
        expression = Expression(kind, value.node.serial)
        self.graph.sizes[expression] = value
        return symbol(expression, hint, self.log)

    def _view(self, op: Primitive, operands: Sequence[Any], result: Tensor) -> Tensor:
        source, *others = operands
        place, spec = self._place(source), result._spec

        def view(x: Value) -> Any:
            return translation_of(op)(op, spec, x, *others).shaped(spec.shape)

        moves = place.moves or is_symbolic((op, others))
        self._places[id(result)] = Place(result, place.memory, (*place.views, view), moves)
        return result

    def _act(self, op: Action, operands: Sequence[Any], proceed: Callable[..., Any]) -> Any:
        if type(op) is CustomCall:
            with self:
                return op.perform(*operands)
        name, (tensor, *others) = op.name(), operands
        place = self._place(tensor)
        if name == "detached":
            result = proceed(op, place.tensor, *others)
            self._places[id(result)] = place._replace(tensor=result)
            return result
        if name == "take_memory":
            if place.memory.is_own:
                proceed(op, *operands)
            self._places[id(tensor)] = self._place(others[0])
            return None
        if place.is_known and (place.memory.is_own or name.startswith("read")):
            result = proceed(op, place.tensor, *others)
            if name == "resize":
                self._places[id(tensor)] = Place(tensor, Memory(tensor, None))
            return result
        if name == "read_number" and tensor._dtype is not bool_:
            floats = tensor._dtype.is_floating_point
            value = self.value_of(tensor).reshape([1]).to(float64 if floats else int64)
            return self._symbol("float_value" if floats else "int_value", value, _ANY_VALUE)
        problem = ON_A_VALUE if name.startswith("read") else f"has no translation to ONNX ({name})"
        raise self.log.refusal(problem)

    def _place(self, tensor: Tensor) -> Place:
        if id(tensor) not in self._places:
            if tensor._data is None and not tensor.is_meta:  # a transform's alias of one of ours
                raise self.log.refusal("is part of a derivative, which has no translation to ONNX")
            memory = Memory(tensor, None, is_own=False)
            if id(tensor) in self.weights and tensor._dtype.is_floating_point and not self.folds:
                memory.value = self._whole(memory)
            self._places[id(tensor)] = Place(tensor, memory)
        return self._places[id(tensor)]

    def _is_known(self, x: object) -> bool:
        return self._place(x).is_known if is_tensor(x) else not is_symbolic(x)

    def _whole(self, memory: Memory) -> Value:
        base = memory.base
        if memory.value is not None:
            return memory.value.shaped(base._spec.shape)
        if base._spec.form == SPARSE or base._dtype._category == QUANTIZED:
            raise NotImplementedError("it takes a sparse or a quantised tensor")
        # No interpreter need see this.
        array = to_host(inspect.unwrap(read)(base))
        return self.graph.constant(array, self.weights.get(id(base), ""))

    def _locate(self, frame: FrameType) -> tuple[str, str]:
        """The op or the line that is running, and the last line of a message about it."""
        caller = models_frame(frame)
        path, line = caller.f_code.co_filename, caller.f_lineno
        where = f"{os.path.basename(path)}:{line}"
        if self._calls and self._calls[0] not in _CONVERSIONS:
            action = f"{self._calls[0]} ({where})"
        else:
            action = f"`{linecache.getline(path, line).strip() or caller.f_code.co_name}` ({where})"
        running: FrameType | None = frame
        while running:
            is_call = running.f_code is Module.__call__.__code__
            if is_call and id(layer := running.f_locals["self"]) in self._paths:
                name = f"{type(self.model).__name__}.{self._paths[id(layer)]}".rstrip(".")
                return action, f"\n  in {name} ({type(layer).__name__})"
            running = running.f_back
        return action, ""
