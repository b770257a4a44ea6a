"""The plan for a primitive that changes its operands."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import HIDDEN, SPARSE, Spec, state
from ..._kernels.pending import pending, would_wait
from ..graph.op_node import OpNode
from ..graph.writes import check_apart, check_distinct, check_history_can_change, rewrite_history
from ..inference import check_writable
from ..write import Write
from .posting_plan import PostingPlan
from .staging import choose_kernel


class WritePlan(PostingPlan):
    """Checks that the write is safe, runs the kernel, and updates versions and history."""

    op: Write
    overwrites = True

    def __init__(self, op: Any, signature: Sequence[Any], results: Any) -> None:
        super().__init__(op, signature, results)
        count = len(signature)
        self.writes = [i for i in op.writes if i < count and type(signature[i]) is Spec]
        uniform, first = op.is_uniform(), self.writes[0] % count
        tensors = [i for i, x in enumerate(signature) if type(x) is Spec]
        self.sources = [i for i in tensors if i != first and not uniform]
        for index in () if uniform else self.writes:
            check_distinct(signature[index])
        target = signature[self.writes[0]]
        self.sparse, self.context = target.form == SPARSE, target.device._context
        self.hidden = [index for index in self.writes if signature[index].form == HIDDEN]
        self.kernel = choose_kernel(op, signature, target.device, self.writes)
        self.choose_to_post(target.device, self.writes[0])
        self.guarded = op.guarded
        self.versioned = self.writes if op.versioned else ()
        self.read_only_possible = target.device.type == "cpu" and not self.sparse

    def run(self, operands: Sequence[Any], arrays: list[Any], edges: Any) -> Any:
        """With no ``arrays`` it does all but the write itself, which the caller has put off."""
        target = operands[self.writes[0]]
        if self.guarded:
            self._check(target, operands, edges is not None)
        node = None
        if edges is not None and target._dtype._differentiable:
            # A target that comes last only takes the result: its old value plays no part.
            node = OpNode(self, operands, edges[:-1] if self.writes[0] < 0 else edges, None)
        if not arrays:
            pass
        elif self.hidden:
            self._run_locked(operands, arrays, self.hidden)
        elif self.sparse:
            target._shared_storage().move_to(self.write(*arrays))
        else:
            self.write(*arrays)
        for index in self.versioned:
            operands[index]._counter[0] += 1
        if node is not None:
            node.save_results([target])
            rewrite_history(target, (node, 0, target._spec))
        return target

    def write(self, *arrays: Any) -> Any:
        """Runs the kernel alone."""
        if pending and not self.posts and would_wait(*arrays):
            return self.context().run(self.when_pending(), *arrays)
        return self.context().run(self.kernel, *arrays)

    def _check(self, target: Any, operands: Sequence[Any], recording: bool) -> None:
        if target._counter[0] < 0 and self.versioned:
            check_writable(target)
        if (recording or target._edge or target._view) and state.grad_enabled:
            check_history_can_change(target, recording)
        for index in self.writes if self.read_only_possible else ():
            if not operands[index]._data.flags.writeable:
                shape = list(operands[index].shape)
                raise RuntimeError(f"the memory of this tensor (shape {shape}) is read-only")
        if (storage := target._storage) is not None:
            for index in self.sources:
                if operands[index]._storage is storage:
                    check_apart(target, (operands[index],))

    def _run_locked(self, operands: Sequence[Any], arrays: list[Any], hidden: list[int]) -> None:
        if not hidden:
            self.write(*arrays)
            return
        written = operands[hidden[0]]
        with written._storage.lock:  # a reader in another thread may have moved it meanwhile
            pairs = zip(operands, arrays, strict=True)
            arrays = [written._data if x is written else array for x, array in pairs]
            self._run_locked(operands, arrays, hidden[1:])
