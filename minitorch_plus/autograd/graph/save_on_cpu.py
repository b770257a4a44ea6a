"""Trades time for a GPU's memory."""

from __future__ import annotations

from ..._core.device import device
from ..._dispatch import Tensor, is_sparse
from .saved_tensors_hooks import saved_tensors_hooks


class save_on_cpu(saved_tensors_hooks):
    """A context in which saved tensors wait for backward in the host's memory.

    Args:
        pin_memory: Keep them in pinned memory, from which they return faster.
        device_type: The kind of device whose tensors are pinned.
    """

    def __init__(self, pin_memory: bool = False, device_type: str = "cuda") -> None:
        def pack(tensor: Tensor) -> tuple[device, Tensor]:
            pinned = pin_memory and tensor.device.type == device_type != "cpu"
            kept = tensor.cpu()
            return tensor.device, kept.pin_memory() if pinned and not is_sparse(kept) else kept

        super().__init__(pack, lambda packed: packed[1].to(packed[0], non_blocking=pin_memory))
