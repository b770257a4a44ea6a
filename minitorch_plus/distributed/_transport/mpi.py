"""Host arrays, through MPI's non-blocking calls, so that every wait can time out."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..._core import CPU, Array
from .._reduce_op import ReduceOp
from .pending import Poll

EXCHANGE_TAG, GROUP_TAG, FIRST_USER_TAG = range(3)


class MpiTransport:
    """One MPI communicator. Reductions take numbers, and everything else bytes."""

    device = CPU

    def __init__(self, comm: Any) -> None:
        self.comm, self.mpi = comm, sys.modules["mpi4py.MPI"]

    def barrier(self) -> Poll:
        return _polling(self.comm.Ibarrier())

    def broadcast(self, data: Array, root: int) -> Poll:
        return _polling(self.comm.Ibcast(data, root), data)

    def all_gather(self, out: Array, data: Array) -> Poll:
        return _polling(self.comm.Iallgather(data, out), out, data)

    def all_reduce(self, data: Array, op: ReduceOp) -> Poll:
        return _polling(self.comm.Iallreduce(self.mpi.IN_PLACE, data, self._op(op)), data)

    def reduce(self, data: Array, op: ReduceOp, root: int) -> Poll:
        buffers = (self.mpi.IN_PLACE, data) if self.comm.rank == root else (data, None)
        return _polling(self.comm.Ireduce(*buffers, self._op(op), root), data)

    def reduce_scatter(self, out: Array, data: Array, op: ReduceOp) -> Poll:
        return _polling(self.comm.Ireduce_scatter_block(data, out, self._op(op)), out, data)

    def exchange(
        self,
        sends: Mapping[int, Array],
        receives: Mapping[Any, Array],
        tag: int = EXCHANGE_TAG,
        heard_from: Callable[[int], object] | None = None,
    ) -> Poll:
        """Sends to some ranks and receives from some, all at once. A source of None is any."""
        incoming = [
            (self.comm.Irecv(data, self.mpi.ANY_SOURCE if peer is None else peer, tag), data)
            for peer, data in receives.items()
        ]
        outgoing = [(self.comm.Isend(data, peer, tag), data) for peer, data in sends.items()]
        status = self.mpi.Status()

        def poll() -> bool:
            while incoming and incoming[-1][0].Test(status):
                expected = incoming.pop()[1].nbytes
                if status.count != expected:
                    raise RuntimeError(
                        f"expected {expected} bytes, but rank {status.source} of the group sent "
                        f"{status.count}"
                    )
                if heard_from is not None:
                    heard_from(status.source)
            while outgoing and outgoing[-1][0].Test():
                outgoing.pop()
            return not incoming and not outgoing

        return poll

    def subset(self, members: Sequence[int]) -> Any:
        """A communicator of some ranks, all of which must be calling this."""
        everyone = self.comm.Get_group()
        chosen = everyone.Incl(members)
        comm = self.comm.Create_group(chosen)
        chosen.Free()
        everyone.Free()
        return comm

    def close(self) -> None:
        self.comm.Free()

    def _op(self, op: ReduceOp) -> Any:
        return getattr(self.mpi, "PROD" if op is ReduceOp.PRODUCT else op.name)


def _polling(request: Any, *buffers: Array) -> Poll:
    held = request, buffers
    return lambda: bool(held[0].Test())
