"""The collectives that move tensors without combining them.

Every rank of the group calls the same ones in the same order. With ``async_op`` each returns a
``Work`` at once. ``src`` and ``dst`` are ranks of the job, and ``group_src`` and ``group_dst`` name
the same thing within the group.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import timedelta

from .._dispatch import Tensor, require_tensor
from ._buffer import Buffer, check_like, check_list
from ._groups import joined, member
from ._process_group import ProcessGroup
from ._work import Work


def barrier(
    group: ProcessGroup | None = None,
    async_op: bool = False,
    device_ids: Sequence[int] | None = None,
    timeout: timedelta | None = None,
) -> Work | None:
    """Waits until every rank has called it. ``device_ids`` is a hint with no effect."""
    if (group := joined(group, "barrier")) is None:
        return None
    work = group._collective("barrier", group._mpi.barrier())
    if timeout:
        work._timeout = timeout.total_seconds()
    return work._result(async_op)


def monitored_barrier(
    group: ProcessGroup | None = None,
    timeout: timedelta | float | None = None,
    wait_all_ranks: bool = False,
) -> None:
    """A ``barrier``, which always names the ranks that did not reach it in time.

    ``wait_all_ranks`` is a hint with no effect: all of them are named.
    """
    barrier(
        group, timeout=timedelta(seconds=timeout) if isinstance(timeout, int | float) else timeout
    )


def broadcast(
    tensor: Tensor,
    src: int | None = None,
    group: ProcessGroup | None = None,
    async_op: bool = False,
    group_src: int | None = None,
) -> Work | None:
    """Copies the tensor of rank ``src`` into that of every other rank."""
    require_tensor(tensor, "broadcast", "tensor")
    if (group := joined(group, "broadcast")) is None:
        return None
    root, transport = member(group, src, group_src), group._transport(tensor._device)
    buffer = Buffer(tensor, transport.device, written=root != group.rank())
    work = group._collective("broadcast", transport.broadcast(buffer.bytes, root))
    return (work if root == group.rank() else work._then(buffer.store))._result(async_op, tensor)


def all_gather(
    tensor_list: list[Tensor],
    tensor: Tensor,
    group: ProcessGroup | None = None,
    async_op: bool = False,
) -> Work | None:
    """Fills ``tensor_list[i]`` on every rank with the tensor of rank ``i``. Sizes may differ."""
    require_tensor(tensor, "all_gather", "tensor")
    if (group := joined(group, "all_gather")) is None:
        return None
    check_list("all_gather", tensor_list, group.size(), tensor)
    sends = dict.fromkeys(range(group.size()), tensor)
    return _exchange("all_gather", group, sends, dict(enumerate(tensor_list)), async_op)


def all_gather_single(
    output_tensor: Tensor,
    input_tensor: Tensor,
    group: ProcessGroup | None = None,
    async_op: bool = False,
) -> Work | None:
    """Fills ``output_tensor`` with all the ranks' inputs, one after another."""
    name = "all_gather_into_tensor"
    require_tensor(input_tensor, name, "input_tensor")
    if (group := joined(group, name)) is None:
        return None
    check_like(name, output_tensor, input_tensor, group.size() * input_tensor.numel())
    transport = group._transport(input_tensor._device)
    out = Buffer(output_tensor, transport.device, written=True)
    data = Buffer(input_tensor, transport.device).snapshot()  # it may be a part of the output
    work = group._collective(name, transport.all_gather(out.bytes, data))
    return work._then(out.store)._result(async_op, output_tensor)


all_gather_into_tensor = all_gather_single


def gather(
    tensor: Tensor,
    gather_list: list[Tensor] | None = None,
    dst: int | None = None,
    group: ProcessGroup | None = None,
    async_op: bool = False,
    group_dst: int | None = None,
) -> Work | None:
    """Fills ``gather_list[i]``, which only ``dst`` passes, with the tensor of rank ``i``."""
    require_tensor(tensor, "gather", "tensor")
    if (group := joined(group, "gather")) is None:
        return None
    root = member(group, dst, group_dst, 0)
    receives = _list_at_root("gather", gather_list, group, root, tensor)
    return _exchange("gather", group, {root: tensor}, receives, async_op)


