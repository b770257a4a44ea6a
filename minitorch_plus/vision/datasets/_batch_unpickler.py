"""Reads CIFAR's pickles without running anything that they name."""

import pickle
from typing import Any

from ._pickled_call import PickledCall

_PARTS_OF_AN_ARRAY = {
    "numpy.ndarray",
    "numpy.dtype",
    "numpy.core.multiarray._reconstruct",
    "numpy.core.numeric._frombuffer",
    "_codecs.encode",
}


class BatchUnpickler(pickle.Unpickler):
    """Builds plain containers, and a ``PickledCall`` in place of an array. Refuses all else."""

    def find_class(self, module: str, name: str) -> Any:
        if f"{module}.{name}".replace("._core.", ".core.") not in _PARTS_OF_AN_ARRAY:
            raise pickle.UnpicklingError(f"it names {module}.{name}")
        # A fresh function, since a pickle can set attributes on what it is given.
        return lambda *arguments: PickledCall(*arguments)
