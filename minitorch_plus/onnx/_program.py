"""An exported model."""

from __future__ import annotations

import copy
import os
import tempfile
from typing import IO, TYPE_CHECKING, Any

from .._dispatch import is_tensor
from .._ops.creation.from_data import from_numpy
from .._tensor import Tensor
from ..utils._pytree import tree_leaves

if TYPE_CHECKING:
    from ._graph.writing import Writing


class ONNXProgram:
    """What ``export`` returns. It shares the model's weights until it is saved.

    Calling it runs the graph in ONNX Runtime, which must be installed, and gives a list of tensors.
    """

    def __init__(self, writing: Writing, has_weights: bool, weights_are_inputs: bool) -> None:
        self._writing, self._form = writing, (has_weights, weights_are_inputs)
        self._session: Any = None

    @property
    def model_proto(self) -> Any:
        """The model as a new ``onnx.ModelProto``, with its weights inside."""
        from ._graph.storing import with_constants

        return with_constants(*self._parts(*self._form))

    def save(
        self,
        destination: str | os.PathLike[str] | IO[bytes],
        *,
        include_initializers: bool = True,
        keep_initializers_as_inputs: bool = False,
        external_data: bool | None = None,
    ) -> None:
        """Writes the model. If that fails, any older export at the path is left as it was.

        Args:
            destination: A path, or a binary file.
            include_initializers: If False, the weights are left out, and are inputs of the graph.
            keep_initializers_as_inputs: The weights are also inputs, which need not be given.
            external_data: The weights go in a second file, whose name is the path's with ``.data``
                added. They always do if they take over 2 GB.
        """
        from ._graph.storing import store

        has_weights, are_inputs = self._form
        form = has_weights and include_initializers, are_inputs or keep_initializers_as_inputs
        store(*self._parts(*form), destination, bool(external_data))

    def _parts(self, has_weights: bool, weights_are_inputs: bool) -> tuple[Any, dict[str, Any]]:
        from ._graph.storing import declare_input

        model, constants = copy.deepcopy(self._writing.model), dict(self._writing.constants)
        for name in self._writing.weights if weights_are_inputs or not has_weights else ():
            declare_input(model, name, constants[name] if has_weights else constants.pop(name))
        return model, constants

    def __call__(self, *args: Any, **kwargs: Any) -> list[Tensor]:
        import onnxruntime

        from ._graph.storing import store

        if self._session is None:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                store(*self._parts(True, False), path := os.path.join(folder, "model.onnx"), False)
                self._session = onnxruntime.InferenceSession(
                    path, providers=["CPUExecutionProvider"]
                )
        names = [value.name for value in self._writing.model.graph.input]
        by_name = {key: kwargs.pop(key) for key in names if is_tensor(kwargs.get(key))}
        others = filter(is_tensor, tree_leaves((args, kwargs)))
        feeds = by_name | dict(zip([n for n in names if n not in by_name], others, strict=True))
        arrays = {name: tensor.numpy(force=True) for name, tensor in feeds.items()}
        return [from_numpy(array) for array in self._session.run(None, arrays)]

    def __repr__(self) -> str:
        import onnx

        return str(onnx.printer.to_text(self._parts(False, True)[0]))
