"""Arithmetic on elements and along rows, written once.

An op's formula is a plain function of NumPy arrays, and calling it is its reference kernel. Called
on ``Term`` objects, it leaves a typed list of steps, which ``cpu/rendering.py`` turns into vector
code and ``cuda/rendering.py`` into CUDA C:

>>> import numpy as np
>>> x = np.ones(3, np.float16)
>>> formula, _ = formula_of(lambda x, scale: np.tanh(x) * scale, [x, 2.5], out=x)
>>> print(formula.text)
load float32 0
tanh float32 0
number float32 0
multiply float32 1 2
store float32 3 2
"""

from .formula import Formula, steps_of
from .term import accumulate, elementary
from .tracing import Changing, formula_of

__all__ = ["Changing", "Formula", "accumulate", "elementary", "formula_of", "steps_of"]
