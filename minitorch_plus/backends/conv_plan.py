"""A convolution whose algorithms the user chooses."""

from __future__ import annotations

from collections.abc import Sequence

from .._core import dtypes, namespace_of
from .._core.device import DeviceLike, usable_device
from .._core.size import Size
from .._dispatch import bind, require_tensor
from .._dispatch.graph.writes import check_distinct, mark_written
from .._dispatch.memory import read
from .._kernels.reference.convolution.plan import Plan
from .._ops.arguments import Sizes, new_shape
from .._ops.convolution.arguments import convolution_geometry
from .._ops.convolution.convolution_pass import INPUT, OUTPUT, WEIGHT, Convolution
from .._ops.forms import deliver
from .._tensor import Tensor


class ConvPlan:
    """A convolution of fixed shapes, with a choice of algorithm for each of its three passes.

    With ``gemm`` (im2col), ``implicit_gemm``, ``direct`` and ``winograd_2x2`` (which has no
    ``backward_filter``), a result depends only on its own window, and is exactly zero where every
    product is. ``auto`` chooses among these by rule, or on a GPU by timing when
    ``backends.cudnn.benchmark`` is set.

    ``winograd``, whose tiles are up to 4x4, and ``fft`` can be faster, but spread rounding errors
    over a tile or the whole image: a zero may come out slightly negative, and a huge pixel moves
    outputs that can't see it. The passes are differentiable, unless ``out`` is given.

    Args:
        input_shape: ``(N, channels, *size)``, in one to three spatial dimensions.
        weight_shape: ``(filters, channels / groups, *kernel)``.
        stride: As for ``conv2d``; so are ``padding``, ``dilation`` and ``groups``.
        dtype: That of every tensor; the default dtype if None.
        device: Where every tensor is.
        forward: The algorithm of that pass; likewise ``backward_data`` and ``backward_filter``.

    Raises:
        ValueError: If an algorithm is unknown, or doesn't apply to these shapes.

    Example:
        >>> plan = torch.backends.ConvPlan((1, 2, 4, 4), (1, 2, 3, 3), forward="winograd")
        >>> plan.algorithms["forward"], plan.output_shape
        ('winograd', torch.Size([1, 1, 2, 2]))
        >>> workspace = torch.empty(plan.workspace_bytes, dtype=torch.uint8)
        >>> plan.forward(torch.ones(1, 2, 4, 4), torch.ones(1, 2, 3, 3), workspace=workspace)
        tensor([[[[18., 18.],
                  [18., 18.]]]])
    """

    def __init__(
        self,
        input_shape: Sequence[int],
        weight_shape: Sequence[int],
        stride: Sizes = 1,
        padding: Sizes | str = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        dtype: dtypes.DTypeLike | None = None,
        device: DeviceLike | None = None,
        forward: str = "auto",
        backward_data: str = "auto",
        backward_filter: str = "auto",
    ) -> None:
        shapes = new_shape((input_shape,)), new_shape((weight_shape,))
        geometry = convolution_geometry(*shapes, stride, padding, dilation, groups)
        self.dtype = kind = dtypes.get_default_dtype() if dtype is None else dtypes.as_dtype(dtype)
        self.device = usable_device(device)
        if kind._narrow:
            kind = dtypes.complex64 if kind.is_complex else dtypes.float32
        choices = forward, backward_data, backward_filter
        self._plan = Plan(geometry, kind._numpy, choices, namespace_of(self.device))

    @property
    def output_shape(self) -> Size:
        """The shape of ``forward``'s result."""
        return Size(self._plan.geometry.output_shape)

    @property
    def workspace_bytes(self) -> int:
        """The size of a uint8 workspace that serves any of the three passes."""
        return self._plan.workspace_bytes

    @property
    def algorithms(self) -> dict[str, str]:
        """The algorithm of each pass, by the name of the pass."""
        return dict(self._plan.algorithms)

    def forward(
        self, x: Tensor, weight: Tensor, out: Tensor | None = None, workspace: Tensor | None = None
    ) -> Tensor:
        """The convolution of ``x`` with ``weight``."""
        return self._run(OUTPUT, x, weight, out, workspace)

    def backward_data(
        self,
        grad: Tensor,
        weight: Tensor,
        out: Tensor | None = None,
        workspace: Tensor | None = None,
    ) -> Tensor:
        """The gradient of the input, from that of the output."""
        return self._run(INPUT, grad, weight, out, workspace)

    def backward_filter(
        self, x: Tensor, grad: Tensor, out: Tensor | None = None, workspace: Tensor | None = None
    ) -> Tensor:
        """The gradient of the weight, from that of the output."""
        return self._run(WEIGHT, x, grad, out, workspace)

    def _run(
        self, computes: int, a: Tensor, b: Tensor, out: Tensor | None, workspace: Tensor | None
    ) -> Tensor:
        for tensor in (a, b):
            require_tensor(tensor, "ConvPlan")
            if (tensor.dtype, tensor.device) != (self.dtype, self.device):
                raise RuntimeError(
                    f"this plan is for {self.dtype} on {self.device}, "
                    f"but got {tensor.dtype} on {tensor.device}"
                )
        block = None if workspace is None else self._block(workspace, a, b, out)
        op = Convolution(self._plan.geometry, computes, False, self._plan)
        return deliver(bind(op, a, b, None, block), out)

    def _block(self, workspace: Tensor, *others: Tensor | None) -> Tensor:
        require_tensor(workspace, "ConvPlan", "workspace")
        usable = workspace.dtype is dtypes.uint8 and workspace.is_contiguous()
        if (
            not usable
            or workspace.device != self.device
            or workspace.numel() < self.workspace_bytes
        ):
            raise ValueError(
                f"the workspace must be a contiguous uint8 tensor of at least "
                f"{self.workspace_bytes} bytes on {self.device}, not {workspace.dtype} "
                f"{list(workspace.shape)} on {workspace.device}"
            )
        check_distinct(workspace._spec)
        block = workspace.view(-1)[: self.workspace_bytes]
        overlaps = namespace_of(self.device).may_share_memory
        if any(other is not None and overlaps(read(block), read(other)) for other in others):
            raise ValueError("the workspace shares memory with an operand or with out")
        mark_written(workspace)
        return block
