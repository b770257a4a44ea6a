"""What this processor offers."""

from __future__ import annotations

import functools
import os

import llvmlite.binding as llvm
import numpy as np

SCRATCH_BYTES = 1 << 22  # for each thread
BAND_BYTES = 1 << 22  # after those, for what passes between the jobs of one band


@functools.cache
def cpu() -> tuple[str, str]:
    """LLVM's name for the processor, and its features."""
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM can't list them on every system
        features = ""
    return llvm.get_host_cpu_name(), features


@functools.cache
def vector_width() -> int:
    """Floats in a vector. Any of 4, 8 and 16 works anywhere, since LLVM splits one too wide."""
    asked = os.environ.get("MINITORCH_VECTOR_WIDTH")
    if asked and asked not in ("4", "8", "16"):
        raise ValueError(f"MINITORCH_VECTOR_WIDTH must be 4, 8 or 16, not {asked!r}")
    features = cpu()[1].split(",")
    return int(asked or (16 if "+avx512f" in features else 8 if "+avx" in features else 4))


def converts_float16() -> bool:
    """Whether instructions do it. Else LLVM would call a library that may not be there."""
    return "+f16c" in cpu()[1].split(",") or llvm.get_process_triple().startswith(
        ("aarch", "arm64")
    )


def streams_lightly() -> bool:
    """Whether a few streams fill the bus, and can pass the caches at no cost: Zen 4 and later."""
    return cpu()[0].startswith("znver") and vector_width() == 16


def tile_vectors() -> int:
    """How many vectors wide a tile of six rows can be and still fit in the registers."""
    if vector_width() == 4:
        return 2 if llvm.get_process_triple().startswith("x86") else 3
    return vector_width() // 4


@functools.cache
def blas_has_matrix_unit() -> bool:
    """Whether NumPy multiplies through Accelerate on Apple silicon, whose unit we can't reach."""
    if not llvm.get_process_triple().startswith(("arm64-apple", "aarch64-apple")):
        return False
    return bool(np.show_config("dicts")["Build Dependencies"]["blas"]["name"] == "accelerate")
