"""``__config__``: the descriptions of the installation that scripts put in their logs."""

import os
import platform

from ..._kernels.threads import get_num_threads


def show() -> str:
    """The versions of Python and of the libraries that do the computing."""
    from importlib import metadata  # which is slow to import

    lines = [f"Python {platform.python_version()} on {platform.machine()}"]
    for name in ("numpy", "llvmlite", "cupy-cuda12x", "cupy-cuda13x"):
        lines += [f"{name} {found.version}" for found in metadata.distributions(name=name)]
    return "minitorch_plus runs with:\n" + "".join(f"  - {line}\n" for line in lines)


def parallel_info() -> str:
    """How many threads an op may use, and how many processors there are."""
    return f"get_num_threads(): {get_num_threads()}\nos.cpu_count(): {os.cpu_count()}\n"
