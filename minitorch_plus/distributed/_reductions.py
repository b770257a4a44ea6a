"""The collectives that combine the ranks' tensors, element by element."""

from __future__ import annotations

from collections.abc import Sequence

from .._core import Array, dtypes, namespace
from .._core.dtype import QUANTIZED, dtype
from .._dispatch import Tensor, is_sparse, require_tensor
from .._ops.exports import cat
from ..futures import Future
from ._buffer import Buffer, check_like, check_list
from ._groups import joined, member
from ._objects import all_gather_object
from ._process_group import ProcessGroup
from ._reduce_op import ReduceOp
from ._work import Work

_BITWISE = (ReduceOp.BAND, ReduceOp.BOR, ReduceOp.BXOR)


def all_reduce(
    tensor: Tensor,
    op: ReduceOp = ReduceOp.SUM,
    group: ProcessGroup | None = None,
    async_op: bool = False,
) -> Work | None:
    """Replaces every rank's tensor with the combination of them all.

    Floats narrower than 32 bits are combined in float32, and rounded once.
    """
    require_tensor(tensor, "all_reduce", "tensor")
    if (group := joined(group, "all_reduce")) is None:
        return None
    if is_sparse(tensor):
        _sum_sparse(tensor, op, group)
        return group._collective("all_reduce", group._mpi.barrier())._result(async_op, tensor)
    transport = group._transport(tensor._device)
    buffer = Buffer(tensor, transport.device, _wire_dtype(tensor.dtype, op), written=True)
    work = group._collective("all_reduce", transport.all_reduce(_numbers(buffer), _wire_op(op)))
    return _storing(work, buffer, op, group)._result(async_op, tensor)


def all_reduce_coalesced(
    tensors: Sequence[Tensor],
    op: ReduceOp = ReduceOp.SUM,
    group: ProcessGroup | None = None,
    async_op: bool = False,
) -> Future[list[Tensor]] | None:
    """``all_reduce`` of tensors of one dtype, in one message. ``async_op`` gives a future."""
    tensors = [tensors] if isinstance(tensors, Tensor) else tensors
    check_list("all_reduce_coalesced", tensors, len(tensors), tensors[0])
    whole = cat([tensor.detach().reshape(-1) for tensor in tensors])
    if (work := all_reduce(whole, op, group, async_op=True)) is None:
        return None

    def store() -> None:
        for tensor, part in zip(tensors, whole.split([t.numel() for t in tensors]), strict=True):
            tensor.data.copy_(part.view(tensor.shape))

    work._then(store)._result(async_op, *tensors)
    return work.get_future() if async_op else None


def reduce(
    tensor: Tensor,
    dst: int | None = None,
    op: ReduceOp = ReduceOp.SUM,
    group: ProcessGroup | None = None,
    async_op: bool = False,
    group_dst: int | None = None,
) -> Work | None:
    """Replaces the tensor of rank ``dst`` with the combination of them all."""
    require_tensor(tensor, "reduce", "tensor")
    if (group := joined(group, "reduce")) is None:
        return None
    root, transport = member(group, dst, group_dst), group._transport(tensor._device)
    receives = root == group.rank()
    buffer = Buffer(tensor, transport.device, _wire_dtype(tensor.dtype, op), written=receives)
    work = group._collective("reduce", transport.reduce(_numbers(buffer), _wire_op(op), root))
    return (_storing(work, buffer, op, group) if receives else work)._result(async_op, tensor)


def reduce_scatter(
    output: Tensor,
    input_list: list[Tensor],
    op: ReduceOp = ReduceOp.SUM,
    group: ProcessGroup | None = None,
    async_op: bool = False,
) -> Work | None:
    """Gives rank ``i`` the combination of every rank's ``input_list[i]``. Sizes may differ."""
    require_tensor(output, "reduce_scatter", "output")
    if (group := joined(group, "reduce_scatter")) is None:
        return None
    check_list("reduce_scatter", input_list, group.size(), output)
    check_like("reduce_scatter", output, output, input_list[group.rank()].numel())
    whole = cat([part.detach().reshape(-1) for part in input_list])
    sizes = [part.numel() for part in input_list]
    if len(set(sizes)) == 1:
        return reduce_scatter_single(output, whole, op, group, async_op)
    work, mine = all_reduce(whole, op, group, async_op=True), whole.split(sizes)[group.rank()]
    assert work is not None
    return work._then(lambda: output.data.copy_(mine.view(output.shape)))._result(async_op, output)


def reduce_scatter_single(
    output: Tensor,
    input: Tensor,
    op: ReduceOp = ReduceOp.SUM,
    group: ProcessGroup | None = None,
    async_op: bool = False,
) -> Work | None:
    """Combines the inputs, and gives rank ``i`` the ``i``-th of the result's equal parts."""
    name = "reduce_scatter"
    require_tensor(output, name, "output")
    if (group := joined(group, name)) is None:
        return None
    check_like(name, input, output, group.size() * output.numel())
    transport, kind = group._transport(output._device), _wire_dtype(output.dtype, op)
    out = Buffer(output, transport.device, kind, written=True)
    data = _numbers(Buffer(input.detach().clone(), transport.device, kind))  # it may hold output
    work = group._collective(name, transport.reduce_scatter(_numbers(out), data, _wire_op(op)))
    return _storing(work, out, op, group)._result(async_op, output)


reduce_scatter_tensor = reduce_scatter_single


def _wire_dtype(kind: dtype, op: ReduceOp) -> dtype:
    """A dtype that holds this one's values, and that both MPI and NCCL can combine."""
    if not isinstance(op, ReduceOp):
        raise TypeError(f"expected a ReduceOp, not {op!r}")
    if (
        kind._category == QUANTIZED
        or (kind.is_complex and op not in (ReduceOp.SUM, ReduceOp.AVG))
        or (kind.is_floating_point and op in _BITWISE)
        or (kind is dtypes.bool_ and op is ReduceOp.AVG)
    ):
        raise ValueError(f"Cannot use {op} with {kind}")
    if kind.is_complex:
        return kind if kind.itemsize >= 8 else dtypes.complex64
    if kind.itemsize >= 4:
        return kind
    return dtypes.float32 if kind.is_floating_point else dtypes.int32


def _wire_op(op: ReduceOp) -> ReduceOp:
    return ReduceOp.SUM if op is ReduceOp.AVG else op


def _numbers(buffer: Buffer) -> Array:
    """The elements, with a complex number as two real ones."""
    array = buffer.array
    return array.view(f"f{array.itemsize // 2}") if array.dtype.kind == "c" else array


def _storing(work: Work, buffer: Buffer, op: ReduceOp, group: ProcessGroup) -> Work:
    if op is ReduceOp.AVG:
        work._then(lambda: _divide(_numbers(buffer), group.size()))
    return work._then(buffer.store)


def _divide(total: Array, count: int) -> None:
    namespace(total)  # which makes its GPU the current one
    if total.dtype.kind == "f":
        total /= count
    else:
        total[...] = total // count + ((total < 0) & (total % count != 0))


def _sum_sparse(tensor: Tensor, op: ReduceOp, group: ProcessGroup) -> None:
    if op is not ReduceOp.SUM:
        raise ValueError(f"sparse tensors can only be summed, not combined with {op}")
    parts = [tensor] * group.size()
    all_gather_object(parts, tensor.detach().cpu(), group)
    tensor.detach().copy_(sum(parts[1:], parts[0]).coalesce().to(tensor.device))
