"""PyTorch's switches between attention kernels. There is one kernel here, so they are hints."""

import contextlib
from collections.abc import Iterator

from ... import _exports
from .sdp_backend import SDPBackend

__all__ = ["SDPBackend", "sdpa_kernel"]


@contextlib.contextmanager
def sdpa_kernel(
    backends: list[SDPBackend] | SDPBackend, set_priority: bool = False
) -> Iterator[None]:
    """A hint that has no effect: one kernel serves every case of attention, in linear memory.

    Example:
        >>> with nn.attention.sdpa_kernel(nn.attention.SDPBackend.MATH):
        ...     F.scaled_dot_product_attention(*torch.ones(3, 1, 2))
        tensor([[1., 1.]])
    """
    for backend in backends if isinstance(backends, list) else [backends]:
        if not isinstance(backend, SDPBackend):
            raise AssertionError(f"expected an SDPBackend or a list of them, not {backend!r}")
    yield


_exports.publish(__name__)
