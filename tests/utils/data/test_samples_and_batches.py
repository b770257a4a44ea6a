import collections
import itertools
import pickle

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from oracle import same, same_error, sample

import minitorch_plus as ours

data = ours.utils.data
Point = collections.namedtuple("Point", "x y")

SAMPLERS = [
    lambda d, g: d.RandomSampler(range(9), generator=g),
    lambda d, g: d.RandomSampler(range(9), num_samples=22, generator=g),
    lambda d, g: d.RandomSampler(range(9), True, 70, generator=g),
    lambda d, g: d.SubsetRandomSampler([8, 1, 5, 3], generator=g),
    lambda d, g: d.WeightedRandomSampler([1, 2, 0, 5], 11, generator=g),
    lambda d, g: d.WeightedRandomSampler([1, 2, 3, 5], 3, False, generator=g),
    lambda d, g: d.DistributedSampler(range(9), 4, 3, seed=2),
    lambda d, g: d.DistributedSampler(range(9), 4, 1, drop_last=True),
    lambda d, g: d.DistributedSampler(range(2), 7, 6),
]


@pytest.mark.parametrize("own_generator", [False, True])
@pytest.mark.parametrize("make", SAMPLERS)
def test_samplers_use_the_random_stream_as_pytorch_does(make, own_generator):
    def program(lib):
        lib.manual_seed(1)
        generator = lib.Generator().manual_seed(2) if own_generator else None
        sampler = make(lib.utils.data, generator)
        loader = lib.utils.data.DataLoader(range(9), 4, sampler=sampler, generator=generator)
        return list(loader), list(loader), len(loader), lib.rand(2, generator=generator)

    same(program)


