import pytest
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus as torch


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"hop_length": 3, "normalized": True, "pad_mode": "constant"},
        {"center": False, "onesided": False},
    ],
)
@pytest.mark.parametrize("width", [5, 6])
def test_stft_matches(settings, width):
    same_with_gradients(
        lambda t, x, w: x.stft(10, win_length=width, window=w, return_complex=True, **settings),
        sample(2, 31),
        sample(width),
    )


def test_aligned_windows_run_from_the_first_sample_to_the_last():
    settings = {"center": False, "return_complex": True, "align_to_window": True}
    same(lambda t, x, w: t.stft(x, 10, 3, 6, w, **settings), sample(31), sample(6))
    sums = torch.stft(torch.arange(6.0), 4, 1, 3, torch.ones(3), **settings)[0]
    assert sums.tolist() == [3, 6, 9, 12]


@pytest.mark.parametrize(
    "settings",
    [{}, {"length": 9, "normalized": True}, {"center": False}, {"return_complex": True}],
)
@pytest.mark.parametrize("n_fft", [7, 8])
def test_istft_matches(settings, n_fft):
    rows = n_fft if "return_complex" in settings else n_fft // 2 + 1
    same_with_gradients(
        lambda t, x, w: t.istft(x, n_fft, 3, window=w, **settings),
        sample(2, rows, 6, dtype="complex128"),
        sample(n_fft) + 3,
    )


def test_istft_refuses_windows_that_leave_gaps():
    same_error(
        lambda t, x: t.istft(x, 8, 8, window=t.hann_window(8)), sample(5, 4, dtype="complex64")
    )


@pytest.mark.parametrize("name", torch.signal.windows.__all__)
def test_signal_windows_match(name):
    extra = {"a": [0.5, 0.3, 0.2]} if name == "general_cosine" else {}
    cases = [(n, sym) for n in (0, 1, 2, 7, 8) for sym in (True, False)]
    same(lambda t: [getattr(t.signal.windows, name)(n, sym=sym, **extra) for n, sym in cases])
    same_error(lambda t: getattr(t.signal.windows, name)(-1, **extra))


@pytest.mark.parametrize("name", ["bartlett", "blackman", "hamming", "hann", "kaiser"])
def test_periodic_windows_match(name):
    cases = [(n, periodic) for n in (0, 1, 2, 7, 8) for periodic in (True, False)]
    same(lambda t: [getattr(t, f"{name}_window")(*case, dtype=t.float64) for case in cases])
    same_error(lambda t: getattr(t, f"{name}_window")(4, dtype=t.int64))
