"""Einstein's summation convention."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence
from typing import Any

from ..._dispatch import Tensor, public, require_tensor
from .contraction import Term, contract

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"


@public
def einsum(*args: Any) -> Tensor:
    """Multiplies tensors and sums over indices: ``einsum(equation, *operands)``.

    The equation has a letter for each dimension of each operand, as in ``"ij,jk->ik"``. Letters
    that are not after ``->`` are summed over. Without ``->``, the result has the letters that
    appear once, in alphabetical order. ``...`` stands for any other dimensions, which broadcast,
    and a letter repeated in one operand takes its diagonal.

    Subscripts may also be lists of integers below 52: ``einsum(a, [0, 1], b, [1, 2], [0, 2])``.

    Operands are multiplied two at a time, in an order that keeps the work small. It is planned
    once for each equation and set of shapes.

    Args:
        *args: The equation, and then the operands, one by one or in a list.

    Example:
        >>> a, b = torch.ones(5, 2, 3), torch.ones(5, 3, 4)
        >>> torch.einsum("bij,bjk->bik", a, b).shape
        torch.Size([5, 2, 4])
        >>> torch.einsum("ii", torch.tensor([[1, 2], [3, 4]]))
        tensor(5)
    """
    if len(args) < 2:
        raise ValueError(
            "einsum(): must specify the equation string and at least one operand, or at least "
            "one operand and its subscripts list"
        )
    equation, *operands = args
    if not isinstance(equation, str):
        operands = list(args[:-1:2])
        equation = ",".join(map(_spelled, args[1::2]))
        equation += f"->{_spelled(args[-1])}" if len(args) % 2 else ""
    elif len(operands) == 1 and isinstance(operands[0], tuple | list):
        operands = list(operands[0])
    for operand in operands:
        require_tensor(operand, "einsum", "operands")
    return contract(operands, *_parse(equation, tuple([x._spec.ndim for x in operands])))


def _spelled(subscripts: Sequence[Any]) -> str:
    for n in subscripts:
        if n is not ... and not (isinstance(n, int) and 0 <= n < len(_LETTERS)):
            raise ValueError(f"einsum(): subscript {n!r} is not within the valid range [0, 52)")
    return "".join("..." if n is ... else _LETTERS[n] for n in subscripts)


def _labels(text: str, unnamed: int) -> Term:
    """A letter's label is its code. The dimensions under ``...`` count back from -1."""
    before, dots, after = text.partition("...")
    return (*map(ord, before), *range(-unnamed if dots else 0, 0), *map(ord, after))


@functools.lru_cache(maxsize=1024)
def _parse(equation: str, ranks: Term) -> tuple[tuple[Term, ...], Term]:
    def error(problem: str) -> RuntimeError:
        return RuntimeError(f"einsum(): in {equation!r}, {problem}")

    inputs, arrow, result = equation.replace(" ", "").partition("->")
    texts = inputs.split(",")
    for text in (*texts, result):
        if not re.fullmatch(r"[a-zA-Z]*(\.\.\.[a-zA-Z]*)?", text):
            raise error(f"invalid subscripts {text!r}: use letters, and at most one ellipsis")
    if len(texts) != len(ranks):
        raise error(f"there are subscripts for {len(texts)} operands, but {len(ranks)} were given")
    terms = []
    for text, rank in zip(texts, ranks, strict=True):
        terms.append(_labels(text, rank - len(text.replace("...", ""))))
        if len(terms[-1]) != rank:
            raise error(f"the subscripts {text!r} don't match an operand of {rank} dimensions")
    letters = re.sub("[.,]", "", inputs)
    if not arrow:
        result = "..." + "".join(sorted(c for c in letters if letters.count(c) == 1))
    for letter in result.replace("...", ""):
        if letter not in letters or result.count(letter) > 1:
            raise error(f"the output subscript {letter} must be an input's, and appear only once")
    return tuple(terms), _labels(result, -min((n for term in terms for n in term), default=0))
