import gc

import pytest


@pytest.fixture(autouse=True, scope="module")
def _forget_subclasses():
    """While a subclass lives, calls take the path that looks for overrides."""
    yield
    gc.collect()
