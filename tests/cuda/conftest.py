import sys

import pytest

import minitorch_plus


@pytest.fixture
def cupy(request):
    """CuPy or its stand-in. The test runs only with ``--gpu``."""
    if not request.config.getoption("gpu"):
        pytest.skip("needs --gpu")
    minitorch_plus.cuda.init()
    return sys.modules["cupy"]


@pytest.fixture
def transfers(cupy):
    """The stand-in's log of copies and waits, emptied."""
    if not hasattr(cupy, "transfers"):
        pytest.skip("only the stand-in counts transfers")
    cupy.transfers.clear()
    return cupy.transfers
