"""NCCL's collectives over a list of tensors, for one thread that drives several GPUs.

The tensors are contiguous, alike in size and dtype, and each on a GPU of its own. ``comms`` holds
one communicator from ``init_rank`` for each, if other processes take part too. ``streams`` holds a
stream, or None for the current one, for each. ``op`` is one of this module's constants.
"""

from __future__ import annotations

import contextlib
import functools
import importlib
from collections.abc import Iterator, Sequence
from typing import Any

from .. import _exports
from .._core.gpu import activate, require_cupy
from .._dispatch import Tensor
from ._devices import current_device
from ._stream import current_stream

__all__ = [
    "MAX",
    "MIN",
    "PROD",
    "SUM",
    "all_reduce",
    "broadcast",
    "init_rank",
    "reduce",
    "unique_id",
]

SUM, PROD, MAX, MIN = range(4)


def unique_id() -> bytes:
    """A name for a new communicator. One rank makes it, and gives it to the others."""
    return bytes(_library().get_unique_id())


def init_rank(num_ranks: int, uid: bytes, rank: int) -> Any:
    """Joins the communicator ``uid`` on the current GPU; it returns once all the ranks have."""
    if not 0 <= rank < num_ranks:
        raise ValueError(f"init_rank: the rank must be from 0 to {num_ranks - 1}, not {rank}")
    nccl = _library()
    activate(current_device())
    return nccl.NcclCommunicator(num_ranks, uid, rank)


def broadcast(
    inputs: Sequence[Tensor],
    root: int = 0,
    streams: Sequence[Any] | None = None,
    comms: Sequence[Any] | None = None,
) -> None:
    """Copies the tensor of rank ``root`` into all the others."""
    members = _members("broadcast", inputs, streams, comms, root)
    with _together():
        for tensor, comm, stream in members:
            data = tensor.data_ptr()
            size = tensor.numel() * tensor.element_size()
            comm.broadcast(data, data, size, _library().NCCL_UINT8, root, stream)


def reduce(
    inputs: Sequence[Tensor],
    output: Tensor | None = None,
    root: int = 0,
    op: int = SUM,
    streams: Sequence[Any] | None = None,
    comms: Sequence[Any] | None = None,
) -> None:
    """Combines the tensors into ``output``, which is by default the input of rank ``root``."""
    members = _members("reduce", inputs, streams, comms, root)
    code = _type_code(inputs[0], op)
    targets = [
        _like(tensor, output) if output is not None and comm.rank_id() == root else tensor
        for tensor, comm, _ in members
    ]
    with _together():
        for (tensor, comm, stream), target in zip(members, targets, strict=True):
            buffers = tensor.data_ptr(), target.data_ptr()
            comm.reduce(*buffers, tensor.numel(), code, op, root, stream)


def all_reduce(
    inputs: Sequence[Tensor],
    outputs: Sequence[Tensor] | None = None,
    op: int = SUM,
    streams: Sequence[Any] | None = None,
    comms: Sequence[Any] | None = None,
) -> None:
    """Combines the tensors into each of ``outputs``, which are by default the inputs."""
    members = _members("all_reduce", inputs, streams, comms, 0)
    code = _type_code(inputs[0], op)
    targets = [_like(*pair) for pair in zip(inputs, outputs or inputs, strict=True)]
    with _together():
        for (tensor, comm, stream), target in zip(members, targets, strict=True):
            buffers = tensor.data_ptr(), target.data_ptr()
            comm.allReduce(*buffers, tensor.numel(), code, op, stream)


def _library() -> Any:
    require_cupy()
    nccl = importlib.import_module("cupy.cuda.nccl")
    if not nccl.available:
        raise RuntimeError("CuPy can't find NCCL: pip install nvidia-nccl-cu13 (or -cu12)")
    return nccl


@functools.cache
def _communicators(gpus: tuple[int, ...]) -> Sequence[Any]:
    return list(_library().NcclCommunicator.initAll(list(gpus)))


@contextlib.contextmanager
def _together() -> Iterator[None]:
    """Without a group, the first GPU's call would wait for ever for the second's."""
    _library().groupStart()
    try:
        yield
    finally:
        _library().groupEnd()


def _members(
    name: str,
    inputs: Sequence[Tensor],
    streams: Sequence[Any] | None,
    comms: Sequence[Any] | None,
    root: int,
) -> list[tuple[Tensor, Any, int]]:
    """Each tensor with its communicator and the address of its stream."""
    if not isinstance(inputs, list | tuple) or not inputs:
        raise TypeError(f"{name}: the inputs must be a list of tensors, with at least one")
    gpus = tuple(tensor.get_device() for tensor in inputs)
    if min(gpus) < 0 or len(set(gpus)) < len(gpus):
        devices = [str(tensor.device) for tensor in inputs]
        raise RuntimeError(f"{name}: each tensor must be on a GPU of its own, not on {devices}")
    if len({(t.dtype, t.numel()) for t in inputs}) > 1 or not all(map(_is_plain, inputs)):
        found = [(t.dtype, list(t.shape), t.stride()) for t in inputs]
        raise RuntimeError(
            f"{name}: the tensors must be contiguous, resolved and alike, not {found}"
        )
    comms = _communicators(gpus) if comms is None else comms
    comms = comms if isinstance(comms, list | tuple) else [comms]
    if not 0 <= root < comms[0].size():
        raise RuntimeError(f"{name}: invalid root {root} for {comms[0].size()} ranks")
    return [
        (tensor, comm, (stream or current_stream(tensor.device)).__cuda_stream__()[1])
        for tensor, comm, stream in zip(inputs, comms, streams or [None] * len(gpus), strict=True)
    ]


def _is_plain(tensor: Tensor) -> bool:
    """NCCL sees only memory, which in a conjugate or negative view is not the values."""
    return tensor.is_contiguous() and not tensor._spec.flip


def _like(source: Tensor, target: Tensor) -> Tensor:
    wanted, found = ((t.device, t.dtype, t.numel()) for t in (source, target))
    if found != wanted or not _is_plain(target):
        raise RuntimeError(f"an output must be contiguous, resolved and like {wanted}: {found}")
    return target


def _type_code(tensor: Tensor, op: int) -> int:
    code = getattr(_library(), f"NCCL_{tensor.dtype._numpy.name.upper()}", None)
    if code is None or op not in (SUM, PROD, MAX, MIN):
        raise RuntimeError(f"NCCL can't reduce {tensor.dtype} with op {op}")
    return int(code)


_exports.publish(__name__)
