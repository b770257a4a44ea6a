import sys

import mock_gpu
import pytest

import minitorch_plus


@pytest.fixture
def cupy(request):
    """CuPy, on a GPU or on the mock. The test runs only with ``--gpu``."""
    if not request.config.getoption("gpu"):
        pytest.skip("needs --gpu")
    minitorch_plus.cuda.init()
    return sys.modules["cupy"]


@pytest.fixture
def mock(cupy):
    """The test runs only on the mock."""
    if not mock_gpu.is_installed():
        pytest.skip("needs the mock GPU")


@pytest.fixture
def tally(mock):
    """What has been asked of the GPUs since the test began, or since ``tally.clear()``."""
    with mock_gpu.Tally() as tally:
        yield tally


@pytest.fixture
def only_counting(tally):
    """Nothing is computed, so the model may be large."""
    mock_gpu.install(computes=False)
    yield
    mock_gpu.install(computes=True)
