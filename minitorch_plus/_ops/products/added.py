"""Products that are added to a tensor: ``beta * input + alpha * product``."""

from __future__ import annotations

from ..._core import Number
from ..._core.dtype import COMPLEX, INTEGER
from ..._core.dtypes import bool_
from ..._core.promotion import promote_types, scalar_dtype
from ..._core.strides import broadcasts_to
from ..._dispatch import Tensor, bind, is_sparse, public
from ..arguments import as_number
from ..forms import deliver, in_place
from .fixed_rank import outer, require_factors, require_ranks
from .linear import Linear
from .matmul import Matmul, check_same_dtype, require_one_dtype


def _scaled(x: Tensor, factor: Number) -> Tensor:
    """A factor of zero wipes out NaN and infinity too."""
    factor = as_number(factor, "beta and alpha")
    if isinstance(factor, complex) and x._dtype._category != COMPLEX:
        if factor.imag:
            raise RuntimeError(f"the factor {factor} cannot be converted to {x.dtype}")
        factor = factor.real
    if x._dtype._category <= INTEGER:
        factor = int(factor.real)
    if factor == 0:
        return x.clone().zero_()
    return x if factor == 1 or x._dtype is bool_ else x * factor


def _add(
    name: str, input: Tensor, product: Tensor, beta: Number, alpha: Number, out: Tensor | None
) -> Tensor:
    if not broadcasts_to(input._spec.shape, product._spec.shape):
        raise RuntimeError(
            f"{name}: the input's size {list(input.shape)} must match, or broadcast to, "
            f"the product's {list(product.shape)}"
        )
    if is_sparse(product) and not is_sparse(input):
        product = product.to_dense()
    total = _scaled(product, alpha) + _scaled(input.to(product._dtype), beta)
    return deliver(total.to(input._dtype), out)


def _product(name: str, input: Tensor, a: Tensor, b: Tensor, ranks: tuple[int, int]) -> Tensor:
    """``a @ b``. That of 16-bit floats stays in float32, so that the sum is rounded once."""
    check_same_dtype(name, input, a, b)
    require_factors(name, a, b, ranks)
    unrounded = a._dtype._narrow and a._dtype.is_floating_point
    return bind(Matmul(False, False, unrounded), a, b)


@public
def addmm(
    input: Tensor,
    mat1: Tensor,
    mat2: Tensor,
    *,
    beta: Number = 1,
    alpha: Number = 1,
    out: Tensor | None = None,
) -> Tensor:
    """``beta * input + alpha * mm(mat1, mat2)``. A ``beta`` of 0 ignores NaN in ``input``.

    Args:
        input: What to add, which broadcasts to ``(n, m)``.
        mat1, mat2: ``(n, k)`` and ``(k, m)``.
        beta: A factor for the input.
        alpha: A factor for the product.

    Example:
        >>> torch.addmm(torch.tensor([10.0, 20.0]), torch.ones(1, 3), torch.ones(3, 2))
        tensor([[13., 23.]])
    """
    left, right = mat1._spec.shape, mat2._spec.shape
    is_layer = len(left) == len(right) == 2 and (left[1], *input._spec.shape) == right
    if is_layer and beta == alpha == 1 and not is_sparse(mat1):
        require_one_dtype("addmm", input._dtype, mat1._dtype, mat2._dtype)
        return deliver(bind(Linear(), mat1, mat2.t(), input), out)
    return _add("addmm", input, _product("addmm", input, mat1, mat2, (2, 2)), beta, alpha, out)


@public
def addmv(
    input: Tensor,
    mat: Tensor,
    vec: Tensor,
    *,
    beta: Number = 1,
    alpha: Number = 1,
    out: Tensor | None = None,
) -> Tensor:
    """``beta * input + alpha * mv(mat, vec)``."""
    return _add("addmv", input, _product("addmv", input, mat, vec, (2, 1)), beta, alpha, out)


@public
def baddbmm(
    input: Tensor,
    batch1: Tensor,
    batch2: Tensor,
    *,
    beta: Number = 1,
    alpha: Number = 1,
    out: Tensor | None = None,
) -> Tensor:
    """``beta * input + alpha * bmm(batch1, batch2)``.

    The other arguments are those of ``addmm``.

    Args:
        input: What to add, which broadcasts to ``(b, n, m)``.
        batch1, batch2: ``(b, n, k)`` and ``(b, k, m)``.

    Example:
        >>> torch.baddbmm(torch.zeros(4), torch.ones(5, 2, 3), torch.ones(5, 3, 4)).shape
        torch.Size([5, 2, 4])
    """
    product = _product("baddbmm", input, batch1, batch2, (3, 3))
    return _add("baddbmm", input, product, beta, alpha, out)


@public
def addbmm(
    input: Tensor,
    batch1: Tensor,
    batch2: Tensor,
    *,
    beta: Number = 1,
    alpha: Number = 1,
    out: Tensor | None = None,
) -> Tensor:
    """``beta * input + alpha * bmm(batch1, batch2).sum(0)``."""
    products = _product("addbmm", input, batch1, batch2, (3, 3))
    return _add("addbmm", input, products.sum(0, dtype=products._dtype), beta, alpha, out)


@public
def addr(
    input: Tensor,
    vec1: Tensor,
    vec2: Tensor,
    *,
    beta: Number = 1,
    alpha: Number = 1,
    out: Tensor | None = None,
) -> Tensor:
    """``beta * input + alpha * outer(vec1, vec2)``, in the dtype to which all three promote."""
    require_ranks("addr", vec1, vec2, (1, 1))
    kind = promote_types(input.dtype, promote_types(vec1.dtype, vec2.dtype))
    for name, factor in (("beta", beta), ("alpha", alpha)):
        given = scalar_dtype(as_number(factor, name))
        if (given is bool_ and kind is not bool_) or given._differentiable > kind._differentiable:
            raise RuntimeError(f"addr: {name}={factor} does not suit a result of {kind}")
    product = outer(vec1.to(kind), vec2.to(kind))
    if alpha == 0 and kind._differentiable:  # unlike a matrix product's, these NaNs are kept
        product, alpha = product * 0, 1
    return _add("addr", input.to(kind), product, beta, alpha, out)


addmm_ = in_place(addmm)
addmv_ = in_place(addmv)
baddbmm_ = in_place(baddbmm)
addbmm_ = in_place(addbmm)
addr_ = in_place(addr)