def test_samplers_are_lazy():
    for sampler in (
        data.RandomSampler(range(5), True, 10**10),
        data.RandomSampler(range(5), False, 10**10),
        data.SequentialSampler(range(10**10)),
        data.WeightedRandomSampler([1, 2], 10**10),
    ):
        batches = list(itertools.islice(data.BatchSampler(sampler, 2, False), 2))
        assert len(sampler) == 10**10 and set(np.ravel(batches)) <= set(range(5))


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(1, 30), st.integers(1, 7), st.integers(0, 3))
def test_distributed_shares_cover_the_dataset_evenly(size, replicas, epoch):
    shares = []
    for rank in range(replicas):
        sampler = data.DistributedSampler(range(size), replicas, rank)
        sampler.set_epoch(epoch)
        shares.append(list(sampler))
    assert {len(share) for share in shares} == {-(-size // replicas)}
    assert set(np.ravel(shares)) == set(range(size))


@pytest.mark.parametrize("drop_last", [False, True])
def test_one_index_gives_pytorchs_batches_through_subsets_too(drop_last):
    def program(lib, features, labels):
        lib.manual_seed(0)
        d = lib.utils.data
        dataset = d.TensorDataset(features.transpose(1, 2), labels)
        part = d.random_split(dataset, [0.7, 0.3])[0]
        odd = d.Subset(part, lib.tensor([1, -1, 3]))
        loaders = [d.DataLoader(x, 3, True, drop_last=drop_last) for x in (dataset, part, odd)]
        return [(type(b), b, b[0].is_contiguous()) for loader in loaders for b in loader]

    same(program, sample(11, 2, 3), np.arange(11))


def test_one_index_keeps_narrow_dtypes_and_gradients_and_checks_bounds():
    weights = ours.arange(4.0).requires_grad_()
    dataset = data.TensorDataset(weights, weights.detach().bfloat16(), ours.arange(4))
    ((tracked, narrow, plain),) = data.DataLoader(dataset, batch_sampler=[[3, -4, 3]])
    tracked.sum().backward()
    assert weights.grad.tolist() == [1, 0, 0, 2] and narrow.dtype is ours.bfloat16
    assert narrow.tolist() == plain.tolist() == [3, 0, 3]
    with pytest.raises(IndexError, match="4"):
        list(data.DataLoader(data.TensorDataset(ours.arange(4)), sampler=[4]))


@pytest.mark.parametrize("base", [data.TensorDataset, data.Subset, data.StackDataset])
def test_a_subclass_with_its_own_getitem_is_never_bypassed(base):
    class Shifted(base):
        def __getitem__(self, index):
            return super().__getitem__(index)[0] + 10

    rows = ours.arange(3)
    arguments = (data.TensorDataset(rows), range(3)) if base is data.Subset else (rows,)
    for dataset in (Shifted(*arguments), data.Subset(Shifted(*arguments), range(3))):
        assert [batch.tolist() for batch in data.DataLoader(dataset, 2)] == [[10, 11], [12]]


def test_joined_datasets():
    def program(lib):
        d = lib.utils.data
        joined = d.Subset(range(9), [4, 2]) + d.ConcatDataset([[], [7], [8, 9]])
        stacked = d.StackDataset(a=joined, b=range(5))
        return joined[-2], joined.cumulative_sizes, list(d.DataLoader(stacked, 3))

    same(program)


@pytest.mark.parametrize("batch_size, drop_last", [(2, False), (2, True), (None, False)])
def test_streams(batch_size, drop_last):
    def program(lib):
        class Count(lib.utils.data.IterableDataset):
            def __iter__(self):
                return iter(np.arange(3))

            def __len__(self):
                return 3

        chain = lib.utils.data.ChainDataset([Count(), Count() + Count()])
        loader = lib.utils.data.DataLoader(chain, batch_size, drop_last=drop_last)
        return list(loader), len(loader)

    same(program)


@pytest.mark.parametrize("function", ["default_collate", "default_convert"])
@pytest.mark.parametrize(
    "make",
    [
        lambda i: Point(i, [0.5, bool(i)]),
        lambda i: (np.float32(i), np.uint8(i), np.bool_(i), np.float64(i), "name", b"raw"),
        lambda i: collections.OrderedDict(
            a=np.full((2, 2), i, np.int16), b={"c": (i, np.str_("x"))}
        ),
        lambda i: range(i, i + 2),
        lambda i: collections.deque([i, 2]),
    ],
)
def test_collation_keeps_pytorchs_structure_and_dtypes(make, function):
    same(lambda lib: repr(getattr(lib.utils.data, function)([make(0), make(1)])))


@pytest.mark.parametrize(
    "program",
    [
        lambda d: d.default_collate([None]),
        lambda d: d.default_collate([[1], [1, 2]]),
        lambda d: d.default_collate([np.zeros(1), np.zeros(2)]),
        lambda d: d.default_collate([np.array(["a"])]),
        lambda d: d.DataLoader([1], 0),
        lambda d: d.DataLoader([], shuffle=True),
        lambda d: d.DataLoader([1], shuffle=True, sampler=[0]),
        lambda d: d.DataLoader([1], 2, batch_sampler=[[0]]),
        lambda d: d.DataLoader([1], None, drop_last=True),
        lambda d: d.DataLoader([1], num_workers=-1),
        lambda d: d.DataLoader([1], prefetch_factor=2),
        lambda d: iter(d.DataLoader([1], timeout=1)),
        lambda d: d.DataLoader([1], persistent_workers=True),
        lambda d: d.DataLoader([1], num_workers=1, multiprocessing_context="other"),
        lambda d: d.DataLoader(d.ChainDataset([]), shuffle=True),
        lambda d: setattr(d.DataLoader([1]), "batch_size", 2),
        lambda d: pickle.dumps(iter(d.DataLoader([1]))),
        lambda d: d.random_split(range(5), [2, 2]),
        lambda d: d.StackDataset([1], [1, 2]),
        lambda d: d.ConcatDataset([[1]])[-2],
        lambda d: d.ConcatDataset([[1]])[1],
        lambda d: d.DistributedSampler([1], 2, 2),
        lambda d: d.WeightedRandomSampler([[1]], 1),
    ],
)
def test_misuse_is_refused(program):
    same_error(lambda lib: program(lib.utils.data))


def test_stop_iteration_from_a_sample_does_not_end_the_epoch_quietly():
    with pytest.raises(RuntimeError, match=r"StopIteration.*\[0\]"):
        list(data.DataLoader([1], collate_fn=lambda batch: next(iter(()))))


def test_deep_paths_give_the_same_objects():
    from minitorch_plus.utils.data._utils.collate import default_collate
    from minitorch_plus.utils.data.distributed import DistributedSampler

    assert default_collate is data.dataloader.default_collate is data.default_collate
    assert DistributedSampler is data.DistributedSampler
    assert (data.sampler.Sampler, data.dataset.Subset) == (data.Sampler, data.Subset)


def test_a_subclass_can_swap_its_batch_sampler_as_libraries_do():
    loader = data.DataLoader([10, 11, 12, 13], batch_size=2)
    loader._DataLoader__initialized = False
    loader.batch_sampler = [[3, 1]]
    assert [batch.tolist() for batch in loader] == [[13, 11]]
