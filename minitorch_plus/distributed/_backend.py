"""The names of the engines."""

from __future__ import annotations

from typing import ClassVar


class Backend(str):
    """The name of an engine, in lower case, or a list such as ``"cpu:gloo,cuda:nccl"``.

    Example:
        >>> torch.distributed.Backend("GLOO")
        'gloo'
    """

    GLOO = "gloo"
    MPI = "mpi"
    NCCL = "nccl"
    default_device_backend_map: ClassVar[dict[str, str]] = {"cpu": GLOO, "cuda": NCCL}

    def __new__(cls, name: str) -> Backend:
        engines = {part.rpartition(":")[2] for part in str(name).lower().split(",")}
        if not engines <= {cls.GLOO, cls.MPI, cls.NCCL}:
            raise ValueError(f"Invalid backend: {name!r}; expected 'mpi', 'gloo' or 'nccl'")
        return super().__new__(cls, name.lower())
