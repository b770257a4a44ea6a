import subprocess
import sys

import pytest

import minitorch_plus as torch

kl = pytest.importorskip("minitorch_plus.library.language")


@kl.kernel
def row_sums(row: kl.Int, x: kl.Floats, y: kl.OutFloats, size: kl.Int, *, power=1, sign=1):
    total = kl.Variable(kl.splat(0.0))
    for at, mask in kl.lanes(size):
        vector = x.load(row * size + at, mask)
        total.value += vector if power == 1 else vector * vector
    y[row] = kl.lane_sum(total.value) * float(sign)


def test_a_kernel_reads_any_strides_and_its_write_is_counted():
    x, y = torch.arange(57.0).view(19, 3).T, torch.empty(3)
    row_sums(3, x, y, 19, power=2, sign=1)
    assert torch.equal(y, x.square().sum(1))
    row_sums(3, x, y, size=19, sign=2, power=1)
    assert (y.tolist(), y._version) == ((2 * x.sum(1)).tolist(), 2)


def test_unsuitable_tensors_are_refused():
    x, y = torch.ones(2, 2), torch.empty(2)
    with pytest.raises(TypeError, match=r"x must be a float32.*float64"):
        row_sums(2, x.double(), y, 2)
    with pytest.raises(ValueError, match="y must be contiguous"):
        row_sums(2, x, x[:, 0], 2)
    with pytest.raises(RuntimeError, match="x requires grad"):
        row_sums(2, x.requires_grad_(), y, 2)


def test_the_library_does_not_load_the_compiler():
    code = "import sys, minitorch_plus.library; print('llvmlite' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
