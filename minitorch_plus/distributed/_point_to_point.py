"""Messages from one rank to another.

MPI carries them under every backend. NCCL has neither tags nor a receive from any rank, and its
communicator can be made only when the whole group takes part.
"""

from __future__ import annotations

from .._dispatch import Tensor, require_tensor
from ._buffer import Buffer
from ._groups import get_global_rank, joined, member, resolve
from ._process_group import ProcessGroup
from ._transport.mpi import FIRST_USER_TAG
from ._work import Work


def isend(
    tensor: Tensor,
    dst: int | None = None,
    group: ProcessGroup | None = None,
    tag: int = 0,
    group_dst: int | None = None,
) -> Work | None:
    """Starts to send a tensor to rank ``dst``."""
    require_tensor(tensor, "send", "tensor")
    if (group := joined(group, "send")) is None:
        return None
    peer, transport = member(group, dst, group_dst), group._mpi
    poll = transport.exchange({peer: Buffer(tensor, transport.device).bytes}, {}, _tag(tag))
    return group._message("send", poll, group.rank(), peer)


def irecv(
    tensor: Tensor,
    src: int | None = None,
    group: ProcessGroup | None = None,
    tag: int = 0,
    group_src: int | None = None,
) -> Work | None:
    """Starts to fill a tensor with the next one of this tag from ``src``, or from any rank."""
    require_tensor(tensor, "recv", "tensor")
    if (group := joined(group, "recv")) is None:
        return None
    peer = None if src is None and group_src is None else member(group, src, group_src)
    buffer, senders = Buffer(tensor, group._mpi.device, written=True), list[int]()
    poll = group._mpi.exchange({}, {peer: buffer.bytes}, _tag(tag), senders.append)
    work = group._message("recv", poll, peer, group.rank())
    work._outputs = [tensor]
    return work._then(buffer.store)._then(lambda: setattr(work, "_source", senders[0]))


def send(
    tensor: Tensor,
    dst: int | None = None,
    group: ProcessGroup | None = None,
    tag: int = 0,
    group_dst: int | None = None,
) -> None:
    """Sends a tensor to rank ``dst``, and returns once it may be changed."""
    if (group := joined(group, "send")) is None:
        return
    if member(group, dst, group_dst) == group.rank():
        raise ValueError(f"Invalid destination rank: {group._job.rank} is the sender itself")
    if (work := isend(tensor, dst, group, tag, group_dst)) is not None:
        work.wait()


def recv(
    tensor: Tensor,
    src: int | None = None,
    group: ProcessGroup | None = None,
    tag: int = 0,
    group_src: int | None = None,
) -> int:
    """Fills a tensor from ``src``, or from any rank. Returns the sender; -1 outside the group."""
    if (work := irecv(tensor, src, group, tag, group_src)) is None:
        return -1
    work.wait()
    return get_global_rank(resolve(group), work.source_rank())


def _tag(tag: int) -> int:
    if tag < 0:
        raise RuntimeError(f"a tag must not be negative, but got {tag}")
    return FIRST_USER_TAG + tag
