"""A copy in another dtype, layout or place: ``clone``, ``contiguous`` and ``to``."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._core import CPU, Array, CooArray, Shape, Spec, memory_format as formats
from ..._core.device import DeviceLike, usable_device
from ..._core.dtype import dtype as DType
from ..._core.dtypes import DTYPE_TO_ENUM, DTypeLike, as_dtype, float32
from ..._core.memory_format import contiguous_format, preserve_format
from ..._core.strides import is_dense_in, memory_order
from ..._dispatch import (
    Batch,
    Gradients,
    Kernel,
    OpNode,
    Primitive,
    Tensor,
    bind,
    exact,
    is_sparse,
    is_tensor,
    linear_in,
    public,
)
from ..._kernels.allocation import empty
from ..._kernels.reference import copying
from ..._kernels.reference.elementwise import SMALL
from ..storages.download import can_be_queued, queue_download
from ..storages.pinning import empty_pinned
from .transfer import transfer


class Copy(Primitive):
    kind: DType
    order: Shape | None
    widens = False
    launches_once = True
    jvp = linear_in()

    def infer(self, x: Spec) -> Spec:
        return x.copied(self.kind) if self.order is None else x.like(None, self.kind, self.order)

    def kernel(self, x: Spec) -> Kernel:
        floats = x.dtype.is_floating_point and self.kind.is_floating_point
        small = (
            x.device is CPU and x.size <= SMALL and x.c_contiguous and not (x.form or self.order)
        )
        kind = self.kind._numpy
        if floats and small and (x.dtype is self.kind or float32 in (x.dtype, self.kind)):
            if self.infer(x) == x.like(None, self.kind):
                return exact(lambda array: array.astype(kind, "C"))
        return self.forward

    def queued_kernel(self, x: Spec) -> Kernel | None:
        if not (x.size and hasattr(self.kernel(x), "is_exact")):
            return None
        return lambda array: copying.strided_copy(empty(x.shape, self.kind._numpy), array)

    def forward(self, x: Array) -> Array:
        order = self.order or (None if x.flags.c_contiguous else memory_order(x))
        return copying.copy(x, self.kind._numpy, order)

    def forward_sparse(self, x: CooArray) -> CooArray:
        values = copying.copy(x.values, self.kind._numpy)
        return x.replaced(indices=x.indices.copy(), values=values)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad

    def batch(self, batch: Batch) -> Tensor:
        order = (0, *[dim + 1 for dim in memory_order(batch.result)])
        return bind(Copy(self.kind, order), batch.whole())


def _copy(input: Tensor, kind: DType, memory_format: formats.memory_format | None) -> Tensor:
    if memory_format is None or memory_format is preserve_format:
        return bind(Copy(kind, None), input)
    order = memory_format._order(input._spec.ndim)
    return bind(Copy(kind, order), input)


@public
def clone(input: Tensor, *, memory_format: formats.memory_format | None = None) -> Tensor:
    """A copy with memory of its own. Gradients flow through it.

    For a copy that is cut off from the graph, use ``x.detach().clone()``.

    Args:
        input: The tensor to copy.

    Example:
        >>> x = torch.zeros(2)
        >>> x.clone().add_(1), x
        (tensor([1., 1.]), tensor([0., 0.]))
    """
    return _copy(input, input._dtype, memory_format)


def row_major_copy(input: Tensor) -> Tensor:
    """``clone`` in ``contiguous_format``."""
    return bind(Copy(input._dtype, tuple(range(input._spec.ndim))), input)


def is_contiguous(input: Tensor, memory_format: formats.memory_format = contiguous_format) -> bool:
    """Whether the elements fill their memory in the order of ``memory_format``.

    Args:
        memory_format: The order to test for: row-major by default, or ``channels_last``.

    Example:
        >>> x = torch.zeros(2, 3)
        >>> x.is_contiguous(), x.t().is_contiguous()
        (True, False)
    """
    if memory_format in (contiguous_format, preserve_format):
        return input._spec.c_contiguous and not is_sparse(input)
    order = memory_format._fixed_order
    return len(order) == input._spec.ndim and is_dense_in(input._spec, order)


def contiguous(input: Tensor, memory_format: formats.memory_format = contiguous_format) -> Tensor:
    """The tensor itself if it is contiguous in ``memory_format``, else a copy that is.

    Call it before ``Tensor.view`` on a tensor that was transposed or sliced.

    Args:
        memory_format: The order wanted: row-major by default, or ``channels_last``.

    Example:
        >>> x = torch.zeros(2, 3).t()
        >>> x.stride(), x.contiguous().stride()
        ((1, 3), (2, 1))
    """
    if is_contiguous(input, memory_format):
        return input
    if memory_format is preserve_format:
        raise RuntimeError("preserve memory format is unsupported by the contiguous operator")
    return _copy(input, input._dtype, memory_format)


def _has_format(input: Tensor, memory_format: formats.memory_format) -> bool:
    """Stricter than ``is_contiguous``: one channel is channels-last only if its stride says so."""
    return memory_format is preserve_format or (
        is_contiguous(input, memory_format)
        and (memory_format is contiguous_format or input.stride(1) == 1)
    )


def read_destination(
    args: tuple[Any, ...], device: DeviceLike | None, dtype: DTypeLike | None
) -> tuple[DeviceLike | None, DType | None, tuple[bool, ...]]:
    """The device, the dtype and the trailing flags among the arguments of ``to``."""
    flags: tuple[bool, ...] = ()
    for given in args:
        if isinstance(given, bool):
            flags += (given,)
        elif is_tensor(given):
            device, dtype = given._device, given._dtype
        elif isinstance(given, DType | type) or (type(given) is str and given in DTYPE_TO_ENUM):
            dtype = given
        elif given is not None:
            device = given
    return device, None if dtype is None else as_dtype(dtype), flags


def to(
    input: Tensor,
    *args: Any,
    device: DeviceLike | None = None,
    dtype: DTypeLike | None = None,
    non_blocking: bool = False,
    copy: bool = False,
    memory_format: formats.memory_format | None = None,
) -> Tensor:
    """The tensor with another dtype, device or memory format; itself, if nothing changes.

    The shape is kept, and gradients flow back through it. Floats become integers by rounding
    towards zero.

    Args:
        *args: A dtype; a device; a device and a dtype; or another tensor, for both of its own.
        device: Where the result lives; by default, where the tensor does.
        dtype: The type of the result; by default, the tensor's.
        non_blocking: The host does not wait for a copy to or from a GPU. One from a GPU is in
            pinned memory: synchronize before you read it.
        copy: Makes a copy even if nothing changes.

    Example:
        >>> x = torch.tensor([1.5, -2.7])
        >>> x.to(torch.int32)
        tensor([ 1, -2], dtype=torch.int32)
        >>> x.to("cpu") is x
        True
    """
    device, kind, flags = read_destination(args, device, dtype)
    kind = kind or input._dtype
    if device is not None and (where := usable_device(device)) is not input._device:
        non_blocking = non_blocking or any(flags[:1])
        if non_blocking and where is CPU and can_be_queued(input):
            ready = to(input, dtype=kind, memory_format=memory_format)
            return queue_download(empty_pinned(ready._spec.copied(device=CPU)), ready)
        moved = transfer(input, where, non_blocking)
        return to(moved, dtype=kind, memory_format=memory_format)
    same_format = memory_format is None or _has_format(input, memory_format)
    if kind is input._dtype and same_format and not (copy or any(flags[1:])):
        return input
    return _copy(input, kind, memory_format)


def type_as(input: Tensor, other: Tensor) -> Tensor:
    """The tensor with the dtype and device of ``other``.

    Args:
        other: The tensor to match. Its shape plays no part.

    Example:
        >>> torch.tensor([1, 2]).type_as(torch.ones(5))
        tensor([1., 2.])
    """
    return to(input, other)


def cpu(input: Tensor, memory_format: formats.memory_format | None = None) -> Tensor:
    """The tensor in the host's memory: a copy if it is on a GPU, and else itself.

    Example:
        >>> torch.ones(2).cpu().device
        device(type='cpu')
    """
    return to(input, device="cpu", memory_format=memory_format)


def cuda(
    input: Tensor,
    device: DeviceLike | None = None,
    non_blocking: bool = False,
    memory_format: formats.memory_format | None = None,
) -> Tensor:
    """The tensor on a GPU: a copy, unless it is there already.

    Args:
        device: Which GPU; by default, the current one.

    Example:
        >>> x = torch.ones(2)
        >>> x = x.cuda() if torch.cuda.is_available() else x
    """
    where = usable_device("cuda" if device is None else device)
    if where.type != "cuda":
        raise RuntimeError(f"Invalid device, must be cuda device, not {device!r}")
    return to(input, device=where, non_blocking=non_blocking, memory_format=memory_format)


def cast_method(name: str, kind: DType) -> Callable[..., Tensor]:
    """A method such as ``float``."""

    def method(input: Tensor, *, memory_format: formats.memory_format | None = None) -> Tensor:
        return to(input, dtype=kind, memory_format=memory_format)

    method.__name__ = method.__qualname__ = name
    method.__doc__ = f"""The tensor as ``{kind._name}``; itself, if it has that dtype already.

    Example:
        >>> torch.ones(2).{name}().dtype
        {kind}
    """
    return method


def dim_order(
    input: Tensor, *, ambiguity_check: bool | list[formats.memory_format] = False
) -> Shape:
    """The dimensions as they lie in memory, from the slowest to the fastest.

    ``ambiguity_check`` makes it an error if several orders would do. Given a list of formats,
    only those are candidates.
    """
    shape, strides = input._spec.shape, input._spec.strides
    if is_sparse(input):
        raise AttributeError("a sparse tensor has no dim order")
    if isinstance(ambiguity_check, bool):
        ambiguous = ambiguity_check and (1 in shape or len(set(strides)) < len(strides))
    elif all(isinstance(each, formats.memory_format) for each in ambiguity_check):
        ambiguous = sum(is_contiguous(input, each) for each in ambiguity_check) > 1
    else:
        raise TypeError(f"ambiguity_check is a bool or memory formats, not {ambiguity_check!r}")
    if ambiguous:
        raise RuntimeError(f"shape {list(shape)} and strides {input.stride()} fit several orders")
    return tuple(range(input.ndim)) if is_contiguous(input) else memory_order(input._spec)
