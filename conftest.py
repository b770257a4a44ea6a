import pytest

import minitorch_plus

collect_ignore = ["docs/api", "docs/conf.py", "tests/typing"]


@pytest.fixture(autouse=True)
def _docstring_names(doctest_namespace):
    """Examples in docstrings use the names that programs do."""
    nn = minitorch_plus.nn
    doctest_namespace.update(torch=minitorch_plus, nn=nn, F=nn.functional)
