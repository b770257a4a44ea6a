"""Shows what an op has saved as attributes of its ``grad_fn``, under PyTorch's names."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from ..._core import Spec, state
from .saved_tensor import SavedTensor
from .saved_tensors import Saved, restore

if TYPE_CHECKING:
    from ..plans.plan import Plan
    from .op_node import OpNode

# By a primitive's class or base, the names of its operands. "-" marks one that is not shown.
_OPERANDS = {
    "Primitive": "self other", "Addcdiv": "self tensor1 tensor2 value", "AddScaled": "- - alpha",
    "Addcmul": "self tensor1 tensor2 value", "Attention": "query key value attn_mask",
    "BinaryCrossEntropy": "self target", "Clamp": "self min max", "Convolution": "input weight",
    "CrossEntropy": "self target weight", "CtcLoss": "log_probs targets", "Embedding": "- indices",
    "Gather": "- index", "HuberLoss": "self target", "Index": "", "IndexPut": "",
    "IndexSelect": "- index", "Lerp": "self end weight", "Linear": "mat1 mat2",
    "MaskedFill": "- mask", "MaskedScatter": "- mask", "Matmul": "self mat2",
    "MseLoss": "self target", "Narrow": "- start", "Overlay": "", "Pow": "self exponent",
    "Prelu": "self weight", "Recurrence": "input", "Scatter": "- - index",
    "ScatterReduce": "self src index", "Standardize": "input weight", "Where": "condition",
}  # fmt: skip
_RESULTS = {"ExtremeAlong": "result indices", "RunningExtreme": "result indices"}
_SETTINGS = {
    "axes": "dim", "axis": "dim", "high": "max_val", "kernel": "kernel_size", "low": "min_val",
    "slope": "negative_slope",
}  # fmt: skip


def saved_attributes(plan: Plan) -> dict[str, Any]:
    """The class attributes, mostly properties, for the nodes that a plan makes."""
    op: Any = getattr(plan.op, "op", plan.op)  # a write in place holds the op that it applies
    count = len(plan.signature)
    kinds = [kind.__name__ for kind in type(op).__mro__]
    names = next(_OPERANDS[kind] for kind in kinds if kind in _OPERANDS).split()
    found = {f"_saved_{_SETTINGS.get(name, name)}": value for name, value in _settings(op)}
    if kinds[0] == "ExtremeAlong":
        found["_saved_dim"] = op.axes[0] if op.axes else 0
    if type(plan.signature[0]) is Spec:
        found["_saved_self_sym_sizes"] = plan.signature[0].shape
    for index in plan.op.saved_inputs([True] * count):
        if index < min(count, len(names)) and (name := names[index]) != "-":
            flipped = (op.name(), index) == ("Linear", 1)  # PyTorch saves the weight's transpose
            found[f"_saved_{name}"] = property(partial(_input, index, flipped))
            found[f"_raw_saved_{name}"] = property(partial(_raw_input, index))
    if plan.saves_result:
        count = len(plan.results) - op.by_products if type(plan.results) is tuple else 1
        usual = ["result"] if count == 1 else [f"result{index}" for index in range(count)]
        for index, name in enumerate(_RESULTS.get(kinds[0], "").split() or usual):
            found[f"_saved_{name}"] = property(partial(_result, index))
            found[f"_raw_saved_{name}"] = property(partial(_raw_result, index))
    return found


def _settings(record: Any) -> Iterator[tuple[str, Any]]:
    """The fields that are plain values, with those of fields that are records themselves."""
    for name in record._fields:
        value = getattr(record, name)
        items = value if type(value) is tuple else (value,)
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            yield from _settings(value)
        elif all(isinstance(item, int | float | complex | str | None) for item in items):
            yield name, value


def _read_input(index: int, node: OpNode) -> Saved | None:
    """An operand that no wanted gradient needs was not saved, and shows as None."""
    if node._inputs is None:
        return None
    value, version = node._inputs[2 * index : 2 * index + 2]
    return value if version is None and value is not None else (value, version)


def _input(index: int, flipped: bool, node: OpNode) -> Any:
    value = restore(_read_input(index, node), node)
    return value.t() if flipped and value is not None else value


def _raw_input(index: int, node: OpNode) -> SavedTensor:
    def write(saved: Saved) -> None:
        assert node._inputs is not None
        node._inputs[2 * index : 2 * index + 2] = saved, None

    return SavedTensor(node, partial(_read_input, index, node), write)


def _result(index: int, node: OpNode) -> Any:
    enabled, state.grad_enabled = state.grad_enabled, True  # so that it has its history
    try:
        return node.result(index)
    finally:
        state.grad_enabled = enabled


def _raw_result(index: int, node: OpNode) -> SavedTensor:
    def write(saved: Saved) -> None:
        node._results = [saved if at == index else x for at, x in enumerate(node._results or ())]

    return SavedTensor(node, lambda: node._results[index] if node._results else None, write)
