import numpy as np
import pytest
from oracle import same, same_error, sample

FLOATS = "float16 bfloat16 float32 float64 complex64 float8_e5m2 float8_e4m3fn".split()
PROBES = "is_meta is_mps is_xpu is_xla is_nested is_mkldnn is_sparse_csr is_cuda is_cpu".split()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(
    "program",
    [
        lambda lib, x: (x[0, 1].item() in x, 7 in x, x[1] in x),
        lambda lib, x: (reversed(x), reversed(x[0, 0])),
        lambda lib, x: (np.exp(x), np.isnan(x), np.float64(2) * x),
        lambda lib, x: x.t().apply_(lambda value: value + 1),
        lambda lib, x: (x[0, 0].is_nonzero(), lib.is_nonzero(x[:1, 0] * 0), x.get_device()),
        lambda lib, x: (x.is_signed(), x.bool().is_signed(), x.is_same_size(x.t())),
        lambda lib, x: (x.is_set_to(x[:]), x.is_set_to(x[1:]), x.is_set_to(x.clone())),
        lambda lib, x: [getattr(x, name) for name in PROBES],
        lambda lib, x: len({x, x, x.clone()}),
        lambda lib, x: str(lib.get_default_device()),
        lambda lib, x: isinstance(x, lib.autograd.Variable),
        lambda lib, x: lib.autograd.Variable(x, requires_grad=True).requires_grad,
        lambda lib, x: [repr(lib.finfo(getattr(lib, name))) for name in FLOATS],
        lambda lib, x: [(f.eps, f.max, f.bits, f.dtype) for f in [lib.finfo(), lib.finfo(x.dtype)]],
        lambda lib, x: [repr(lib.iinfo(kind)) for kind in (lib.uint8, lib.int16, lib.int64)],
        lambda lib, x: [str(lib.iinfo(kind).max) for kind in (lib.int64, lib.uint64, lib.qint8)],
    ],
)
def test_answers_as_pytorch_does(program):
    same(program, sample(2, 3))


@pytest.mark.parametrize(
    "program",
    [
        lambda lib, x: "a" in x,
        lambda lib, x: x.__delitem__(0),
        lambda lib, x: x.is_nonzero(),
        lambda lib, x: x.requires_grad_().apply_(abs),
        lambda lib, x: x.to_sparse().numpy(),
        lambda lib, x: f"{x:.2f}",
        lambda lib, x: lib.finfo(lib.int8),
        lambda lib, x: lib.iinfo(lib.bool),
    ],
)
def test_refuses_as_pytorch_does(program):
    same_error(program, sample(2, 3))


def test_map2_broadcasts_two_other_tensors():
    same(
        lambda lib: lib.ones(2, 2).map2_(lib.arange(2.0), lib.full((2, 1), 3.0), lambda *v: sum(v))
    )
