"""Print versions, devices, threads, and which kernels are in use."""

from __future__ import annotations

import argparse
import importlib.metadata
import platform

from .. import __version__, cuda
from .._kernels.cores import available_cores
from .._kernels.dispatch import why_untuned
from .._kernels.threads import get_num_threads
from .command_error import CommandError


def configure(parser: argparse.ArgumentParser) -> None:
    """``info`` takes no arguments."""


def run(arguments: argparse.Namespace) -> int:
    try:
        kernels = _kernels()
    except ValueError as error:  # a bad environment variable
        raise CommandError(error) from None
    rows = {
        "minitorch_plus": __version__,
        "python": f"{platform.python_version()} on {platform.system()} {platform.machine()}",
        **{name: _version(name) for name in ("numpy", "llvmlite", "ml_dtypes")},
        "devices": ", ".join(["cpu", *_gpus()]),
        "threads": f"{get_num_threads()} (cores available: {available_cores()})",
        "kernels": kernels,
        **({} if why_untuned() else {"kernel cache": _kernel_cache()}),
    }
    for name, value in rows.items():
        print(f"{name + ':':16}{value}")
    return 0


def _gpus() -> list[str]:
    return [f"cuda:{n} ({cuda.get_device_name(n)})" for n in range(cuda.device_count())]


def _version(distribution: str) -> str:
    try:
        return importlib.metadata.version(distribution)
    except importlib.metadata.PackageNotFoundError:
        return "not installed"


def _kernels() -> str:
    if reason := why_untuned():
        return f"reference (NumPy), because {reason}"
    from .._kernels.cpu.runtime import host

    return (
        f"tuned, because llvmlite can compile for this CPU "
        f"({host.cpu()[0]}, {host.vector_width()} floats to a vector)"
    )


def _kernel_cache() -> str:
    from .._kernels.cpu.runtime import disk_cache

    try:
        return str(disk_cache.folder())
    except OSError as error:
        return f"none, because {error}"
