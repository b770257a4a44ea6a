"""What the processor can do."""

import functools

import numpy as np

from .. import _exports

__all__ = ["get_cpu_capability"]

# NumPy names single features up to version 2.3, and levels after that.
_LEVELS = {"AVX512": {"AVX512_SKX", "X86_V4"}, "AVX2": {"AVX2", "X86_V3"}}


@functools.cache
def get_cpu_capability() -> str:
    """The widest x86 vector instructions here: ``"AVX512"``, ``"AVX2"``, or else ``"DEFAULT"``."""
    simd = np.show_config(mode="dicts").get("SIMD Extensions", {})
    present = {*simd.get("baseline", ()), *simd.get("found", ())}
    return next((level for level, names in _LEVELS.items() if names & present), "DEFAULT")


_exports.publish(__name__)
