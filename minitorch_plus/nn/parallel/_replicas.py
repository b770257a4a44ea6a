"""Makes the ranks' copies of a model the same."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import zip_longest

from ... import distributed
from ..._ops.exports import cat
from ..._tensor import Tensor
from ._bucket import batches

_BYTES_PER_BROADCAST = 64 * 2**20


def check_same_model(tensors: Mapping[str, Tensor], group: distributed.ProcessGroup) -> None:
    """Raises on every rank if the tensors of any differ from the first's in shape or dtype."""
    mine = [
        (name, f"{t.dtype} {list(t.shape)}{', trainable' if t.requires_grad else ''}")
        for name, t in tensors.items()
    ]
    first = [mine]
    distributed.broadcast_object_list(first, group=group, group_src=0)
    difference = ""
    for ours, theirs in zip_longest(mine, first[0], fillvalue=("nothing more", "")):
        if ours[1] != theirs[1]:
            difference = (
                f"rank {distributed.get_rank()} has {' '.join(ours).strip()} where rank "
                f"{distributed.get_global_rank(group, 0)} has {' '.join(theirs).strip()}"
            )
            break
    differences = [""] * group.size()
    distributed.all_gather_object(differences, difference, group)
    if any(differences):
        raise RuntimeError(
            "DistributedDataParallel expects the same model on all ranks, but "
            + "; ".join(filter(None, differences))
        )


def copy_from_first(tensors: Iterable[Tensor], group: distributed.ProcessGroup) -> None:
    """Gives every rank the values of the first, in a few large messages."""
    for batch in batches(tensors, [_BYTES_PER_BROADCAST]):
        flat = cat([tensor.detach().reshape(-1) for tensor in batch])
        distributed.broadcast(flat, group=group, group_src=0)
        if group.rank():
            for tensor, part in zip(batch, flat.split([t.numel() for t in batch]), strict=True):
                tensor.data.copy_(part.view(tensor.shape))
