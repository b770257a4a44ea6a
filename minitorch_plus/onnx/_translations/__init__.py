"""What each op is in ONNX. Importing the families fills the tables."""

from . import (  # noqa: F401
    complex_numbers,
    creation,
    indexing,
    layers,
    losses,
    pointwise,
    pooling,
    recurrent,
    reductions,
    resampling,
    shaping,
    views,
)
from .operator import Operator as Operator
from .tables import (
    INFERENCES as INFERENCES,
    REWRITES as REWRITES,
    decomposition_of as decomposition_of,
    translation_of as translation_of,
)
