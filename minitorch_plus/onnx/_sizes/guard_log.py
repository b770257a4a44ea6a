"""Notes what the code that is traced finds out about the sizes."""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from ..._core.naming import PACKAGE
from ..errors import OnnxExporterError
from .expression import Expression
from .guard import Guard

# This code looks at sizes only to lay out memory or to pick an algorithm. No value depends on it.
_LAYOUT_MODULES = tuple(f"{PACKAGE}.{part}" for part in ("_core", "_dispatch", "_kernels"))
_LAYOUT_FUNCTIONS = (
    "Pointwise._order", "Slice._geometry", "_channels_last", "_ignores_plain_scales",
    "_strides_for", "cdist", "contraction_order", "repeat_interleave",
)  # fmt: skip


_CHECKS_OF_SHAPES = ".infer", "broadcast", "_complete", "_first_states"
OPPOSITES = {"eq": "ne", "ne": "eq", "lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}
ON_A_VALUE = (
    "needs a value that is computed from the inputs. An exported graph can't branch on one, or "
    "hand it to Python: use tensor ops, such as torch.where"
)


class GuardLog:
    """The guards of one trace.

    Attributes:
        locate: Says what the given frame is doing, and in which layer.
        is_general: Ops are told that no dynamic size is 1, and so work as they do for any other.
        has_denied: That was not true.
        namespaces: The globals of the model's code that fixed a number.
        failure: The first refusal, which stands even if the model catches it.
    """

    def __init__(self, locate: Callable[[FrameType], tuple[str, str]], is_general: bool) -> None:
        self.locate, self.is_general, self.has_denied = locate, is_general, False
        self.guards: dict[Expression, Guard] = {}
        self.namespaces: dict[int, dict[str, Any]] = {}
        self.failure: OnnxExporterError | None = None

    def answer(self, op: str, a: object, b: object, truth: bool, fixes: bool = False) -> bool:
        """What to say to a comparison of two formulas, which is recorded."""
        frame = asking_frame()
        if a is b or is_layout(frame):
            return truth
        condition = Expression(op if truth else OPPOSITES[op], a, b)
        function = frame.f_code.co_qualname
        if fixes:
            namespace = models_frame(frame).f_globals
            self.namespaces[id(namespace)] = namespace
        is_models = not is_ours(frame) or function == "is_nonzero"
        if condition.reads_values:
            if is_models or fixes:
                raise self.refusal(ON_A_VALUE)
            return _guess(op, a, b, truth, function)
        is_models |= function.startswith("squeeze")  # whose case of size 1 is no shortcut
        if self.is_general and condition.op == "eq" and b == 1 and not (is_models or fixes):
            self.has_denied = True
            return not truth
        earlier = self.guards.get(condition)
        if earlier is None or (is_models or fixes) > (earlier.is_models or earlier.fixes):
            self.guards[condition] = Guard(condition, *self.locate(frame), is_models, fixes)
        return truth

    def close(self) -> None:
        """Lets go of the model, since symbols stay behind in the caches of plans and specs."""
        self.locate, self.failure = lambda frame: ("", ""), None

    def refusal(self, problem: str) -> OnnxExporterError:
        """The error that says this of what is running."""
        action, layer = self.locate(asking_frame())
        error = OnnxExporterError(f"{action} {problem}{layer}")
        self.failure = self.failure or error
        return error


def _guess(op: str, a: object, b: object, truth: bool, function: str) -> bool:
    """What an op is told of a number that only the values tell.

    It has no special value, but it matches any size that it must, as the runtime will check.
    """
    constants = [x for x in (a, b) if isinstance(x, int | float)]
    if op not in ("eq", "ne"):
        return truth
    if any(check in function for check in _CHECKS_OF_SHAPES):
        return truth if constants and constants[0] <= 1 else op == "eq"
    return op == "ne" if constants else truth


def models_frame(frame: FrameType) -> FrameType:
    """The innermost frame, from this one on, that is outside the package."""
    while frame.f_back and is_ours(frame):
        frame = frame.f_back
    return frame


def asking_frame() -> FrameType:
    """The innermost frame outside this folder."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    return frame


def is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(f"{PACKAGE}.")


def is_layout(frame: FrameType) -> bool:
    function = frame.f_code.co_qualname
    if str(frame.f_globals.get("__name__")).startswith(_LAYOUT_MODULES):
        return not function.startswith("broadcast")
    return function.startswith(_LAYOUT_FUNCTIONS) and is_ours(frame)
