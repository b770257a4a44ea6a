import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus
from minitorch_plus.nn import functional as F

samples = st.lists(
    st.tuples(st.integers(0, 7), st.lists(st.integers(1, 2), max_size=4)), min_size=1, max_size=3
)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(samples, st.sampled_from(["none", "mean", "sum"]), st.sampled_from([0, 3]), st.booleans())
def test_ragged_batches_with_repeats_and_impossible_targets(batch, reduction, blank, padded):
    steps, texts = zip(*batch, strict=True)
    lengths = [len(text) for text in texts]
    rows = [text + [-1] * (4 - len(text)) for text in texts]
    targets = np.array(rows if padded else [c for text in texts for c in text], np.int64)
    same_with_gradients(
        lambda t, x, y: t.nn.functional.ctc_loss(
            x.log_softmax(2), y, steps, lengths, blank, reduction, True
        ),
        sample(7, len(batch), 4),
        targets,
        order=1,
    )


def test_one_sample_with_a_masked_class():
    x = sample(6, 4)
    x[:, 3] = -np.inf
    same(
        lambda t, x, y: t.nn.functional.ctc_loss(
            x.log_softmax(1), y, t.tensor(6), t.tensor(2), reduction="none"
        ),
        x,
        np.array([1, 2]),
    )


def test_impossible_target_costs_infinity():
    assert (
        F.ctc_loss(minitorch_plus.zeros(2, 1, 2), minitorch_plus.tensor([[1, 1]]), [2], [2])
        == np.inf
    )


def test_second_derivative_is_an_error_and_not_a_wrong_number():
    x = minitorch_plus.zeros(2, 1, 2, requires_grad=True)
    loss = F.ctc_loss(x.log_softmax(2), minitorch_plus.tensor([[1]]), [2], [1])
    (grad,) = minitorch_plus.autograd.grad(loss, x, create_graph=True)
    with pytest.raises(NotImplementedError, match="derivative"):
        grad.sum().backward()


@pytest.mark.parametrize("arguments", [([9], [1]), ([2], [3]), ([2, 2], [1]), ([2], [1], 5)])
def test_lengths_and_blank_are_checked(arguments):
    same_error(
        lambda t, x, y: t.nn.functional.ctc_loss(x, y, *arguments),
        sample(3, 1, 2),
        np.array([[1, 1]]),
    )
