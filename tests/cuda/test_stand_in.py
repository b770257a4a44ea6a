"""The stand-in is as strict as the other tests need it to be."""

import numpy as np
import pytest


def test_it_refuses_the_host_wraps_indices_and_counts_transfers(cupy, transfers):
    x = cupy.arange(3)
    for mixed in (lambda: x + np.ones(3), lambda: np.ones(3) + x, lambda: np.asarray(x)):
        with pytest.raises(TypeError):
            mixed()
    with pytest.raises(TypeError, match="where"):
        x.sum(where=x > 0)
    assert not isinstance(x, np.ndarray) and x[cupy.asarray([4])].item() == 1
    assert [direction for direction, _ in transfers] == ["to device", "to host"]
