"""Making, finding and ending process groups."""

from __future__ import annotations

import importlib
import importlib.util
import os
import warnings
from collections.abc import Sequence
from datetime import timedelta

from .._core.device import DeviceLike, device as Device
from ._backend import Backend
from ._group_member import GroupMember
from ._process_group import ProcessGroup
from ._transport.pending import Pending
from ._transport.start import join_job
from ._work import Work
from .constants import default_pg_timeout


def is_available() -> bool:
    """Whether this namespace exists, which it always does. See ``is_mpi_available``.

    Example:
        >>> torch.distributed.is_available()
        True
    """
    return True


def is_mpi_available() -> bool:
    """Whether mpi4py, which every backend needs, is installed."""
    return importlib.util.find_spec("mpi4py") is not None


def is_gloo_available() -> bool:
    """Whether the ``"gloo"`` backend, which MPI serves, can be used."""
    return is_mpi_available()


def is_nccl_available() -> bool:
    """Whether mpi4py and CuPy are installed, and CuPy has NCCL."""
    try:
        return is_mpi_available() and bool(importlib.import_module("cupy.cuda.nccl").available)
    except (ImportError, AttributeError):
        return False


def is_backend_available(backend: str) -> bool:
    """Whether ``init_process_group`` can use the backend of this name."""
    try:
        _backend(backend)
    except (ValueError, RuntimeError):
        return False
    return is_mpi_available()


def get_default_backend_for_device(device: DeviceLike) -> str:
    """``"nccl"`` for a GPU, and ``"gloo"`` for the CPU."""
    backends = Backend.default_device_backend_map
    if (kind := Device(device).type) not in backends:
        raise ValueError(f"Default backend not registered for device: {device}")
    return backends[kind]


def is_initialized() -> bool:
    """Whether the default process group exists.

    Example:
        >>> torch.distributed.is_initialized()
        False
    """
    return GroupMember.WORLD is not None


def is_torchelastic_launched() -> bool:
    """Whether ``torchrun``, or ``run --nproc`` in its place, started this process."""
    return "TORCHELASTIC_RUN_ID" in os.environ


def init_process_group(
    backend: str | None = None,
    init_method: str | None = None,
    timeout: timedelta | None = None,
    world_size: int = -1,
    rank: int = -1,
    store: object = None,
    group_name: str = "",
    pg_options: object = None,
    device_id: DeviceLike | None = None,
) -> None:
    """Joins the job that ``run --nproc``, ``mpiexec`` or ``srun`` started. Every rank calls it.

    Args:
        backend: With ``"mpi"`` or ``"gloo"``, MPI carries everything. With ``"nccl"``, NCCL carries
            the tensors that are on a GPU. The default is NCCL where it is available.
        init_method: A hint with no effect, like ``store``, ``group_name``, ``pg_options`` and
            ``device_id``: the ranks find each other through their launcher.
        timeout: How long any one communication may wait; 30 minutes by default.
        world_size: If given, it must be the number of ranks that were launched.
        rank: If given, it must be the one that the launcher gave this process.
    """
    if is_initialized():
        raise ValueError("trying to initialize the default process group twice!")
    engine = _backend(backend or ("cpu:gloo,cuda:nccl" if is_nccl_available() else "gloo"))
    seconds = _seconds(default_pg_timeout if timeout is None else timeout)
    job = join_job(seconds)
    world_size = int(os.environ.get("WORLD_SIZE", job.size)) if world_size == -1 else world_size
    if world_size != job.size or rank not in (-1, job.rank):
        raise ValueError(
            f"init_process_group expected {'' if rank == -1 else f'rank {rank} of '}{world_size} "
            f"ranks, but MPI made this process rank {job.rank} of {job.size}. Start the program "
            f"with `python -m minitorch_plus run --nproc {world_size}`, or with the mpiexec or "
            "srun that belongs to mpi4py's MPI library"
        )
    comm, request = job.mpi.COMM_WORLD.Idup()
    Work(job, Pending("init_process_group", request.Test, range(job.size)), seconds).wait()
    GroupMember.WORLD = ProcessGroup(job, comm, range(job.size), engine, seconds)


def destroy_process_group(group: ProcessGroup | None = None) -> None:
    """Ends a group, or by default all of them. ``init_process_group`` may be called again."""
    if group == GroupMember.NON_GROUP_MEMBER:
        return
    group = resolve(group)
    for ended in list(group._job.groups) if group is GroupMember.WORLD else [group]:
        ended._destroy()
    if group is GroupMember.WORLD:
        GroupMember.WORLD = None


