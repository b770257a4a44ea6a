"""Collectives on Python objects, which travel as pickles: the ranks must trust each other.

A ``device`` or ``use_batch`` argument is a hint with no effect, since MPI carries all pickles.
"""

from __future__ import annotations

import pickle
from collections.abc import Mapping
from typing import Any

import numpy as np

from .._core.device import DeviceLike
from .._dispatch.memory import adopt
from ._groups import get_group_rank, joined, member
from ._point_to_point import recv, send
from ._process_group import ProcessGroup


def all_gather_object(object_list: list[Any], obj: Any, group: ProcessGroup | None = None) -> None:
    """Sets ``object_list[i]`` on every rank to the object of rank ``i``."""
    if (group := joined(group, "all_gather_object")) is None:
        return
    _check_length("all_gather_object", object_list, group.size())
    everyone = range(group.size())
    sends = dict.fromkeys(everyone, pickle.dumps(obj))
    object_list[:] = _exchange("all_gather_object", group, sends, everyone)


def gather_object(
    obj: Any,
    object_gather_list: list[Any] | None = None,
    dst: int | None = None,
    group: ProcessGroup | None = None,
    group_dst: int | None = None,
) -> None:
    """Sets ``object_gather_list[i]`` on rank ``dst`` to the object of rank ``i``."""
    if (group := joined(group, "gather_object")) is None:
        return
    root = member(group, dst, group_dst, 0)
    sources = range(group.size() if group.rank() == root else 0)
    _check_length("gather_object", object_gather_list, len(sources))
    objects = _exchange("gather_object", group, {root: pickle.dumps(obj)}, sources)
    if object_gather_list:
        object_gather_list[:] = objects


def broadcast_object_list(
    object_list: list[Any],
    src: int | None = None,
    group: ProcessGroup | None = None,
    device: DeviceLike | None = None,
    group_src: int | None = None,
) -> None:
    """Replaces the items of every other rank's list with those of rank ``src``."""
    name = "broadcast_object_list"
    if (group := joined(group, name)) is None:
        return
    root = member(group, src, group_src, 0)
    data = _array(pickle.dumps(list(object_list)) if group.rank() == root else b"")
    size = np.array([data.size], np.int64)
    group._collective(name, group._mpi.broadcast(size, root)).wait()
    if group.rank() != root:
        data = np.empty(size[0], np.uint8)
    group._collective(name, group._mpi.broadcast(data, root)).wait()
    if group.rank() != root:
        _fill(name, object_list, pickle.loads(data.data))


def scatter_object_list(
    scatter_object_output_list: list[Any],
    scatter_object_input_list: list[Any] | None = None,
    src: int | None = None,
    group: ProcessGroup | None = None,
    group_src: int | None = None,
) -> None:
    """Sets the first item of rank ``i``'s output list to item ``i`` of the list of ``src``."""
    name = "scatter_object_list"
    if (group := joined(group, name)) is None:
        return
    if not scatter_object_output_list:
        raise ValueError(f"{name}: scatter_object_output_list must have room for one object")
    root, sends = member(group, src, group_src, 0), {}
    if group.rank() == root:
        _check_length(name, scatter_object_input_list, group.size())
        sends = dict(enumerate(map(pickle.dumps, scatter_object_input_list or ())))
    scatter_object_output_list[0] = _exchange(name, group, sends, range(root, root + 1))[0]


def send_object_list(
    object_list: list[Any],
    dst: int | None = None,
    group: ProcessGroup | None = None,
    device: DeviceLike | None = None,
    group_dst: int | None = None,
    use_batch: bool = False,
) -> None:
    """Sends the items of a list to rank ``dst``."""
    data = _array(pickle.dumps(list(object_list)))
    for part in (np.array([data.size], np.int64), data):
        send(adopt(part), dst, group, group_dst=group_dst)


def recv_object_list(
    object_list: list[Any],
    src: int | None = None,
    group: ProcessGroup | None = None,
    device: DeviceLike | None = None,
    group_src: int | None = None,
    use_batch: bool = False,
) -> int:
    """Replaces the items of a list with those that ``src``, or any rank, sent. Returns the rank."""
    if (group := joined(group, "recv_object_list")) is None:
        return -1
    size = np.zeros(1, np.int64)
    sender = recv(adopt(size), src, group, group_src=group_src)
    data = np.empty(size[0], np.uint8)
    recv(adopt(data), group=group, group_src=get_group_rank(group, sender))
    _fill("recv_object_list", object_list, pickle.loads(data.data))
    return sender


def _exchange(
    name: str, group: ProcessGroup, sends: Mapping[int, bytes], sources: range
) -> list[Any]:
    """Sends pickles to some ranks, and returns the objects of others. The sizes go first."""
    sizes = {peer: np.zeros(1, np.int64) for peer in sources}
    announced = {peer: np.array([len(data)], np.int64) for peer, data in sends.items()}
    group._collective(name, group._mpi.exchange(announced, sizes)).wait()
    arrays = {peer: np.frombuffer(data, np.uint8) for peer, data in sends.items()}
    pickles = {peer: np.empty(size[0], np.uint8) for peer, size in sizes.items()}
    group._collective(name, group._mpi.exchange(arrays, pickles)).wait()
    return [pickle.loads(data.data) for data in pickles.values()]


def _array(data: bytes) -> Any:
    return np.frombuffer(bytearray(data), np.uint8)


def _fill(name: str, objects: list[Any], received: list[Any]) -> None:
    _check_length(name, objects, len(received))
    objects[:] = received


def _check_length(name: str, objects: list[Any] | None, length: int) -> None:
    if len(objects or ()) != length:
        raise ValueError(
            f"{name}: expected a list of {length} items on this rank, but got {len(objects or ())}"
        )
