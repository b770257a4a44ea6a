"""Divides the ranks into several groups at once."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta

from ..cuda import device_count
from ._groups import get_process_group_ranks, new_group
from ._process_group import ProcessGroup


def new_subgroups_by_enumeration(
    ranks_per_subgroup_list: Sequence[Sequence[int]],
    timeout: timedelta | None = None,
    backend: str | None = None,
    pg_options: object = None,
    group_desc: str | None = None,
) -> tuple[ProcessGroup | None, list[ProcessGroup]]:
    """Calls ``new_group`` for each list of ranks. Returns this rank's group, if any, and all."""
    listed = [rank for ranks in ranks_per_subgroup_list for rank in ranks]
    if not listed or len(set(listed)) < len(listed):
        raise ValueError(f"expected lists that share no rank, but got {ranks_per_subgroup_list}")
    groups = [
        new_group(ranks, timeout, backend, pg_options, group_desc=group_desc)
        for ranks in ranks_per_subgroup_list
    ]
    return next((group for group in groups if isinstance(group, ProcessGroup)), None), groups


def new_subgroups(
    group_size: int | None = None,
    group: ProcessGroup | None = None,
    timeout: timedelta | None = None,
    backend: str | None = None,
    pg_options: object = None,
    group_desc: str | None = None,
) -> tuple[ProcessGroup | None, list[ProcessGroup]]:
    """Cuts a group into runs of ``group_size`` ranks, by default this machine's number of GPUs.

    Returns:
        This rank's new group, and all of them.
    """
    ranks = get_process_group_ranks(group)
    size = device_count() if group_size is None else group_size
    if size <= 0 or len(ranks) % size:
        raise ValueError(f"group_size must divide the {len(ranks)} ranks, but it is {size}")
    runs = [ranks[start : start + size] for start in range(0, len(ranks), size)]
    return new_subgroups_by_enumeration(runs, timeout, backend, pg_options, group_desc)
