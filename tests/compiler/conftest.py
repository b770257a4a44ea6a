import pytest

import minitorch_plus
from minitorch_plus._kernels.cpu.runtime import compiler


@pytest.fixture(autouse=True)
def _quick_to_compile(monkeypatch):
    """These tests make hundreds of kernels, and run each on a few numbers."""
    monkeypatch.setattr(compiler, "EFFORT", 0)
    minitorch_plus.manual_seed(0)
