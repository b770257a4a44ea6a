"""The two special groups."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from ._process_group import ProcessGroup


class GroupMember:
    """Names the special values of a ``group`` argument.

    Attributes:
        WORLD: The group of all ranks, or None before ``init_process_group``.
        NON_GROUP_MEMBER: What ``new_group`` gives to the ranks that it leaves out.
    """

    WORLD: ClassVar[ProcessGroup | None] = None
    NON_GROUP_MEMBER: ClassVar[Any] = -100
