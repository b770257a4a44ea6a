import numpy as np
import pytest

from minitorch_plus.backends import cpu


@pytest.mark.parametrize(
    ("found", "level"),
    [
        (["AVX", "AVX2"], "AVX2"),
        (["X86_V3"], "AVX2"),
        (["AVX2", "AVX512F", "AVX512_SKX"], "AVX512"),
        (["X86_V3", "X86_V4"], "AVX512"),
        (["ASIMDHP"], "DEFAULT"),
    ],
)
def test_the_capability_is_the_widest_that_numpy_found(monkeypatch, found, level):
    monkeypatch.setattr(np, "show_config", lambda mode: {"SIMD Extensions": {"found": found}})
    assert cpu.get_cpu_capability.__wrapped__() == level
