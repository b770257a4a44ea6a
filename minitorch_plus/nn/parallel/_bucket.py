"""Gradients that travel together."""

from __future__ import annotations

from collections.abc import Iterable

from ... import distributed
from ..._ops.exports import empty_like
from ..._tensor import Tensor


class Bucket:
    """One flat tensor that holds the gradients of several parameters of one dtype and device."""

    def __init__(self, parameters: list[Tensor], group: distributed.ProcessGroup) -> None:
        self.parameters, self.group = parameters, group
        sizes = [parameter.numel() for parameter in parameters]
        self.flat = parameters[0].detach().new_empty(sum(sizes))
        parts = zip(self.flat.split(sizes), parameters, strict=True)
        self.slots = [part.view(parameter.shape).data for part, parameter in parts]
        self.work: distributed.Work | None = None

    def start(self) -> None:
        """Starts to average the gradients as they are now. A missing one counts as zero."""
        self.wait()
        for parameter, slot in zip(self.parameters, self.slots, strict=True):
            if parameter.grad is None:
                slot.zero_()
            else:
                slot.copy_(parameter.grad.detach().to_dense())
        self.work = distributed.all_reduce(self.flat, distributed.ReduceOp.AVG, self.group, True)

    def wait(self) -> None:
        """Returns once the averages are in the bucket."""
        if self.work is not None:
            self.work.wait()
            self.work = None

    def store(self, used: set[int]) -> None:
        """Gives their averages to the parameters whose ``id`` is among ``used``."""
        self.wait()
        for parameter, slot in zip(self.parameters, self.slots, strict=True):
            if id(parameter) in used:
                if parameter.grad is None or parameter.grad.is_sparse:
                    parameter.grad = empty_like(parameter)
                parameter.grad.data.copy_(slot)


def batches(tensors: Iterable[Tensor], limits: list[float]) -> list[list[Tensor]]:
    """Runs of one dtype and device, in the order in which they fill.

    Each closes once it has its limit of bytes. The last limit serves for all the rest.
    """
    closed: list[list[Tensor]] = []
    filling: dict[object, tuple[list[Tensor], int]] = {}
    for tensor in tensors:
        key = tensor.dtype, tensor.device
        batch, size = filling.pop(key, ([], 0))
        batch.append(tensor)
        size += tensor.numel() * tensor.element_size()
        if size >= limits[min(len(closed), len(limits) - 1)]:
            closed.append(batch)
        else:
            filling[key] = batch, size
    return closed + [batch for batch, _ in filling.values()]
