"""Runs many checks in one job, since a job is slow to start."""

from datetime import timedelta

import minitorch_plus.distributed as dist


def run_checks(namespace, backend):
    dist.init_process_group(backend, timeout=timedelta(seconds=40))
    for name, check in list(namespace.items()):
        if name.startswith("check_"):
            check(dist.get_rank(), dist.get_world_size())
            dist.barrier()
            if dist.get_rank() == 0:
                print(f"passed {name}\n", end="")
    dist.destroy_process_group()


def refused(kind, text, function, *arguments, **options):
    try:
        function(*arguments, **options)
    except kind as error:
        assert text in str(error), error
    else:
        raise AssertionError(f"{function} did not raise {kind.__name__}")
