"""Averages gradients over the ranks while the backward pass runs."""

from __future__ import annotations

import weakref
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from ... import distributed
from ..._core import state
from ..._ops.exports import tensor, zeros_like
from ..._tensor import Tensor
from ._bucket import Bucket, batches


class Reducer:
    """Starts each bucket as soon as it and all those before it are full.

    So every rank starts them in one order, whatever its graph. The rest start when the pass ends.
    Then the ranks agree on which parameters any of them used, and on which buckets must go again
    because a gradient grew after it had left, as it can under re-entrant checkpoints.

    Args:
        dense: Parameters, in the order in which their gradients are expected.
        sparse: Parameters whose gradients are sparse, and so go one by one at the end.
        group: The ranks.
        limits: The sizes of the buckets, in bytes.
    """

    def __init__(
        self,
        dense: list[Tensor],
        sparse: list[Tensor],
        group: distributed.ProcessGroup,
        limits: list[float],
    ) -> None:
        # Layers may communicate during backward, at points between buckets that differ by rank.
        self.group = group._duplicate()
        self.parameters, self.sparse = dense + sparse, sparse
        self.buckets = [Bucket(batch, self.group) for batch in batches(dense, limits)]
        self.place = {id(p): i for i, bucket in enumerate(self.buckets) for p in bucket.parameters}
        self.used: set[int] = set()  # since the last averaging, so under no_sync too
        self.expecting = self.running = False
        self.missing: list[set[int]] = []
        self.outdated: set[int] = set()
        self.started = 0
        hook = partial(_call_if_alive, weakref.WeakMethod(self._on_gradient))
        for parameter in self.parameters:
            weakref.finalize(self, parameter.register_post_accumulate_grad_hook(hook).remove)

    def after_forward(self, output: object, synchronize: bool) -> None:
        """Says whether the backward pass from this output is to average."""
        self.expecting = synchronize
        if state.backward_pass is None:
            self.running = False  # in case the last pass raised
        for result in _tensors_in(output, set()) if synchronize else ():
            # The outputs are reached by the outermost pass; a parameter may be by a nested one.
            if result.grad_fn is not None:
                result.register_hook(self._begin)

    # Lightning calls these three under manual optimization, when backward runs inside forward.

    def prepare_for_backward(self, outputs: list[Tensor]) -> None:
        self.after_forward(outputs, True)

    def _rebuild_buckets(self) -> bool:
        return False  # they keep their first order

    def _delay_all_reduce(self) -> None:
        """Nothing is left to send: the first pass of a static graph averages like any other."""

    def _begin(self, grad: Tensor | None = None) -> None:
        walk = state.backward_pass
        if self.running or walk is None or not walk.accumulate:
            return
        self.running, self.started, self.outdated = True, 0, set()
        self.missing = [set(map(id, bucket.parameters)) for bucket in self.buckets]
        walk.when_finished.append(self._finish)

    def _on_gradient(self, parameter: Tensor) -> None:
        self.used.add(id(parameter))
        if self.expecting:
            self._begin()
        index = self.place.get(id(parameter))
        if not self.running or index is None:
            return
        if index < self.started:
            self.outdated.add(index)
        self.missing[index].discard(id(parameter))
        while self.started < len(self.buckets) and not self.missing[self.started]:
            self.buckets[self.started].start()
            self.started += 1
        self.group._job.advance()  # MPI moves data only while it is called

    def _finish(self) -> None:
        self.running = self.expecting = False
        for bucket in self.buckets[self.started :]:
            bucket.start()
        flags = [id(parameter) in self.used for parameter in self.parameters]
        flags += [index in self.outdated for index in range(len(self.buckets))]
        anywhere = tensor(flags, device="cpu")
        distributed.all_reduce(anywhere, distributed.ReduceOp.MAX, self.group)
        flags, self.used = anywhere.tolist(), set()
        used = {id(p) for p, flag in zip(self.parameters, flags, strict=False) if flag}
        for bucket, outdated in zip(self.buckets, flags[len(self.parameters) :], strict=True):
            if outdated:
                bucket.start()
            bucket.store(used)
        for parameter in self.sparse:
            if id(parameter) in used:
                self._average_sparse(parameter)

    def _average_sparse(self, parameter: Tensor) -> None:
        grad = zeros_like(parameter).to_sparse(1) if parameter.grad is None else parameter.grad
        total = (grad if grad.is_sparse else grad.to_sparse(1)).detach() / self.group.size()
        distributed.all_reduce(total, group=self.group)
        parameter.grad = total if grad.is_sparse else total.to_dense()


def _call_if_alive(method: weakref.WeakMethod[Any], parameter: Tensor) -> None:
    if (bound := method()) is not None:
        bound(parameter)


def _tensors_in(value: object, seen: set[int]) -> Iterator[Tensor]:
    """The tensors in a model's output, through containers and dataclasses."""
    if id(value) in seen:
        return
    seen.add(id(value))
    parts: Iterable[object] = ()
    if isinstance(value, Tensor):
        yield value
    elif isinstance(value, Mapping):
        parts = value.values()
    elif isinstance(value, list | tuple):
        parts = value
    else:
        parts = [getattr(value, name, None) for name in getattr(value, "__dataclass_fields__", ())]
    for part in parts:
        yield from _tensors_in(part, seen)
