"""How long a communication may wait, unless its group says otherwise."""

from datetime import timedelta

__all__ = ["default_pg_timeout"]

default_pg_timeout = default_pg_nccl_timeout = timedelta(minutes=30)
