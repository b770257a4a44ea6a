"""For Lightning, which gives every rank the first one's model before it evaluates."""

from collections.abc import Container
from itertools import chain

from ....distributed import ProcessGroup, broadcast
from ....nn import Module


def _sync_module_states(
    module: Module,
    process_group: ProcessGroup,
    broadcast_bucket_size: int,
    src: int,
    params_and_buffers_to_ignore: Container[str],
    broadcast_buffers: bool = True,
) -> None:
    buffers = module.named_buffers() if broadcast_buffers else ()
    for name, tensor in chain(module.named_parameters(), buffers):
        if name not in params_and_buffers_to_ignore:
            broadcast(tensor, group=process_group, group_src=src)
