"""Messages that are described first, and started together."""

from __future__ import annotations

from collections.abc import Callable

from .._dispatch import Tensor, require_tensor
from ._groups import get_global_rank, member, resolve
from ._point_to_point import irecv, isend
from ._process_group import ProcessGroup
from ._work import Work


class P2POp:
    """A call of ``isend`` or ``irecv`` that ``batch_isend_irecv`` is to make.

    The other end is ``peer`` among the job's ranks, or ``group_peer`` among the group's.
    """

    def __init__(
        self,
        op: Callable[..., Work | None],
        tensor: Tensor,
        peer: int | None = None,
        group: ProcessGroup | None = None,
        tag: int = 0,
        group_peer: int | None = None,
    ) -> None:
        if op not in (isend, irecv):
            raise ValueError(f"op must be distributed.isend or distributed.irecv, not {op!r}")
        require_tensor(tensor, "P2POp", "tensor")
        self.op, self.tensor, self.group, self.tag = op, tensor, resolve(group), tag
        self.group_peer = member(self.group, peer, group_peer)
        self.peer = get_global_rank(self.group, self.group_peer)


def batch_isend_irecv(p2p_op_list: list[P2POp]) -> list[Work]:
    """Starts some sends and receives, and returns the work of each."""
    if not isinstance(p2p_op_list, list) or not all(isinstance(p, P2POp) for p in p2p_op_list):
        raise ValueError(f"expected a list of P2POp, not {p2p_op_list!r}")
    started = [p.op(p.tensor, p.peer, p.group, p.tag) for p in p2p_op_list]
    return [work for work in started if work is not None]
