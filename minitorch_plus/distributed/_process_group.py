"""A set of ranks that communicate."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .._core import CPU, Array
from .._core.device import device
from ._backend import Backend
from ._transport.mpi import GROUP_TAG, MpiTransport
from ._transport.nccl import NcclTransport
from ._transport.pending import Pending, Poll
from ._work import Work

if TYPE_CHECKING:
    from ._transport.job import Job


class ProcessGroup:
    """Some of the job's ranks. It comes from ``init_process_group`` or ``new_group``."""

    def __init__(
        self, job: Job, comm: Any, ranks: Sequence[int], backend: Backend, timeout: float
    ) -> None:
        self._job, self._ranks, self._backend, self._timeout = job, tuple(ranks), backend, timeout
        self._rank = self._ranks.index(job.rank)
        self._key = self._ranks, job.count(self._ranks)  # the same on all its ranks
        self._mpi = MpiTransport(comm)
        self._nccl: dict[device, NcclTransport] = {}
        self._destroyed = False
        job.groups.add(self)

    def rank(self) -> int:
        """This process's number within the group."""
        return self._rank

    def size(self) -> int:
        """The number of ranks in the group."""
        return len(self._ranks)

    def name(self) -> str:
        """The name of the group's backend."""
        return self._backend

    def __deepcopy__(self, memo: object) -> ProcessGroup:
        return self

    def __reduce__(self) -> Any:
        raise TypeError("a ProcessGroup can't be pickled: it belongs to a running job")

    def _transport(self, where: device) -> MpiTransport | NcclTransport:
        """What carries the tensors of a device."""
        if where is CPU or Backend.NCCL not in self._backend:
            return self._mpi
        if where not in self._nccl:
            self._nccl[where] = NcclTransport(where, self.size(), self._rank, self._from_first)
        return self._nccl[where]

    def _from_first(self, data: bytes) -> bytes:
        """The first rank's bytes, once all have arrived. Each passes as many."""
        buffer = np.frombuffer(bytearray(data), np.uint8)
        self._collective("the start of NCCL", self._mpi.barrier()).wait()
        self._collective("the start of NCCL", self._mpi.broadcast(buffer, 0)).wait()
        return buffer.tobytes()

    def _collective(self, name: str, poll: Poll) -> Work:
        """Tracks an operation that every rank of the group must call."""
        pending = Pending(name, poll, self._ranks, self._key, self._job.count(self._key))
        return Work(self._job, pending, self._timeout)

    def _message(self, name: str, poll: Poll, source: int | None, target: int) -> Work:
        """Tracks a message between two ranks of the group. A source of None is any rank."""
        key = self._key, source, target
        peer = target if source == self._rank else source
        peers = self._ranks if peer is None else [self._ranks[peer]]
        number = self._job.count(key)
        # Receives from any rank are not counted by sender, so only a receiver can rely on counts.
        pending = Pending(name, poll, peers, key, number if peer == source is not None else 0)
        return Work(self._job, pending, self._timeout)

    def _subgroup(self, ranks: Sequence[int], backend: Backend, timeout: float) -> ProcessGroup:
        """A new group of some of this one's ranks, given by their numbers in the job."""
        members = [self._ranks.index(rank) for rank in ranks]
        # MPI's own call can't time out, so the members first meet at the first of them.
        others = members[1:] if self._rank == members[0] else members[:1]
        nothing: dict[int, Array] = dict.fromkeys(others, np.empty(0, np.uint8))
        phases = [(nothing, {}), ({}, nothing)]
        for sends, receives in reversed(phases) if self._rank == members[0] else phases:
            pending = Pending("new_group", self._mpi.exchange(sends, receives, GROUP_TAG), ranks)
            Work(self._job, pending, timeout).wait()
        return ProcessGroup(self._job, self._mpi.subset(members), ranks, backend, timeout)

    def _duplicate(self) -> ProcessGroup:
        """The same ranks, with an order of collectives that is independent of this group's."""
        return self._subgroup(self._ranks, self._backend, self._timeout)

    def _destroy(self) -> None:
        if not self._destroyed and not self._job.in_flight and not self._job.failed:
            self._mpi.close()
            for transport in self._nccl.values():
                transport.close()
        self._destroyed = True
        self._job.groups.discard(self)
