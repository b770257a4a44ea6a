import itertools
import re

import numpy as np
import pytest
import torch

import minitorch_plus

DTYPES = "float32 float64 float16 bfloat16 complex64 complex128 int64 int8 uint8 bool".split()
SHAPES = [(), (1,), (7,), (31,), (0,), (2, 0), (3, 13), (2, 3, 2), (1200,), (40, 30), (7, 2, 80)]


@pytest.fixture(autouse=True)
def default_options():
    yield
    for lib in (minitorch_plus, torch):
        lib.set_printoptions(profile="default")
        lib.set_default_dtype(lib.float32)


def assert_prints_the_same(make):
    ours, theirs = (re.sub(r"<\w+>", "<>", repr(make(lib))) for lib in (minitorch_plus, torch))
    assert ours == theirs


def random_values(rng, shape, name):
    values = rng.standard_normal((2, *shape)) * 10.0 ** rng.choice([-6, -2, 0, 0, 2, 5, 9])
    if rng.random() < 0.5:
        values = np.sign(values) * (abs(values) + abs(values).max(initial=0))  # a narrow range
    if rng.random() < 0.3:
        values = values.round()
    if "int" in name or name == "bool":
        return np.asarray(values[0].astype(np.int64))
    special = rng.choice([0.0, -0.0, np.inf, -np.inf, np.nan], values.shape)
    values = np.where(rng.random(values.shape) < rng.choice([0, 0, 0.2, 1]), special, values)
    if "complex" not in name:
        return np.asarray(values[0])
    pairs = np.empty(shape, complex)
    pairs.real, pairs.imag = values
    return pairs


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"precision": 1, "linewidth": 30},
        {"precision": 0},
        {"sci_mode": True},
        {"sci_mode": False},
        {"profile": "short", "threshold": 5},
        {"threshold": 2, "edgeitems": 1},
    ],
    ids=str,
)
def test_dense_tensors_print_as_in_pytorch(options):
    rng = np.random.default_rng(len(str(options)))
    for lib in (minitorch_plus, torch):
        lib.set_printoptions(**options)
    for name, shape in itertools.product(DTYPES, SHAPES):
        values = random_values(rng, shape, name)
        assert_prints_the_same(lambda lib, v=values, n=name: lib.tensor(v).to(getattr(lib, n)))


def sparse(lib, **options):
    return lib.sparse_coo_tensor([[0, 1, 0], [1, 0, 1]], [1.0, 2.5, 3.0], **options)


def with_double_default(lib):
    lib.set_default_dtype(lib.float64)
    return [lib.ones(1), lib.ones(1).float(), lib.ones(1).cfloat(), lib.ones(1).cdouble()]


def without_edges(lib):
    lib.set_printoptions(edgeitems=0, threshold=1)
    return lib.ones(5)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "make",
    [
        lambda lib: [lib.ones(n, dtype=lib.float64, requires_grad=True) for n in range(40)],
        lambda lib: lib.ones(2, requires_grad=True) * 2,
        lambda lib: lib.nn.Parameter(lib.ones(2, 2)),
        lambda lib: lib.ones(2, 2).as_subclass(type("Image", (lib.Tensor,), {})),
        lambda lib: (lib.ones(2, 3).shape, lib.float64, lib.device("cpu"), lib.strided),
        lambda lib: f"{lib.tensor(2.5):6.2f} {lib.tensor(3)} {lib.ones(2)} {lib.tensor(1)!s}",
        sparse,
        lambda lib: sparse(lib, dtype=lib.float64, requires_grad=True),
        lambda lib: lib.zeros(2, 3).to_sparse(),
        lambda lib: lib.ones(2, 3, dtype=lib.int32).to_sparse(1),
        lambda lib: lib.ones(40, 40).to_sparse(),
        lambda lib: lib.quantize_per_tensor(lib.arange(4.0), 0.3, 2, lib.quint8),
        lambda lib: lib.quantize_per_channel(
            lib.ones(2, 2), lib.tensor([0.5, 0.3]), lib.tensor([0, 1]), 0, lib.qint8
        ),
        lambda lib: [lib.ones(2).to(kind) for kind in (lib.float8_e5m2, lib.uint16, lib.chalf)],
        with_double_default,
        without_edges,
    ],
)
def test_other_tensors_print_as_in_pytorch(make):
    assert_prints_the_same(make)
