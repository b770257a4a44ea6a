"""Data-parallel training, with one process for each copy of the model."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ... import cuda
from ..._core import state
from ..._core.device import DeviceLike, device
from ..._tensor import Tensor
from ...distributed import GroupMember, ProcessGroup
from ...distributed._groups import resolve
from ..modules.module import Module
from ..modules.sparse import Embedding, EmbeddingBag
from ..parameter import UninitializedParameter
from ._reducer import Reducer
from ._replicas import check_same_model, copy_from_first

__all__ = ["DistributedDataParallel"]

_DEFAULT_BUCKETS_MB = (1.0, 25.0)  # the first is small, so that communication starts early


class DistributedDataParallel(Module):
    """Trains one model on several ranks: ``backward`` leaves the ranks' mean gradient on each.

    Parameters that some ranks did not use count as zero there, and those that none used keep the
    gradient that they had. ``find_unused_parameters``, ``static_graph``, ``output_device``,
    ``dim``, ``check_reduction`` and ``gradient_as_bucket_view`` are hints with no effect.

    Args:
        module: This rank's copy of the model.
        device_ids: The model's GPU, in a list. Inputs are moved to it.
        broadcast_buffers: If False, the buffers are never copied from the first rank.
        init_sync: Whether to check that the models match, and copy the first rank's state.
        process_group: The ranks; by default, all.
        bucket_cap_mb: How many MiB of gradients travel together; by default, 25.
        forward_sync_buffers: Whether the first rank's buffers are copied before each forward pass
            that follows a training step, as they are by default.
    """

    def __init__(
        self,
        module: Module,
        device_ids: Sequence[DeviceLike] | None = None,
        output_device: DeviceLike | None = None,
        dim: int = 0,
        broadcast_buffers: bool | None = None,
        init_sync: bool = True,
        process_group: ProcessGroup | None = None,
        bucket_cap_mb: float | None = None,
        find_unused_parameters: bool = False,
        check_reduction: bool = False,
        gradient_as_bucket_view: bool = False,
        static_graph: bool = False,
        *,
        forward_sync_buffers: bool | None = None,
    ) -> None:
        super().__init__()
        self.process_group = resolve(process_group)
        self.module = module
        self.device_ids = list(device_ids) if device_ids else None
        self.find_unused_parameters, self.static_graph = find_unused_parameters, static_graph
        self.bucket_cap_mb = bucket_cap_mb
        with_buffers = broadcast_buffers is None or broadcast_buffers
        self.broadcast_buffers = (
            with_buffers if forward_sync_buffers is None else forward_sync_buffers
        )
        self.require_backward_grad_sync = self.require_forward_param_sync = True
        parameters = self._shared(module.named_parameters())
        if any(isinstance(parameter, UninitializedParameter) for parameter in parameters.values()):
            raise RuntimeError("run a lazy module once before DistributedDataParallel wraps it")
        on_gpus = all(parameter.is_cuda for parameter in parameters.values())
        if self.device_ids and (len(self.device_ids) > 1 or not on_gpus):
            raise ValueError(
                f"device_ids must be None, or name the one GPU of the module, not {device_ids}"
            )
        # Programs build this on a stream of its own, and add no waits before or after.
        gpus = {parameter.device for parameter in parameters.values() if parameter.is_cuda}
        for gpu in gpus:
            cuda.synchronize(gpu)
        if init_sync:
            buffers = with_buffers or self.broadcast_buffers
            tensors = parameters | self._shared(module.named_buffers() if buffers else ())
            check_same_model(tensors, self.process_group)
            copy_from_first(tensors.values(), self.process_group)
        self.reducer = self._new_reducer()
        for gpu in gpus:
            cuda.synchronize(gpu)

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        if self.broadcast_buffers and self.require_forward_param_sync:
            copy_from_first(self._shared(self.module.named_buffers()).values(), self.process_group)
        if self.device_ids:
            inputs, kwargs = _moved((inputs, kwargs), device(self.device_ids[0]))
        output = self.module(*inputs, **kwargs)
        self.require_forward_param_sync = state.grad_enabled and self.require_backward_grad_sync
        if state.grad_enabled:
            self.reducer.after_forward(output, self.require_backward_grad_sync)
        return output

    @contextlib.contextmanager
    def no_sync(self) -> Iterator[None]:
        """Gradients of forward passes made inside add up locally, until one is made outside."""
        previous, self.require_backward_grad_sync = self.require_backward_grad_sync, False
        try:
            yield
        finally:
            self.require_backward_grad_sync = previous

    def _get_ddp_logging_data(self) -> dict[str, Any]:  # Lightning reads it after training
        return {"rank": self.process_group.rank(), "world_size": self.process_group.size()}

    def __getstate__(self) -> dict[str, Any]:
        group = None if self.process_group is GroupMember.WORLD else self.process_group
        return {**self.__dict__, "process_group": group, "reducer": None}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        super().__setstate__(saved)
        self.process_group = resolve(self.process_group)
        self.reducer = self._new_reducer()

    def _shared(self, named: Iterable[tuple[str, Tensor]]) -> dict[str, Tensor]:
        ignored = getattr(self.module, "_ddp_params_and_buffers_to_ignore", ())
        return {name: tensor for name, tensor in named if name not in ignored}

    def _new_reducer(self) -> Reducer:
        parameters = self._shared(self.module.named_parameters()).values()
        trained = [parameter for parameter in reversed(parameters) if parameter.requires_grad]
        if not trained:
            raise RuntimeError(
                "DistributedDataParallel is not needed when no parameter requires a gradient"
            )
        tables = (m for m in self.module.modules() if isinstance(m, Embedding | EmbeddingBag))
        sparse = {id(table.weight) for table in tables if table.sparse}
        sizes = _DEFAULT_BUCKETS_MB if self.bucket_cap_mb is None else (self.bucket_cap_mb,)
        return Reducer(
            [parameter for parameter in trained if id(parameter) not in sparse],
            [parameter for parameter in trained if id(parameter) in sparse],
            self.process_group,
            [size * 2**20 for size in sizes],
        )


def _moved(value: Any, where: device) -> Any:
    """The value, with the tensors in it on a device."""
    if isinstance(value, Tensor):
        return value.to(where)
    if type(value) is dict:
        return {key: _moved(item, where) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(_moved(item, where) for item in value)
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return type(value)(*(_moved(item, where) for item in value))
    return value
