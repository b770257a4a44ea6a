"""``--gpu`` runs the tests on a GPU: a real one if CuPy finds one, and else the mock."""

import gc
import sys

import mock_gpu
import pytest
from on_other_systems import files_to_ignore, needs_unix

# The libraries have an environment of their own, which names their folder.
collect_ignore = ["check_gpu", "mock_gpu", "libraries", "libraries/programs", "libraries/record.py"]
collect_ignore_glob = files_to_ignore()


def pytest_configure(config):
    if not config.getoption("gpu"):
        return
    if not mock_gpu.finds_a_real_gpu():
        mock_gpu.install()
    if config.args_source is config.ArgsSource.TESTPATHS:
        from on_gpu import SUITES

        config.args[:] = SUITES


def pytest_report_header(config):
    if config.getoption("gpu"):
        import minitorch_plus

        return f"GPU: {minitorch_plus.cuda.get_device_name()}"


def pytest_runtest_setup(item):
    if sys.platform == "win32" and needs_unix(item.nodeid):
        pytest.skip("needs Unix")


def pytest_collection_modifyitems(config, items):
    if config.getoption("gpu"):
        from on_gpu import chosen

        kept = chosen([item.nodeid for item in items], config.getoption("cases"))
        config.hook.pytest_deselected(items=[item for item in items if item.nodeid not in kept])
        items[:] = [item for item in items if item.nodeid in kept]


def pytest_collection_finish():
    gc.freeze()  # or each full collection walks all of PyTorch and every test


@pytest.fixture(autouse=True)
def _on_the_gpu(request, monkeypatch):
    """With ``--gpu``, the tests that were written for the CPU find their tensors on the GPU."""
    if not request.config.getoption("gpu") or request.path.parent.name == "cuda":
        yield
        return
    from on_gpu import everything_on_the_gpu

    with everything_on_the_gpu(monkeypatch):
        yield
