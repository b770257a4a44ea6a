import numpy as np
import pytest
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus as torch


@pytest.mark.parametrize("norm", [None, "ortho", "forward"])
@pytest.mark.parametrize("name", ["fft", "ifft", "rfft", "irfft", "hfft", "ihfft"])
def test_values_and_two_derivatives_match(name, norm):
    def program(t, x):
        one, two, any_number = (getattr(t.fft, name + suffix) for suffix in ("", "2", "n"))
        x = x * x
        return one(x, 7, 1, norm), one(x), two(x, norm=norm), any_number(x, (3, 6), (2, 0), norm)

    kind = np.float64 if name in ("rfft", "ihfft") else np.complex128
    same_with_gradients(program, sample(3, 4, 5, dtype=kind))


@pytest.mark.parametrize("kind", [np.bool_, np.int64, np.float32, np.complex64])
def test_precision_follows_the_input(kind):
    same(lambda t, x: [t.fft.fft(x), t.fft.irfft(x), t.fft.ifftn(x)], np.arange(6).astype(kind))


@pytest.mark.parametrize("n", range(1, 9))
def test_a_real_signal_survives_the_round_trip(n):
    x = torch.tensor(sample(2, n))
    assert torch.allclose(torch.fft.irfft(torch.fft.rfft(x), n), x)
    assert torch.allclose(torch.fft.hfft(torch.fft.ihfft(x), n), x)


@pytest.mark.parametrize("n", [0, 1, 4, 5])
def test_frequencies_and_shifts_match(n):
    same(lambda t: [t.fft.fftfreq(n, 0.1), t.fft.rfftfreq(n + 1, d=2, dtype=t.float64)])
    same(lambda t, x: [t.fft.fftshift(x), t.fft.ifftshift(x, 1)], sample(3, n))


@pytest.mark.parametrize(
    "call",
    [
        lambda t, x: t.fft.fft(x, 0),
        lambda t, x: t.fft.fft(x, -1),
        lambda t, x: t.fft.fft(x[0, 0]),
        lambda t, x: t.fft.fft(x.half()),
        lambda t, x: t.fft.fft(x, norm="unit"),
        lambda t, x: t.fft.rfft(x * 1j),
        lambda t, x: t.fft.irfft(x[:, :1]),
        lambda t, x: t.fft.fftn(x, dim=(0, 0)),
        lambda t, x: t.fft.fftn(x, (2, 2, 2)),
        lambda t, x: t.fft.fft2(x[0]),
    ],
)
def test_bad_arguments_are_refused(call):
    same_error(call, sample(2, 3))
