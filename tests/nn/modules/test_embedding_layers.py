import numpy as np
import pytest
from nn.layer_oracle import same_layer
from oracle import same, same_error, sample

TOKENS = np.array([[1, 4, 1], [0, 5, 1]])


@pytest.mark.parametrize(
    "options",
    [{}, {"padding_idx": -1}, {"max_norm": 1.0, "norm_type": 1.0}, {"scale_grad_by_freq": True}],
)
def test_embedding_follows_pytorch(options):
    same_layer(lambda nn: nn.Embedding(6, 3, **options), TOKENS, order=1 + (not options))


@pytest.mark.parametrize("mode", ["sum", "mean", "max"])
@pytest.mark.parametrize("options", [{}, {"padding_idx": 1, "include_last_offset": True}])
def test_bags_follow_pytorch_even_when_empty(mode, options):
    arrays = TOKENS.ravel(), np.array([0, 1, 1, 6])
    same_layer(lambda nn: nn.EmbeddingBag(6, 3, mode=mode, **options), *arrays, order=1)


def test_weighted_bags_give_a_gradient_to_the_weights():
    def call(lib, bag, tokens, weights):
        return bag(tokens, per_sample_weights=weights)

    same_layer(
        lambda nn: nn.EmbeddingBag(6, 3, mode="sum"), TOKENS, sample(2, 3), call=call, order=1
    )


@pytest.mark.parametrize("kind", ["Embedding", "EmbeddingBag"])
def test_sparse_gradients_add_up_over_two_passes(kind):
    def program(lib, weight, tokens):
        table = getattr(lib.nn, kind).from_pretrained(weight, False, sparse=True, padding_idx=0)
        for _ in range(2):
            table(tokens).square().sum().backward()
        grad = table.weight.grad.coalesce()
        return grad.indices(), grad.values()

    same(program, sample(6, 3), TOKENS)


@pytest.mark.parametrize("shape", [(), (0,), (300, 200)])
def test_any_shape_of_indices_is_looked_up(shape):
    indices = np.random.default_rng(0).integers(0, 6, shape).astype(np.int32)
    same_layer(lambda nn: nn.Embedding(6, 2), indices, order=1)


def test_one_hot_follows_pytorch():
    same(lambda t, x: [t.nn.functional.one_hot(x), t.nn.functional.one_hot(x[0, 0], 9)], TOKENS)


@pytest.mark.parametrize(
    "program",
    [
        lambda t, x: t.nn.Embedding(5, 2)(x),
        lambda t, x: t.nn.Embedding(9, 2)(-x),
        lambda t, x: t.nn.Embedding(9, 2)(x.float()),
        lambda t, x: t.nn.Embedding(9, 2, padding_idx=9),
        lambda t, x: t.nn.EmbeddingBag(9, 2)(x[0]),
        lambda t, x: t.nn.EmbeddingBag(9, 2)(x[0], t.tensor([1])),
        lambda t, x: t.nn.EmbeddingBag(9, 2)(x[0], t.tensor([0, 4])),
        lambda t, x: t.nn.functional.one_hot(x, 5),
        lambda t, x: t.nn.functional.one_hot(-x),
    ],
)
def test_bad_input_raises_pytorchs_error(program):
    same_error(program, TOKENS)


def test_adaptive_softmax_follows_pytorch():
    def call(lib, layer, x, target):
        return layer(x, target), layer(x[0], target[0]), layer.log_prob(x), layer.predict(x * 9)

    arrays = sample(5, 8), np.array([0, 9, 3, 2, 6])
    same_layer(lambda nn: nn.AdaptiveLogSoftmaxWithLoss(8, 10, [3, 6], 2.0), *arrays, call=call)
