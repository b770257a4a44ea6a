"""The short-time Fourier transform and its inverse."""

from __future__ import annotations

import warnings

from ..._core import Array
from ..._dispatch import Tensor, public, require_tensor
from ..arguments import as_int
from ..creation.ranges import arange
from ..padding.constant_pad import constant_pad_nd
from ..padding.pad import pad
from ..value_check import check_values
from ..views.view_as_real import view_as_real
from .real_fourier import resized
from .transforms import fft, ifft, irfft, rfft


def _framing(
    name: str, like: Tensor, n_fft: int, hop: int | None, length: int | None, window: Tensor | None
) -> tuple[int, Tensor]:
    """The step between frames, and the window, which is flat if none was given."""
    hop = n_fft // 4 if hop is None else as_int(hop, "hop_length")
    length = n_fft if length is None else as_int(length, "win_length")
    if hop <= 0 or not 0 < length <= n_fft:
        raise RuntimeError(
            f"{name}: expected hop_length > 0 and 0 < win_length <= n_fft, but got "
            f"hop_length={hop}, win_length={length} and n_fft={n_fft}"
        )
    if window is None:
        return hop, like.new_ones(length, dtype=like.dtype.to_real())
    require_tensor(window, name, "window")
    if window.shape != (length,):
        raise RuntimeError(
            f"{name}: expected a 1D window of win_length={length}, not shape {list(window.shape)}"
        )
    return hop, window


def _padded(x: Tensor, zeros: int) -> Tensor:
    """Shares the zeros between the two ends."""
    return constant_pad_nd(x, (zeros // 2, zeros - zeros // 2)) if zeros else x


@public
def stft(
    input: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    pad_mode: str = "reflect",
    normalized: bool = False,
    onesided: bool | None = None,
    return_complex: bool | None = None,
    align_to_window: bool | None = None,
) -> Tensor:
    """The spectra of overlapping frames, of shape ``([batch,] frequencies, frames)``.

    Args:
        input: A signal, or a batch of them.
        n_fft: The length of a frame.
        hop_length: The step between frames; by default ``n_fft // 4``.
        win_length: The length of the window, which sits in the middle of a frame.
        window: What each frame is multiplied by; by default ones.
        center: Pad both ends, so that frame t has its middle at ``t * hop_length``.
        pad_mode: How to pad, as in ``nn.functional.pad``.
        normalized: Divide by the square root of ``n_fft``.
        onesided: Leave out the negative frequencies; the default for real signals.
        return_complex: Required for real signals. If False, a last dimension holds the two parts.
        align_to_window: Without ``center``, start the window, and not its frame, at the first
            sample.
    """
    if not input.dtype._differentiable or input.ndim not in (1, 2):
        raise RuntimeError(
            f"stft: expected a 1D or 2D tensor of floating point or complex values, not "
            f"{input.dtype} of shape {list(input.shape)}"
        )
    hop, window = _framing("stft", input, n_fft, hop_length, win_length, window)
    is_complex = input.is_complex() or window.is_complex()
    if return_complex is None and not is_complex:
        raise RuntimeError("stft requires the return_complex parameter be given for real inputs")
    if onesided and is_complex:
        raise RuntimeError("stft: Cannot have onesided output if window or input is complex")
    if center and align_to_window is not None:
        raise RuntimeError("stft: align_to_window should only be set when center is False")
    if center:
        input = pad(input[None], (n_fft // 2, n_fft // 2), pad_mode)[0]
    if n_fft > input.shape[-1]:
        raise RuntimeError(f"stft: expected 0 < n_fft <= {input.shape[-1]}, but got n_fft={n_fft}")
    if align_to_window:
        input = _padded(input, n_fft - len(window))
    frames = input.unfold(-1, n_fft, hop) * _padded(window, n_fft - len(window))
    transform = fft if is_complex or onesided is False else rfft
    spectra = transform(frames, norm="ortho" if normalized else None).mT
    return view_as_real(spectra) if return_complex is False else spectra


def _overlap_add(frames: Tensor, hop: int) -> Tensor:
    count, n_fft = frames.shape[-2:]
    length = n_fft + hop * (count - 1)
    places = arange(length, device=frames.device).unfold(0, n_fft, hop).flatten()
    return frames.new_zeros((*frames.shape[:-2], length)).index_add(-1, places, frames.flatten(-2))


def _check_coverage(lowest: Array) -> None:
    if lowest < 1e-11:
        raise RuntimeError(f"istft: the windows leave a gap (window overlap add min: {lowest})")


@public
def istft(
    input: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    normalized: bool = False,
    onesided: bool | None = None,
    length: int | None = None,
    return_complex: bool = False,
) -> Tensor:
    """The signal whose ``stft``, with the same settings, is closest to the input.

    The windows must cover every sample. ``length`` cuts the result, or adds zeros to it.

    Example:
        >>> x, window = torch.randn(64), torch.hann_window(16)
        >>> spectra = torch.stft(x, 16, window=window, return_complex=True)
        >>> torch.allclose(torch.istft(spectra, 16, window=window), x, atol=1e-5)
        True
    """
    if not input.is_complex() or input.ndim not in (2, 3) or not input.numel():
        raise RuntimeError(
            f"istft requires a complex 2D or 3D tensor that is not empty, not {input.dtype} of "
            f"shape {list(input.shape)}"
        )
    hop, window = _framing("istft", input, n_fft, hop_length, win_length, window)
    onesided = input.shape[-2] != n_fft if onesided is None else onesided
    if input.shape[-2] != (expected := n_fft // 2 + 1 if onesided else n_fft):
        raise RuntimeError(f"istft: expected {expected} frequencies, but got {input.shape[-2]}")
    if hop > len(window):
        raise RuntimeError(f"istft: expected hop_length <= win_length, not {hop} > {len(window)}")
    if onesided if return_complex else window.is_complex():
        raise RuntimeError("istft: a complex window or result needs return_complex and both sides")
    window, norm = _padded(window, n_fft - len(window)), "ortho" if normalized else None
    frames = (ifft if return_complex else irfft)(input.mT, n_fft, norm=norm)

    signal = _overlap_add(frames * window, hop)
    envelope = _overlap_add((window * window).expand(input.shape[-1], n_fft), hop)
    start = n_fft // 2 if center else 0
    kept = slice(start, len(envelope) - start if length is None else start + length)
    signal, envelope = signal[..., kept], envelope[kept]
    check_values(_check_coverage, envelope.detach().abs().min())
    signal = signal / envelope
    if length is None or length == signal.shape[-1]:
        return signal
    warnings.warn(f"istft: padded {signal.shape[-1]} samples with zeros to {length}", stacklevel=3)
    return resized(signal, signal.ndim - 1, length)