def new_group(
    ranks: Sequence[int] | None = None,
    timeout: timedelta | None = None,
    backend: str | None = None,
    pg_options: object = None,
    use_local_synchronization: bool = False,
    group_desc: str | None = None,
    device_id: DeviceLike | None = None,
    sort_ranks: bool = True,
) -> ProcessGroup:
    """A group of some ranks, by default all. The others get ``GroupMember.NON_GROUP_MEMBER``.

    Its members must make their groups in the same order. They are numbered in ascending order, or
    as listed if ``sort_ranks`` is False. ``timeout`` and ``backend`` default to those of the
    default group, and the other arguments are hints with no effect.
    """
    world = resolve(None)
    members = list(world._ranks if ranks is None else map(int, ranks))
    if len(set(members)) < len(members) or not set(members) <= set(world._ranks):
        raise ValueError(
            f"new_group: the ranks must be distinct and from 0 to {world.size() - 1}, not {members}"
        )
    engine = world._backend if backend is None else _backend(backend)
    seconds = world._timeout if timeout is None else _seconds(timeout)
    if world.rank() not in members:
        outsider: ProcessGroup = GroupMember.NON_GROUP_MEMBER
        return outsider
    return world._subgroup(sorted(members) if sort_ranks else members, engine, seconds)


def get_rank(group: ProcessGroup | None = None) -> int:
    """This process's number in the group, or -1 if it is not a member."""
    return -1 if group == GroupMember.NON_GROUP_MEMBER else resolve(group).rank()


def get_node_local_rank(fallback_rank: int | None = None) -> int:
    """This process's number among the ranks of its machine, or the fallback outside a job."""
    rank = os.environ.get("LOCAL_RANK", fallback_rank)
    if rank is None:
        raise RuntimeError("LOCAL_RANK is not in the environment, and there is no fallback_rank")
    return int(rank)


def get_world_size(group: ProcessGroup | None = None) -> int:
    """The number of ranks in the group, or -1 if this process is not a member."""
    return -1 if group == GroupMember.NON_GROUP_MEMBER else resolve(group).size()


def get_backend(group: ProcessGroup | None = None) -> Backend:
    """The backend that the group was made with."""
    return resolve(group)._backend


def get_process_group_ranks(group: ProcessGroup | None) -> list[int]:
    """The members' ranks in the job, in the group's order."""
    return list(resolve(group)._ranks)


def get_group_rank(group: ProcessGroup, global_rank: int) -> int:
    """The number within the group of one of the job's ranks."""
    ranks = resolve(group)._ranks
    if global_rank not in ranks:
        raise ValueError(f"Global rank {global_rank} is not part of the group {list(ranks)}")
    return ranks.index(global_rank)


def get_global_rank(group: ProcessGroup, group_rank: int) -> int:
    """The rank in the job of one of the group's members."""
    ranks = resolve(group)._ranks
    if not 0 <= group_rank < len(ranks):
        raise ValueError(f"Group rank {group_rank} is not part of a group of {len(ranks)}")
    return ranks[group_rank]


def resolve(group: ProcessGroup | None) -> ProcessGroup:
    """The live group that a ``group`` argument stands for."""
    group = GroupMember.WORLD if group is None else group
    if group is None:
        raise ValueError(
            "Default process group has not been initialized: call init_process_group first"
        )
    if not isinstance(group, ProcessGroup) or group._destroyed:
        raise ValueError(f"Invalid process group: {group!r} is destroyed, or lacks this rank")
    return group


def joined(group: ProcessGroup | None, name: str) -> ProcessGroup | None:
    """Like ``resolve``; but a rank outside the group gets a warning and None."""
    if group == GroupMember.NON_GROUP_MEMBER:
        warnings.warn(f"{name} does nothing on rank {get_rank()}: not in the group", stacklevel=3)
        return None
    return resolve(group)


def member(
    group: ProcessGroup, global_rank: int | None, group_rank: int | None, default: int | None = None
) -> int:
    """The number within the group of a rank that is named in one of the two ways."""
    if group_rank is not None:
        if global_rank is not None:
            raise ValueError("Can't specify both group_rank and global_rank")
        global_rank = get_global_rank(group, group_rank)
    global_rank = default if global_rank is None else global_rank
    if global_rank is None:
        raise ValueError("Must specify global_rank or group_rank")
    return get_group_rank(group, global_rank)


def _backend(name: str) -> Backend:
    backend = Backend(name)
    if Backend.NCCL in backend and not is_nccl_available():
        raise RuntimeError(f"the backend {name!r} needs CuPy with NCCL; use 'gloo' on the CPU")
    return backend


def _seconds(timeout: timedelta) -> float:
    if not isinstance(timeout, timedelta):
        raise TypeError(f"Expected timeout to be a datetime.timedelta, but got {timeout!r}")
    if timeout <= timedelta(0):
        raise ValueError(f"the timeout must be positive, not {timeout}")
    return timeout.total_seconds()
