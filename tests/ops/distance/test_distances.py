"""Distances give PyTorch's values and gradients."""

import numpy as np
import pytest
from oracle import same, same_with_gradients, sample

from minitorch_plus._ops.distance import all_pairs


@pytest.mark.parametrize("p", [0, 0.5, 1, 2, 3, np.inf])
def test_all_pairs_in_several_blocks(p, monkeypatch):
    monkeypatch.setattr(all_pairs, "DIFFERENCES_AT_ONCE", 50)
    same_with_gradients(lambda t, a, b: t.cdist(a, b, p), sample(2, 5, 3), sample(4, 3), order=1)
    same_with_gradients(lambda t, a: t.pdist(a, p), sample(6, 3), order=1)


def test_many_rows_go_through_a_matrix_product():
    same_with_gradients(lambda t, a, b: t.cdist(a, b), sample(30, 3), sample(4, 3))


def test_a_point_has_no_gradient_towards_itself():
    same_with_gradients(lambda t, a: t.cdist(a, a), sample(4, 3), order=1)


@pytest.mark.parametrize("layer", ["CosineSimilarity", "PairwiseDistance"])
def test_layers(layer):
    same_with_gradients(lambda t, *xs: getattr(t.nn, layer)()(*xs), sample(4, 3), sample(1, 3))
    same(lambda t: repr(getattr(t.nn, layer)()))


def test_zero_vectors_stay_finite():
    def program(t, x):
        return t.nn.functional.normalize(x), t.cosine_similarity(x, x + 1)

    same_with_gradients(program, np.array([[0.0, 0.0], [3.0, 4.0]]), order=1)
