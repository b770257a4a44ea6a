"""The newer kind of checkpoint: the graph is recorded as usual, but without its saved tensors."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from typing import Any

from ..._core import state
from ..._dispatch import Tensor
from ..._dispatch.graph.saved_tensors import restore, save
from ...autograd.graph import Node, saved_tensors_hooks
from ._checkpoint_error import CheckpointError
from ._finished import Finished
from ._placeholder import Placeholder, describe
from ._surroundings import Surroundings


class Recomputation(Node):
    """``pack`` and ``unpack`` are the hooks for the first run.

    The second run saves the same tensors in the same order, which is how they find their places.
    It is a ``Node`` only to be named in errors about the arguments that it saves.

    Attributes:
        complete: The first run is over. Before that, only its own backward passes ask for tensors.
    """

    complete = False

    def __init__(
        self,
        function: Callable[..., Any],
        args: Sequence[Any],
        surroundings: Surroundings,
        context: AbstractContextManager[Any],
        compare: bool,
        early_stop: bool,
    ) -> None:
        self.function, self.args = function, [save(arg) for arg in args]
        self.surroundings, self.context = surroundings, context
        self.compare, self.early_stop = compare, early_stop
        self.places: list[weakref.ref[Placeholder]] = []

    def name(self) -> str:
        return "checkpoint"

    def pack(self, tensor: Tensor) -> Placeholder:
        place = Placeholder(tensor)
        self.places.append(weakref.ref(place))
        return place

    def unpack(self, place: Placeholder) -> Tensor:
        if place.value is None:
            self._run_again()
        tensor: Tensor = restore(place.value, self)
        if state.backward_pass is None:  # the user is only looking
            self._forget()
        return tensor

    def _run_again(self) -> None:
        count = 0

        def fill(tensor: Tensor) -> Tensor:
            nonlocal count
            count, value = count + 1, tensor.detach() if tensor.requires_grad else tensor
            if count <= len(self.places) and (place := self.places[count - 1]()) is not None:
                if self.compare and describe(value) != place.description:
                    raise CheckpointError(
                        f"saved tensor {count - 1} was {place.description} in the forward pass, "
                        f"but {describe(value)} when it was recomputed"
                    )
                place.value = value, value._counter[0]
            if (self.early_stop or not self.complete) and count == len(self.places):
                raise Finished
            return value

        args = [restore(saved, self) for saved in self.args]
        hooks = saved_tensors_hooks(fill, lambda value: value)
        with self.surroundings.restored(), self.context, hooks, suppress(Finished):
            self.function(*args)
        if count != len(self.places):
            self._forget()
            raise CheckpointError(
                f"{len(self.places)} tensors were saved in the forward pass, but {count} when it "
                "was recomputed"
            )
        if state.backward_pass is not None:
            state.backward_pass.when_finished.append(self._forget)

    def _forget(self) -> None:
        """Empties the places that a retained graph would otherwise keep full."""
        for reference in self.places:
            if (place := reference()) is not None:
                place.value = None
