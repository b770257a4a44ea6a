import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from oracle import same, same_error, same_with_gradients, sample

MODES = ["constant", "reflect", "replicate", "circular"]


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(-1, 3), st.integers(-1, 3)), min_size=1, max_size=3))
def test_padding_and_cropping_with_gradients(mode, pairs):
    amounts = sum(pairs, ())
    same_with_gradients(
        lambda t, x: t.nn.functional.pad(x, amounts, mode) ** 2, sample(2, *(4, 5, 6)[: len(pairs)])
    )


@pytest.mark.parametrize("mode", MODES)
def test_large_integers_are_copied_exactly(mode):
    same(lambda t, x: t.nn.functional.pad(x, (2, 1), mode), np.array([[1, 2, 3]]) + 2**60)


def test_constant_fills_any_dimension():
    same(lambda t, x: t.nn.functional.pad(x, (0, 1, 2, 0), value=-np.inf), sample(2, 3))


@pytest.mark.parametrize(
    "arguments",
    [
        ((1,),),
        ((1,) * 6,),
        ((-2, -2),),
        ((3, 0), "reflect"),
        ((4, 0), "circular"),
        ((1, 1), "edge"),
        ((1, 1), "reflect", 2.0),
        ((1,) * 4, "replicate"),
    ],
)
def test_bad_padding_is_refused(arguments):
    same_error(lambda t, x: t.nn.functional.pad(x, *arguments), sample(2, 3))
