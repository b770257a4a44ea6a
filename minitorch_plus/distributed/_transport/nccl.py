"""GPU arrays, through CuPy's NCCL."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Mapping
from typing import Any

from ..._core import Array, namespace_of
from ..._core.arrays import address
from ..._core.device import device
from .._reduce_op import ReduceOp
from .pending import Poll


class NcclTransport:
    """One NCCL communicator, on a stream of its own so that it overlaps with computation.

    Args:
        where: This rank's GPU.
        size: The number of ranks.
        rank: Which of them this is.
        from_first: Given bytes on every rank, returns those of the first.
    """

    def __init__(
        self, where: device, size: int, rank: int, from_first: Callable[[bytes], bytes]
    ) -> None:
        self.device = where
        self.nccl = importlib.import_module("cupy.cuda.nccl")
        identity = from_first(self.nccl.get_unique_id())
        self.stream = namespace_of(where).cuda.Stream(non_blocking=True)
        self.comm = self.nccl.NcclCommunicator(size, identity, rank)

    def broadcast(self, data: Array, root: int) -> Poll:
        return self._start(self.comm.broadcast, data, data, data, root)

    def all_gather(self, out: Array, data: Array) -> Poll:
        return self._start(self.comm.allGather, data, out, data)

    def all_reduce(self, data: Array, op: ReduceOp) -> Poll:
        return self._start(self.comm.allReduce, data, data, data, self._op(op))

    def reduce(self, data: Array, op: ReduceOp, root: int) -> Poll:
        return self._start(self.comm.reduce, data, data, data, self._op(op), root)

    def reduce_scatter(self, out: Array, data: Array, op: ReduceOp) -> Poll:
        return self._start(self.comm.reduceScatter, data, out, out, self._op(op))

    def exchange(self, sends: Mapping[int, Array], receives: Mapping[int, Array]) -> Poll:
        """Sends to some ranks and receives from some, all at once."""

        def enqueue() -> None:
            self.nccl.groupStart()
            try:
                for call, buffers in ((self.comm.send, sends), (self.comm.recv, receives)):
                    for peer, data in buffers.items():
                        call(address(data), data.size, self._type(data), peer, self.stream.ptr)
            finally:
                self.nccl.groupEnd()

        return self._on_stream(enqueue, sends, receives)

    def close(self) -> None:
        self.comm.destroy()

    def _start(self, call: Any, source: Array, target: Array, counted: Array, *more: int) -> Poll:
        arguments = address(source), address(target), counted.size, self._type(counted), *more
        return self._on_stream(lambda: call(*arguments, self.stream.ptr), source, target)

    def _on_stream(self, enqueue: Callable[[], object], *buffers: object) -> Poll:
        self.stream.wait_event(namespace_of(self.device).cuda.get_current_stream().record())
        enqueue()
        held = self.stream.record(), buffers

        def poll() -> bool:
            self.comm.check_async_error()
            return bool(held[0].done)

        return poll

    def _type(self, data: Array) -> int:
        return int(getattr(self.nccl, f"NCCL_{data.dtype.name.upper()}"))

    def _op(self, op: ReduceOp) -> int:
        if op in (ReduceOp.BAND, ReduceOp.BOR, ReduceOp.BXOR):
            raise ValueError(f"Cannot use {op} with NCCL")
        return int(getattr(self.nccl, "NCCL_PROD" if op is ReduceOp.PRODUCT else f"NCCL_{op.name}"))
