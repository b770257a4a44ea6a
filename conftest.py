import pytest

import minitorch_plus

collect_ignore = ["docs/api", "docs/conf.py", "tests/typing"]


def pytest_addoption(parser):
    parser.addoption("--gpu", action="store_true", help="run on a GPU, or on a mock of one")


@pytest.fixture(autouse=True)
def _docstring_names(doctest_namespace):
    """Examples in docstrings use the names that programs do."""
    nn = minitorch_plus.nn
    doctest_namespace.update(torch=minitorch_plus, nn=nn, F=nn.functional)
