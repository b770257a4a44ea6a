import pytest

import minitorch_plus
from minitorch_plus._dispatch.bind import forget_plans
from minitorch_plus._kernels.dispatch import choose_again

collect_ignore = ["docs/_build", "docs/_static", "docs/api", "docs/conf.py", "tests/typing"]


def pytest_addoption(parser):
    parser.addoption("--gpu", action="store_true", help="run on a GPU, or on a mock of one")
    cases = "with --gpu, how many cases of each test to run outside tests/cuda"
    parser.addoption("--cases", default="all", help=cases)


@pytest.fixture
def set_home(monkeypatch):
    """A function that says which folder ``~`` is, on any system."""
    return lambda folder: [
        monkeypatch.setenv(name, str(folder)) for name in ("HOME", "USERPROFILE")
    ]


@pytest.fixture
def set_threads():
    """``set_num_threads``, undone after the test."""
    before = minitorch_plus.get_num_threads()
    yield minitorch_plus.set_num_threads
    minitorch_plus.set_num_threads(before)


@pytest.fixture
def reference_kernels(monkeypatch):
    """Turns the tuned kernels off, so that nothing waits for one to compile."""
    monkeypatch.setenv("MINITORCH_KERNELS", "reference")
    choose_again()
    forget_plans()
    yield
    choose_again()
    forget_plans()


@pytest.fixture(autouse=True)
def _docstring_examples(request, doctest_namespace):
    """Examples in docstrings use the names that programs do, and are too small to need tuning."""
    if isinstance(request.node, pytest.DoctestItem) and request.path.suffix == ".py":
        request.getfixturevalue("reference_kernels")
    nn = minitorch_plus.nn
    doctest_namespace.update(torch=minitorch_plus, nn=nn, F=nn.functional)
