"""New tensors of random values.

Shared parameters:
    *sizes, size: The shape: several ints or one sequence, which may also be given as ``size``.
    input: The tensor to take after. Its values are not read.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Unpack, cast

from ..._core import Array, memory_format as formats
from ..._core.dtypes import int64
from ..._core.strides import broadcast_shape
from ..._dispatch import Tensor, is_tensor, public
from ..._kernels.reference import sampling
from ..arguments import Sizes, as_int
from ..creation.filled import empty, empty_like
from ..creation.options import Options
from ..forms import deliver
from ..value_check import check_values
from .continuous import normal_, uniform_
from .discrete import random_, whole_numbers
from .draw import draw, with_zero_gradient
from .generator import Generator


def _finish(result: Tensor, requires_grad: bool) -> Tensor:
    return result.requires_grad_() if requires_grad else result


def _int64_by_default(options: Options) -> Options:
    if options.get("dtype") is None and options.get("out") is None:
        options["dtype"] = int64
    return options


def _bind(function: str, names: str, given: Sequence[Any], named: Any) -> list[Any]:
    """The values of ``(low, high, ...)``, taken out of ``named``; ``low`` may be left out."""
    wanted = names.split()
    values = {name: named.pop(name) for name in wanted if name in named}
    if "low" not in values and len(given) + len(values) < len(wanted):
        values["low"] = 0
    missing = [name for name in wanted if name not in values]
    if len(missing) != len(given):
        raise TypeError(f"{function}() takes ({', '.join(wanted)}), where low is optional: {given}")
    values.update(zip(missing, given, strict=True))
    return [values[name] for name in wanted]


@public
def rand(
    *sizes: Sizes,
    size: Sizes | None = None,
    generator: Generator | None = None,
    **options: Unpack[Options],
) -> Tensor:
    """A tensor of values that are uniform in [0, 1).

    Example:
        >>> x = torch.rand(2, 3)
        >>> x.shape, x.floor().unique()
        (torch.Size([2, 3]), tensor([0.]))
    """
    tracked = options.pop("requires_grad", False)
    return _finish(uniform_(empty(*sizes, size=size, **options), generator=generator), tracked)


@public
def randn(
    *sizes: Sizes,
    size: Sizes | None = None,
    generator: Generator | None = None,
    **options: Unpack[Options],
) -> Tensor:
    """A tensor of normal values, with mean 0 and variance 1.

    Example:
        >>> torch.randn(2, 3).shape
        torch.Size([2, 3])
    """
    tracked = options.pop("requires_grad", False)
    return _finish(normal_(empty(*sizes, size=size, **options), generator=generator), tracked)


@public
def randint(*arguments: Any, generator: Generator | None = None, **options: Any) -> Tensor:
    """``randint(low=0, high, size)``: integers from ``low`` up to but not including ``high``.

    Args:
        *arguments: ``high, size`` or ``low, high, size``, where ``size`` is a tuple.
        **options: Any of those by name, and the keywords of ``zeros``. The dtype is int64 by
            default.

    Example:
        >>> torch.randint(1, 4, (100,)).unique()
        tensor([1, 2, 3])
    """
    low, high, size = _bind("randint", "low high size", arguments, options)
    if not isinstance(size, tuple | list):
        raise TypeError(f"randint(): size must be a tuple of ints, not {size!r}")
    tracked = options.pop("requires_grad", False)
    result = empty(size, **_int64_by_default(cast(Options, options)))
    return _finish(random_(result, low, as_int(high, "high"), generator=generator), tracked)


@public
def randperm(n: int, *, generator: Generator | None = None, **options: Unpack[Options]) -> Tensor:
    """The integers from 0 to ``n - 1`` in a random order, as int64 by default.

    Args:
        n: How many.

    Example:
        >>> torch.randperm(4).sort().values
        tensor([0, 1, 2, 3])
    """
    tracked = options.pop("requires_grad", False)
    result = empty(as_int(n, "n"), **_int64_by_default(options))
    if n - 1 > whole_numbers(result._dtype)[1]:
        raise RuntimeError(f"randperm: n={n} is too large for {result.dtype}")
    return _finish(draw(result, sampling.fill_permutation, generator), tracked)


@public
def rand_like(
    input: Tensor,
    *,
    generator: Generator | None = None,
    memory_format: formats.memory_format | None = None,
    **options: Unpack[Options],
) -> Tensor:
    """``rand`` with the shape, dtype, device and layout of ``input``.

    Example:
        >>> keep = torch.rand_like(torch.zeros(2, 3)) < 0.9
        >>> keep.shape
        torch.Size([2, 3])
    """
    tracked = options.pop("requires_grad", False)
    result = empty_like(input, memory_format=memory_format, **options)
    return _finish(uniform_(result, generator=generator), tracked)


@public
def randn_like(
    input: Tensor,
    *,
    generator: Generator | None = None,
    memory_format: formats.memory_format | None = None,
    **options: Unpack[Options],
) -> Tensor:
    """``randn`` with the shape, dtype, device and layout of ``input``.

    Example:
        >>> torch.randn_like(torch.zeros(2, 3)).shape
        torch.Size([2, 3])
    """
    tracked = options.pop("requires_grad", False)
    result = empty_like(input, memory_format=memory_format, **options)
    return _finish(normal_(result, generator=generator), tracked)


@public
def randint_like(
    input: Tensor, *bounds: int | Tensor, generator: Generator | None = None, **options: Any
) -> Tensor:
    """``randint_like(input, low=0, high)``: ``randint`` with the shape and dtype of ``input``.

    Args:
        *bounds: ``high``, or ``low, high``. The upper one is left out.
        **options: Those by name, and the keywords of ``zeros_like``.

    Example:
        >>> torch.randint_like(torch.empty(100), 2).unique()
        tensor([0., 1.])
    """
    low, high = _bind("randint_like", "low high", bounds, options)
    high = as_int(high.long() if is_tensor(high) else high, "high")
    tracked = options.pop("requires_grad", False)
    return _finish(random_(empty_like(input, **options), low, high, generator=generator), tracked)


@public
def normal(
    mean: float | Tensor,
    std: float | Tensor = 1.0,
    size: Sequence[int] | None = None,
    *,
    generator: Generator | None = None,
    **options: Unpack[Options],
) -> Tensor:
    """Normal values. ``mean`` and ``std`` are tensors that broadcast, or numbers with a ``size``.

    The gradient by either is zero; write ``mean + std * randn_like(mean)`` to train them.

    Args:
        mean: The centre of each value's distribution.
        std: Its standard deviation.
        size: The shape, if both are numbers. Only then does it take a dtype, a device and the like.

    Example:
        >>> torch.normal(torch.tensor([10.0, 20.0]), 0.01).round()
        tensor([10., 20.])
        >>> torch.normal(0.0, 1.0, (2, 3)).shape
        torch.Size([2, 3])
    """
    if size is not None:
        tracked = options.pop("requires_grad", False)
        result = empty(size, **options)
        return _finish(normal_(result, mean, std, generator=generator), tracked)  # type: ignore[arg-type]
    tensors = [value for value in (mean, std) if is_tensor(value)]
    if not tensors or not options.keys() <= {"out"}:
        raise TypeError(
            f"normal() takes a size and factory keywords only with two numbers, and needs a size "
            f"then; got {type(mean).__name__}, {type(std).__name__} and {list(options)}"
        )
    if is_tensor(std):
        if std._dtype.is_complex:
            raise RuntimeError(f"normal expects the standard deviation to be real, not {std.dtype}")
        check_values(_check_deviations, std)
    result = tensors[0].new_empty(broadcast_shape(*(tensor.shape for tensor in tensors)))
    if is_tensor(std):
        normal_(result, generator=generator).mul_(std.detach())
    else:
        normal_(result, 0, std, generator=generator)
    result.add_(mean.detach() if is_tensor(mean) else mean)
    return deliver(with_zero_gradient(result, *tensors), options.get("out"))


def _check_deviations(std: Array) -> None:
    if not (std >= 0).all():
        raise RuntimeError(f"normal expects all elements of std >= 0.0, not {std.min().item()}")
