"""Runs graphs."""

from __future__ import annotations

import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from .. import as_tensor, is_grad_enabled, profiler, zeros_like
from .._kernels.buffer_pool import pool
from .._tensor import Tensor
from ..autograd import grad
from ._checking import blaming, check_declaration, result_shape
from ._einsum_graph import EinsumGraph, as_operand
from ._elem_op import ElemOp
from ._evaluation import evaluate
from ._graph_error import GraphError
from ._node import Node
from ._reduce_op import ReduceOp

Run = tuple[dict[str, Tensor], list[Tensor]]  # the differentiable inputs, and the outputs


class Executor:
    """Runs graphs forward and backward, and single ops eagerly. Give each thread its own.

    Args:
        profile: Record each node in ``profiler``.
        memory_pool: If False, its work neither takes memory from the pool nor leaves any there.

    Attributes:
        profiler: A ``profiler.profile`` with all that has been recorded, until its ``reset()``.

    Example:
        >>> g = torch.graph.EinsumGraph()
        >>> _ = g.output(g.einsum("i,i->", g.input("x"), g.input("x")))
        >>> executor = torch.graph.Executor()
        >>> executor.forward(g, {"x": torch.tensor([1.0, 2.0])}), executor.backward(g)
        (tensor(5.), {'x': tensor([2., 4.])})
    """

    def __init__(self, profile: bool = False, memory_pool: bool = True) -> None:
        self.profiler = profiler.profile(record_shapes=True, acc_events=True)
        self.memory_pool = memory_pool
        self._profiling = profile
        self._runs: weakref.WeakKeyDictionary[EinsumGraph, Run] = weakref.WeakKeyDictionary()

    def enable_profiling(self) -> None:
        """Records from now on."""
        self._profiling = True

    def disable_profiling(self) -> None:
        """Records no more. What has been recorded stays."""
        self._profiling = False

    def forward(self, graph: EinsumGraph, inputs: Mapping[str, Any]) -> Any:
        """The graph's output, or a tuple if it has several.

        What ``backward`` needs is kept until the graph's next run, except under ``no_grad``. If an
        input requires a gradient, the result is part of the caller's own autograd graph too.

        Args:
            graph: It is checked against the inputs' shapes before anything is computed.
            inputs: Tensors or arrays by name. There may be more than this graph reads.
        """
        self._runs.pop(graph, None)
        program, tensors = graph._program(), {}
        for name, value in inputs.items():
            if name in graph._inputs:
                with blaming(graph._inputs[name]):
                    tensors[name] = as_tensor(value)
        program.check({**dict.fromkeys(inputs, ()), **{k: x.shape for k, x in tensors.items()}})
        attached = any(x.requires_grad for x in tensors.values())
        leaves = {
            # Each name gets a tensor of its own, even if one tensor was given under two.
            name: x.view_as(x) if x.requires_grad else x.detach().requires_grad_()
            for name, x in tensors.items()
            if is_grad_enabled() and (x.is_floating_point() or x.is_complex())
        }
        with self._working():
            outputs = program.run(tensors | leaves)
        if is_grad_enabled():
            self._runs[graph] = leaves, outputs
        results = outputs if attached else [output.detach() for output in outputs]
        return results[0] if len(results) == 1 else tuple(results)

    def backward(self, graph: EinsumGraph, loss_grad: Any = None) -> dict[str, Tensor]:
        """The gradients of the graph's latest run, by input name. No ``.grad`` is changed.

        An input that the outputs don't depend on gets zeros, and one of integers gets no entry.

        Args:
            graph: One that ``forward`` has run.
            loss_grad: The gradient of the output, or a sequence with one for each. A single
                number stands for every element. None is 1, for an output of one element.
        """
        if graph not in self._runs:
            raise GraphError("backward() needs a forward() of this graph first, outside no_grad")
        leaves, outputs = self._runs[graph]
        given = [loss_grad] * len(outputs) if len(outputs) == 1 or loss_grad is None else loss_grad
        if not isinstance(given, tuple | list) or len(given) != len(outputs):
            raise GraphError(f"loss_grad must be a sequence of {len(outputs)}, one for each output")
        seeds = [_seed(*each) for each in zip(graph.outputs, outputs, given, strict=False)]
        seeds = [seed for seed, y in zip(seeds, outputs, strict=True) if y.requires_grad]
        found: Sequence[Tensor | None] = [None] * len(leaves)
        if seeds and leaves:
            roots = [output for output in outputs if output.requires_grad]
            with self._working():
                found = grad(roots, [*leaves.values()], seeds, retain_graph=True, allow_unused=True)
        return {  # copies, since the engine may give several inputs one tensor, or the seed itself
            name: zeros_like(leaf) if gradient is None else gradient.clone()
            for (name, leaf), gradient in zip(leaves.items(), found, strict=True)
        }

    def einsum(self, spec: str, *operands: Any) -> Tensor:
        """``EinsumGraph.einsum``, at once, on tensors."""
        listed = len(operands) == 1 and isinstance(operands[0], tuple | list)
        if listed and all(isinstance(x, Tensor) for x in operands[0]):
            operands = tuple(operands[0])
        return self._eager("einsum", spec, operands)

    def elem(self, op: ElemOp | str, *operands: Any) -> Tensor:
        """``EinsumGraph.elem``, at once, on tensors."""
        return self._eager("elem", op, operands)

    def reduce(
        self, op: ReduceOp | str, operand: Any, axes: int | Sequence[int] | None = None
    ) -> Tensor:
        """``EinsumGraph.reduce``, at once, on a tensor."""
        return self._eager("reduce", op, (operand,), axes)

    def _eager(self, kind: str, op: Any, operands: Sequence[Any], axes: Any = None) -> Tensor:
        node = Node(kind, op, (), 0, "eager", axes)
        with blaming(node):
            check_declaration(node, len(operands))
            values = [as_operand(operand) for operand in operands]
            result_shape(node, [getattr(value, "shape", ()) for value in values])
            with self._working():
                return evaluate(node, values)

    @contextmanager
    def _working(self) -> Iterator[None]:
        with ExitStack() as stack:
            if not self.memory_pool:
                stack.enter_context(pool.bypassed())
            if self._profiling:
                stack.enter_context(self.profiler)
            yield


def _seed(node: Node, output: Tensor, given: Any) -> Tensor:
    with blaming(node):
        if given is None and output.numel() != 1:
            raise ValueError(f"an output of shape {list(output.shape)} needs a loss_grad")
        seed = as_tensor(1 if given is None else given, dtype=output.dtype, device=output.device)
        if seed.numel() == 1:
            return seed.reshape(()).expand(output.shape)
        if seed.shape != output.shape:
            raise ValueError(
                f"loss_grad has shape {list(seed.shape)}, but the output has {list(output.shape)}"
            )
        return seed
