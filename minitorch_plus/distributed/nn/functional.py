"""Collectives that return their results, with a history.

Gradients are those of the sum of all the ranks' losses, so every rank must call ``backward``
through the same collectives. Of the reductions, ``SUM`` and ``AVG`` have derivatives.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ... import _exports, distributed as dist
from ..._ops.exports import zeros_like
from ..._tensor import Tensor
from .._process_group import ProcessGroup
from .._reduce_op import ReduceOp
from ._linear_collective import Collective, linear

__all__ = [
    "all_gather",
    "all_reduce",
    "all_to_all",
    "all_to_all_single",
    "broadcast",
    "gather",
    "reduce",
    "reduce_scatter",
    "scatter",
]


def all_reduce(
    tensor: Tensor, op: ReduceOp = ReduceOp.SUM, group: ProcessGroup | None = None
) -> Tensor:
    """The combination of all the ranks' tensors."""
    back = _through(op, group, partial(_all_reduce, ReduceOp.SUM, group))
    return linear(partial(_all_reduce, op, group), back, tensor)[0]


def broadcast(tensor: Tensor, src: int, group: ProcessGroup | None = None) -> Tensor:
    """The tensor of rank ``src``."""
    back = partial(_reduce, src, ReduceOp.SUM, group)
    return linear(partial(_broadcast, src, group), back, tensor)[0]


def reduce(
    tensor: Tensor, dst: int, op: ReduceOp = ReduceOp.SUM, group: ProcessGroup | None = None
) -> Tensor:
    """On rank ``dst``, the combination of all the ranks' tensors. The others get zeros."""
    back = _through(op, group, partial(_broadcast, dst, group))
    return linear(partial(_reduce, dst, op, group), back, tensor)[0]


def all_gather(tensor: Tensor, group: ProcessGroup | None = None) -> tuple[Tensor, ...]:
    """Every rank's tensor. All have one shape."""
    back = partial(_reduce_scatter, ReduceOp.SUM, group)
    return linear(partial(_all_gather, group), back, tensor)


def reduce_scatter(
    output: Tensor,
    input_list: Sequence[Tensor],
    op: ReduceOp = ReduceOp.SUM,
    group: ProcessGroup | None = None,
) -> Tensor:
    """On rank ``i``, the combination of every rank's ``input_list[i]``, which fills ``output``."""
    back = _through(op, group, partial(_all_gather, group))
    return _filling([output], linear(partial(_reduce_scatter, op, group), back, *input_list))[0]


def gather(tensor: Tensor, dst: int = 0, group: ProcessGroup | None = None) -> tuple[Tensor, ...]:
    """On rank ``dst``, every rank's tensor. The others get as many tensors of zeros."""
    return linear(partial(_gather, dst, group), partial(_scatter, dst, group), tensor)


def scatter(tensors: Sequence[Tensor], src: int = 0, group: ProcessGroup | None = None) -> Tensor:
    """On rank ``i``, the ``tensors[i]`` of rank ``src``. The others' lists only give the shape."""
    return linear(partial(_scatter, src, group), partial(_gather, src, group), *tensors)[0]


def all_to_all(
    output_tensor_list: Sequence[Tensor],
    input_tensor_list: Sequence[Tensor],
    group: ProcessGroup | None = None,
) -> tuple[Tensor, ...]:
    """What each rank has for this one in its inputs. It fills the outputs too."""

    def towards(targets: Sequence[Tensor]) -> Collective:
        shapes = [target.shape for target in targets]

        def run(*sent: Tensor) -> list[Tensor]:
            received = [sent[0].new_empty(shape) for shape in shapes]
            dist.all_to_all(received, list(sent), group)
            return received

        return run

    found = linear(towards(output_tensor_list), towards(input_tensor_list), *input_tensor_list)
    return _filling(output_tensor_list, found)


def all_to_all_single(
    output: Tensor,
    input: Tensor,
    output_split_sizes: Sequence[int] | None = None,
    input_split_sizes: Sequence[int] | None = None,
    group: ProcessGroup | None = None,
) -> Tensor:
    """``all_to_all`` between runs of rows: of these lengths, or by default of equal ones."""

    def run(shape: Sequence[int], sizes: Sequence[Sequence[int] | None], x: Tensor) -> list[Tensor]:
        dist.all_to_all_single(result := x.new_empty(shape), x, sizes[0], sizes[1], group)
        return [result]

    sizes = output_split_sizes, input_split_sizes
    there, back = partial(run, output.shape, sizes), partial(run, input.shape, sizes[::-1])
    return _filling([output], linear(there, back, input))[0]


def _through(op: ReduceOp, group: ProcessGroup | None, of_sum: Collective) -> Collective:
    """The transpose of a reduction, from that of the sum."""

    def transpose(grad: Tensor) -> Sequence[Tensor]:
        if op not in (ReduceOp.SUM, ReduceOp.AVG):
            raise RuntimeError(f"a reduction with {op} has no derivative; SUM and AVG do")
        return of_sum(grad / dist.get_world_size(group) if op is ReduceOp.AVG else grad)

    return transpose


def _filling(outputs: Sequence[Tensor], results: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
    for output, result in zip(outputs, results, strict=True):
        output.data.copy_(result.detach())
    return results


def _all_reduce(op: ReduceOp, group: ProcessGroup | None, x: Tensor) -> list[Tensor]:
    dist.all_reduce(result := x.clone(), op, group)
    return [result]


def _broadcast(src: int, group: ProcessGroup | None, x: Tensor) -> list[Tensor]:
    dist.broadcast(result := x.clone(), src, group)
    return [result]


def _reduce(dst: int, op: ReduceOp, group: ProcessGroup | None, x: Tensor) -> list[Tensor]:
    dist.reduce(result := x.clone(), dst, op, group)
    return [result if dist.get_rank() == dst else result.zero_()]


def _all_gather(group: ProcessGroup | None, x: Tensor) -> list[Tensor]:
    dist.all_gather(parts := _one_for_each_rank(x, group), x, group)
    return parts


def _reduce_scatter(op: ReduceOp, group: ProcessGroup | None, *parts: Tensor) -> list[Tensor]:
    dist.reduce_scatter(result := zeros_like(parts[0]), list(parts), op, group)
    return [result]


def _gather(dst: int, group: ProcessGroup | None, x: Tensor) -> list[Tensor]:
    parts = _one_for_each_rank(x, group)
    dist.gather(x, parts if dist.get_rank() == dst else None, dst, group)
    return parts


def _scatter(src: int, group: ProcessGroup | None, *parts: Tensor) -> list[Tensor]:
    result = zeros_like(parts[0])
    dist.scatter(result, list(parts) if dist.get_rank() == src else None, src, group)
    return [result]


def _one_for_each_rank(x: Tensor, group: ProcessGroup | None) -> list[Tensor]:
    return [zeros_like(x) for _ in range(dist.get_world_size(group))]


_exports.publish(__name__)
