"""Runs a name's example, or else a guessed call, to see what it does."""

import contextlib
import doctest
import inspect
import io
import traceback
import warnings

import minitorch_plus as torch
from minitorch_plus._dispatch import Primitive
from minitorch_plus._dispatch.interpreter import Interpreter

_SHAPES = (2, 2), (2,), (2, 2, 2), (1, 4, 2, 2), (1, 1, 2, 2, 2)


def run_example(value):
    """Runs the example in a docstring, and gives the names that it leaves."""
    names = {"torch": torch, "nn": torch.nn, "F": torch.nn.functional}
    with contextlib.redirect_stdout(io.StringIO()):
        for example in doctest.DocTestParser().get_examples(value.__doc__ or ""):
            exec(example.source, names)
    return names


class _Watcher(Interpreter):
    """Lists the classes of the primitives that run inside one of these functions."""

    def __init__(self, functions):
        self.codes, self.seen = {function.__code__ for function in functions}, {}

    def process(self, op, operands, proceed):
        if any(frame.f_code in self.codes for frame, _ in traceback.walk_stack(None)):
            inner = [field for field in vars(op).values() if isinstance(field, Primitive)]
            self.seen |= dict.fromkeys(map(type, inner or [op]))  # an in-place op holds its own
        return proceed(op, *operands)


def watched(functions, callers):
    """The primitives that the functions bind, in the first run of a caller that reaches any."""
    for call in (call for caller in callers for call in _calls(caller)):
        with warnings.catch_warnings(action="ignore"), _Watcher(functions) as watcher:
            try:
                call()
            except Exception:  # a wrong guess
                continue
        if watcher.seen:
            return list(watcher.seen)
    return []


def _calls(value):
    yield lambda: run_example(value)
    if inspect.isfunction(value):
        parameters = inspect.signature(value).parameters.values()
        needed = [p for p in parameters if p.default is p.empty and p.kind < p.KEYWORD_ONLY]
        for shape in _SHAPES:
            for number in 1, 2:
                yield lambda s=shape, n=number: value(*[_guess(p, s, n) for p in needed])


def _guess(parameter, shape, number):
    """An argument that suits the annotation. Square matrices are positive-definite."""
    hint = str(parameter.annotation)
    if "Tensor" not in hint and hint != "Operand":
        return (number,) if hint.startswith("Sequence") else number
    tensor = torch.ones(shape) + (torch.eye(2) if len(shape) > 1 else 0)
    return [tensor, tensor] if hint.startswith("Sequence") else tensor
