"""For Lightning and accelerate, which import these from where PyTorch defines them."""

from typing import Any

from .... import distributed
from ....distributed import *  # noqa: F403
from ....distributed._groups import resolve


def _get_default_group() -> distributed.ProcessGroup:
    return resolve(None)


def __getattr__(name: str) -> Any:
    if name != "_pg_map":
        raise AttributeError(name, name=name)
    groups = resolve(None)._job.groups if distributed.is_initialized() else ()
    return {group: (group.name(), None) for group in groups}
