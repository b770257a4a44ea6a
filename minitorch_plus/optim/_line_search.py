"""Finds a step length that meets the strong Wolfe conditions.

It first lengthens the step until a minimum is bracketed, and then narrows the bracket, each time
by fitting a cubic to the losses and slopes at two points.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from .._tensor import Tensor

DECREASE = 1e-4  # the loss must fall by this share of what the first slope promises
CURVATURE = 0.9  # and the slope must flatten to this share of the first
NARROWEST = 1e-9  # a bracket that moves no element by more than this is not narrowed


class Trial(NamedTuple):
    """What was found at some length along the direction of search."""

    length: float
    loss: float
    slope: float
    grad: Tensor


def strong_wolfe(
    evaluate: Callable[[float], Trial], origin: Trial, length: float, reach: float, budget: int
) -> tuple[Trial, int]:
    """The best trial, and how many were made: one, and then at most ``budget`` more.

    ``reach`` is the largest magnitude in the direction.
    """

    def too_high(trial: Trial) -> bool:
        return trial.loss > origin.loss + DECREASE * trial.length * origin.slope

    def flat(trial: Trial) -> bool:
        return abs(trial.slope) <= -CURVATURE * origin.slope

    last, trial, spent = origin, evaluate(length), 0
    while spent < budget:
        if too_high(trial) or (spent > 1 and trial.loss >= last.loss):
            break
        if flat(trial):
            return trial, spent + 1
        if trial.slope >= 0:
            break
        nearest = trial.length + 0.01 * (trial.length - last.length)
        last, trial = trial, evaluate(_cubic_minimum(last, trial, nearest, 10 * trial.length))
        spent += 1
    else:
        last = origin

    best, other = (last, trial) if last.loss <= trial.loss else (trial, last)
    was_near_end = False
    while spent < budget and abs(best.length - other.length) * reach >= NARROWEST:
        left, right = sorted((best.length, other.length))
        length, margin = _cubic_minimum(best, other, left, right), 0.1 * (right - left)
        near_end = min(right - length, length - left) < margin
        if near_end and (was_near_end or not left < length < right):  # too little progress
            length, near_end = min(max(length, left + margin), right - margin), False
        trial, was_near_end = evaluate(length), near_end
        spent += 1
        if too_high(trial) or trial.loss >= best.loss:
            best, other = (best, trial) if best.loss <= trial.loss else (trial, best)
        elif flat(trial):
            return trial, spent + 1
        else:
            best, other = trial, best if trial.slope * (other.length - best.length) >= 0 else other
    return best, spent + 1


def _cubic_minimum(a: Trial, b: Trial, lowest: float, highest: float) -> float:
    """Where, within bounds, the cubic through two trials is least; else the bounds' middle."""
    if a.length > b.length:
        a, b = b, a
    width = b.length - a.length
    try:
        bend = a.slope + b.slope - 3 * (b.loss - a.loss) / width
        root = math.sqrt(bend * bend - a.slope * b.slope)
        found = b.length - width * (b.slope + root - bend) / (b.slope - a.slope + 2 * root)
    except (ValueError, ZeroDivisionError):
        found = math.nan
    return (lowest + highest) / 2 if math.isnan(found) else min(max(found, lowest), highest)