def scatter(
    tensor: Tensor,
    scatter_list: list[Tensor] | None = None,
    src: int | None = None,
    group: ProcessGroup | None = None,
    async_op: bool = False,
    group_src: int | None = None,
) -> Work | None:
    """Fills the tensor of rank ``i`` with ``scatter_list[i]``, which only ``src`` passes."""
    require_tensor(tensor, "scatter", "tensor")
    if (group := joined(group, "scatter")) is None:
        return None
    root = member(group, src, group_src, 0)
    sends = _list_at_root("scatter", scatter_list, group, root, tensor)
    return _exchange("scatter", group, sends, {root: tensor}, async_op)


def all_to_all(
    output_tensor_list: list[Tensor],
    input_tensor_list: list[Tensor],
    group: ProcessGroup | None = None,
    async_op: bool = False,
) -> Work | None:
    """Sends input ``i`` to rank ``i``, and fills output ``i`` with what that rank sends here."""
    if (group := joined(group, "all_to_all")) is None:
        return None
    for tensors in (input_tensor_list, output_tensor_list):
        check_list("all_to_all", tensors, group.size(), input_tensor_list[0])
    sends, receives = dict(enumerate(input_tensor_list)), dict(enumerate(output_tensor_list))
    return _exchange("all_to_all", group, sends, receives, async_op)


def all_to_all_single(
    output: Tensor,
    input: Tensor,
    output_split_sizes: Sequence[int] | None = None,
    input_split_sizes: Sequence[int] | None = None,
    group: ProcessGroup | None = None,
    async_op: bool = False,
) -> Work | None:
    """``all_to_all`` between runs of rows: of these lengths, or by default of equal ones."""
    name = "all_to_all_single"
    require_tensor(input, name, "input")
    check_like(name, output, input)
    if (group := joined(group, name)) is None:
        return None
    sends = _runs_of_rows(input, input_split_sizes, group.size())
    receives = _runs_of_rows(output, output_split_sizes, group.size())
    work = _exchange(name, group, sends, receives, async_op=True)
    assert work is not None
    return work._result(async_op, output)


def _runs_of_rows(tensor: Tensor, lengths: Sequence[int] | None, count: int) -> dict[int, Tensor]:
    rows = tensor.size(0)
    lengths = list(lengths or [rows // count] * count)
    if len(lengths) != count or sum(lengths) != rows:
        raise RuntimeError(
            f"all_to_all_single: can't split {rows} rows between {count} ranks as {lengths}"
        )
    return dict(enumerate(tensor.detach().split(lengths)))


def _list_at_root(
    name: str, tensors: list[Tensor] | None, group: ProcessGroup, root: int, like: Tensor
) -> dict[int, Tensor]:
    if bool(tensors) != (group.rank() == root):
        raise ValueError(
            f"{name}: {name}_list must be given on rank {group._ranks[root]}, and only there"
        )
    if tensors:
        check_list(name, tensors, group.size(), like)
    return dict(enumerate(tensors or ()))


def _exchange(
    name: str,
    group: ProcessGroup,
    sends: Mapping[int, Tensor],
    receives: Mapping[int, Tensor],
    async_op: bool,
) -> Work | None:
    """Sends tensors to some ranks of the group, and receives from some."""
    me = group.rank()
    if me in sends and me in receives:
        check_like(name, receives[me], sends[me], sends[me].numel())
    transport = group._transport(next(iter((sends or receives).values()))._device)
    distinct = {id(tensor): tensor for tensor in sends.values()}
    # Copies, since a tensor may be both sent and received into.
    data = {key: Buffer(tensor, transport.device).snapshot() for key, tensor in distinct.items()}
    targets = {peer: Buffer(t, transport.device, written=True) for peer, t in receives.items()}
    poll = transport.exchange(
        {peer: data[id(tensor)] for peer, tensor in sends.items()},
        {peer: target.bytes for peer, target in targets.items()},
    )
    work = group._collective(name, poll)
    for target in targets.values():
        work._then(target.store)
    return work._result(async_op, *receives.values())
