"""Chooses an unpickler, by whether the file is trusted."""

from __future__ import annotations

import io
import pickle
from typing import Any

from ..._core.naming import PACKAGE
from ..checkpoint_error import CheckpointError
from . import copy_budget, names
from .load_options import LoadOptions
from .safe_unpickler import SafeUnpickler
from .stored_blocks import StoredBlocks


def unpickle(pickled: bytes, stored: StoredBlocks, options: LoadOptions) -> Any:
    """The object in a pickle, with our classes in the place of PyTorch's."""
    file, file_name = io.BytesIO(pickled), stored.source.name
    if options.weights_only:
        with copy_budget.limited_by(stored.source.size):
            return SafeUnpickler(file, stored, **options.pickle_arguments).run(file_name)
    base = (options.pickle_module or pickle).Unpickler

    def find_class(self: Any, module: str, name: str) -> Any:
        if not names.is_pytorchs(module):
            return base.find_class(self, module, name)
        if (found := names.counterpart(module, name)) is None:
            reason = names.counterpart_is_missing(f"{module}.{name}")
            raise CheckpointError(
                f"{file_name} can't be loaded: "
                + (reason or f"it needs {module}.{name}, which {PACKAGE} doesn't have")
            )
        return found

    methods = {"find_class": find_class, "persistent_load": staticmethod(stored.persistent_load)}
    trusting = type("TrustingUnpickler", (base,), methods)
    return trusting(file, **{"encoding": "utf-8", **options.pickle_arguments}).load()
