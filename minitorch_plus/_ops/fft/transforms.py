"""The transforms in one, two and any number of dimensions."""

from __future__ import annotations

from ..._dispatch import Tensor, public
from ..arguments import Dims, as_int
from ..forms import deliver
from .planning import from_half, one_length, to_half, whole


@public
def fft(
    input: Tensor,
    n: int | None = None,
    dim: int = -1,
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    r"""The discrete Fourier transform along ``dim``.

    .. math::

        y_k = \sum_{j=0}^{n-1} x_j \, e^{-2 \pi i j k / n}

    Args:
        input: The signals, real or complex. The result is complex, with ``n`` values along ``dim``.
        n: The length to which each signal is first cut, or padded with zeros.
        norm: Which direction divides by the length: ``"backward"``, the default, or ``"forward"``.
            With ``"ortho"``, both divide by its square root.

    Example:
        >>> torch.fft.fft(torch.tensor([1.0, 2.0]))
        tensor([ 3.+0.j, -1.+0.j])
    """
    return deliver(whole("fft", input, one_length(n), as_int(dim, "dim"), norm, inverse=False), out)


@public
def fft2(
    input: Tensor,
    s: Dims = None,
    dim: Dims = (-2, -1),
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """``fftn``, by default over the last two dimensions."""
    return deliver(whole("fft2", input, s, dim, norm, inverse=False), out)


@public
def fftn(
    input: Tensor,
    s: Dims = None,
    dim: Dims = None,
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """``fft`` over several dimensions, whose lengths are ``s``.

    By default they are the last ``len(s)``, or all. A length of -1 leaves that dimension as it is.
    """
    return deliver(whole("fftn", input, s, dim, norm, inverse=False), out)


@public
def ifft(
    input: Tensor,
    n: int | None = None,
    dim: int = -1,
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The inverse of ``fft``."""
    return deliver(whole("ifft", input, one_length(n), as_int(dim, "dim"), norm, inverse=True), out)


@public
def ifft2(
    input: Tensor,
    s: Dims = None,
    dim: Dims = (-2, -1),
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """``ifftn``, by default over the last two dimensions."""
    return deliver(whole("ifft2", input, s, dim, norm, inverse=True), out)


@public
def ifftn(
    input: Tensor,
    s: Dims = None,
    dim: Dims = None,
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """``ifft`` over several dimensions, whose lengths are ``s``."""
    return deliver(whole("ifftn", input, s, dim, norm, inverse=True), out)


@public
def rfft(
    input: Tensor,
    n: int | None = None,
    dim: int = -1,
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The first ``n // 2 + 1`` values of the ``fft`` of a real signal, which imply the rest.

    The other arguments are those of ``fft.fft``.

    Args:
        input: The real signals.

    Example:
        >>> torch.fft.rfft(torch.ones(5, 8)).shape
        torch.Size([5, 5])
    """
    return deliver(
        to_half("rfft", input, one_length(n), as_int(dim, "dim"), norm, inverse=False), out
    )


@public
def rfft2(
    input: Tensor,
    s: Dims = None,
    dim: Dims = (-2, -1),
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """``rfftn``, by default over the last two dimensions."""
    return deliver(to_half("rfft2", input, s, dim, norm, inverse=False), out)


@public
def rfftn(
    input: Tensor,
    s: Dims = None,
    dim: Dims = None,
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """``rfft`` over several dimensions, whose lengths are ``s``. Only the last is halved."""
    return deliver(to_half("rfftn", input, s, dim, norm, inverse=False), out)


@public
def irfft(
    input: Tensor,
    n: int | None = None,
    dim: int = -1,
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The inverse of ``rfft``. Without the length ``n``, the signal gets an even one."""
    return deliver(
        from_half("irfft", input, one_length(n), as_int(dim, "dim"), norm, inverse=True), out
    )


@public
def irfft2(
    input: Tensor,
    s: Dims = None,
    dim: Dims = (-2, -1),
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """``irfftn``, by default over the last two dimensions."""
    return deliver(from_half("irfft2", input, s, dim, norm, inverse=True), out)


@public
def irfftn(
    input: Tensor,
    s: Dims = None,
    dim: Dims = None,
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """``irfft`` over several dimensions, whose lengths are ``s``. Only the last is halved."""
    return deliver(from_half("irfftn", input, s, dim, norm, inverse=True), out)


@public
def hfft(
    input: Tensor,
    n: int | None = None,
    dim: int = -1,
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The real spectrum, of length ``n``, of a Hermitian signal whose first half is given."""
    return deliver(
        from_half("hfft", input, one_length(n), as_int(dim, "dim"), norm, inverse=False), out
    )


@public
def hfft2(
    input: Tensor,
    s: Dims = None,
    dim: Dims = (-2, -1),
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """``hfftn``, by default over the last two dimensions."""
    return deliver(from_half("hfft2", input, s, dim, norm, inverse=False), out)


@public
def hfftn(
    input: Tensor,
    s: Dims = None,
    dim: Dims = None,
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """``hfft`` over several dimensions, whose lengths are ``s``. Only the last is halved."""
    return deliver(from_half("hfftn", input, s, dim, norm, inverse=False), out)


@public
def ihfft(
    input: Tensor,
    n: int | None = None,
    dim: int = -1,
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The inverse of ``hfft``."""
    return deliver(
        to_half("ihfft", input, one_length(n), as_int(dim, "dim"), norm, inverse=True), out
    )


@public
def ihfft2(
    input: Tensor,
    s: Dims = None,
    dim: Dims = (-2, -1),
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """``ihfftn``, by default over the last two dimensions."""
    return deliver(to_half("ihfft2", input, s, dim, norm, inverse=True), out)


@public
def ihfftn(
    input: Tensor,
    s: Dims = None,
    dim: Dims = None,
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """``ihfft`` over several dimensions, whose lengths are ``s``. Only the last is halved."""
    return deliver(to_half("ihfftn", input, s, dim, norm, inverse=True), out)
