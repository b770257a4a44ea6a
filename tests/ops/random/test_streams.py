"""A seed gives PyTorch's numbers, and leaves the generator where PyTorch leaves it."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from oracle import assert_same, same, same_error, same_with_gradients, sample

import minitorch_plus as mt


def same_stream(program, tolerance=None, seed=3):
    def seeded(lib):
        lib.manual_seed(seed)
        return program(lib), lib.randint(1 << 20, (3,)), lib.randn(1)

    same(seeded, tolerance=tolerance)


FILLS = {
    "uniform": lambda x: x.uniform_(),
    "uniform range": lambda x: x.uniform_(-0.3, 7.1),
    "normal": lambda x: x.normal_(1, 2),
    "log_normal": lambda x: x.log_normal_(0.1, 0.5),
    "exponential": lambda x: x.exponential_(3),
    "cauchy": lambda x: x.cauchy_(1, 2),
    "geometric": lambda x: x.geometric_(0.2),
    "bernoulli": lambda x: x.bernoulli_(0.3),
    "bernoulli each": lambda x: x.bernoulli_(x.new_full(x.shape[-1:], 0.4)),
    "random": lambda x: x.random_(),
    "random to": lambda x: x.random_(9),
    "random from": lambda x: x.random_(-3, None),
}


@pytest.mark.parametrize("dtype", ["float32", "float64", "float16", "bfloat16"])
@pytest.mark.parametrize("fill", FILLS)
def test_fills_match(fill, dtype):
    shapes = [(), (0,), (3,), (16,), (5, 7), (1300,)]
    same_stream(lambda t: [FILLS[fill](t.empty(s, dtype=getattr(t, dtype))) for s in shapes])


@pytest.mark.parametrize("fill", FILLS)
def test_draws_follow_memory_order(fill):
    same_stream(lambda t: FILLS[fill](t.empty(3, 4, 5).permute(2, 0, 1)))
    same_stream(lambda t: FILLS[fill](t.empty(6, 8)[::2, 1:]))


def test_long_draws_match_across_pieces():
    same_stream(lambda t: [t.randn(140_001)[::97], t.rand(140_001)[::97]])


def test_complex_draws_match():
    same_stream(lambda t: [f(n, dtype=t.cfloat) for f in (t.rand, t.randn) for n in (3, 8, 21)])


@pytest.mark.parametrize("dtype", ["int64", "int32", "int8", "uint8", "bool"])
def test_integers_over_a_whole_dtype_match(dtype):
    same_stream(lambda t: t.empty(9, dtype=getattr(t, dtype)).random_())
    same_stream(lambda t: t.empty(9, dtype=getattr(t, dtype)).random_(0, None))


@pytest.mark.parametrize("bounds", [(7,), (-5, 5), (2**28 - 1,), (2**28,), (-(2**63), 2**63 - 1)])
def test_randint_matches(bounds):
    same_stream(lambda t: [t.randint(*bounds, (9,)), t.randint(high=4, size=(2,))])


def test_integers_too_wide_for_a_float_warn_and_stay_in_range():
    with pytest.warns(UserWarning, match="gaps"):
        same_stream(lambda t: t.randint(0, 2**30, (9,), dtype=t.float32), tolerance=1e-12)


@pytest.mark.parametrize("n", [0, 1, 2, 3, 10, 5000])
def test_randperm_matches(n):
    for seed in range(5):
        same_stream(lambda t: t.randperm(n), seed=seed)


def test_like_factories_keep_the_layout():
    def program(t):
        x = t.empty(5, 4).t()
        return t.rand_like(x), t.randn_like(x), t.randint_like(x, 2, 9), t.bernoulli(x.fill_(0.5))

    same_stream(program)


def test_normal_takes_tensors_or_numbers():
    def program(t):
        mean, std = t.rand(4, 5), t.rand(5)
        return t.normal(mean, std), t.normal(mean), t.normal(2.0, std), t.normal(1, 2, (3,))

    same_stream(program)


def test_samples_have_zero_gradients():
    def program(t, x):
        t.manual_seed(0)
        return t.normal(x, x * x), (x * 2).uniform_(), t.bernoulli(x * 0 + 0.5)

    same_with_gradients(program, sample(3), order=1)


@pytest.mark.parametrize("draws", [0, 1, 3, 624, 700])
def test_states_cross_to_pytorch_and_back(draws):
    ours, theirs = mt.Generator().manual_seed(-5), torch.Generator().manual_seed(-5)
    mt.rand(draws, generator=ours), torch.rand(draws, generator=theirs)
    assert_same(ours.get_state(), theirs.get_state())
    mt.randn(1, generator=ours)
    theirs.set_state(torch.from_numpy(ours.get_state().numpy()))
    back = mt.Generator().set_state(mt.from_numpy(theirs.get_state().numpy()))
    assert back.initial_seed() == theirs.initial_seed()
    assert_same(mt.randn(5, generator=back), torch.randn(5, generator=theirs))


def test_copies_of_a_generator_go_on_alike():
    original = mt.Generator().manual_seed(4)
    mt.randn(3, generator=original)
    copies = original.clone_state(), copy.deepcopy(original), pickle.loads(pickle.dumps(original))
    wanted = mt.randn(3, generator=original).tolist()
    assert [mt.randn(3, generator=g).tolist() for g in copies] == [wanted] * 3


def test_threads_share_a_stream_without_losing_or_repeating_a_draw():
    shared = mt.Generator().manual_seed(1)
    with ThreadPoolExecutor(4) as pool:
        parts = list(pool.map(lambda _: mt.rand(500, generator=shared).numpy(), range(40)))
    alone = mt.rand(20_000, generator=shared.manual_seed(1)).numpy()
    np.testing.assert_array_equal(np.sort(np.concatenate(parts)), np.sort(alone))


@pytest.mark.parametrize(
    "call",
    [
        lambda t: t.randint(3, 3, (1,)),
        lambda t: t.randint(257, (1,), dtype=t.uint8),
        lambda t: t.randint(3, 5),
        lambda t: t.randperm(-1),
        lambda t: t.rand(2, dtype=t.int64),
        lambda t: t.empty(2).uniform_(2, 1),
        lambda t: t.empty(2).normal_(0, -1),
        lambda t: t.empty(2).bernoulli_(1.5),
        lambda t: t.bernoulli(t.tensor([float("nan")])),
        lambda t: t.empty(1).expand(3).uniform_(),
        lambda t: t.zeros(2, requires_grad=True).normal_(),
        lambda t: t.Generator().manual_seed(2**64),
        lambda t: t.Generator().set_state(t.zeros(5056, dtype=t.uint8)),
        lambda t: t.Generator().set_state(t.zeros(5056)),
    ],
)
def test_bad_arguments_raise(call):
    same_error(call)


@pytest.mark.parametrize("given", [False, True])
def test_a_draw_on_the_meta_device_leaves_every_generator_untouched(given):
    own, x = mt.Generator().manual_seed(1), mt.empty(3, 20, device="meta")
    options = {"generator": own} if given else {}
    before = own.get_state().tolist(), mt.get_rng_state().tolist()
    results = [
        x.clone().normal_(**options),
        mt.rand(3, 20, device="meta", **options),
        mt.bernoulli(x, **options),
        mt.poisson(x, **options),
        mt.normal(x, x, **options),
        mt.multinomial(x, 20, **options),
        mt._standard_gamma(x, **options),
        mt.nn.functional.dropout(x),
    ]
    assert [(y.shape, y.is_meta) for y in results] == [((3, 20), True)] * len(results)
    assert (own.get_state().tolist(), mt.get_rng_state().tolist()) == before
