"""The methods of ``Tensor`` that multiply matrices."""

from ..._dispatch import Methods
from ..pointwise.operators import operator
from . import added, fixed_rank, matmul as _matmul, tensor_products


class ProductMethods(Methods):
    __slots__ = ()

    __matmul__ = operator(_matmul.matmul)
    __rmatmul__ = operator(_matmul.matmul, reflected=True)
    addbmm = added.addbmm
    addbmm_ = added.addbmm_
    addmm = added.addmm
    addmm_ = added.addmm_
    addmv = added.addmv
    addmv_ = added.addmv_
    addr = added.addr
    addr_ = added.addr_
    baddbmm = added.baddbmm
    baddbmm_ = added.baddbmm_
    bmm = fixed_rank.bmm
    cross = tensor_products.cross
    dot = fixed_rank.dot
    ger = fixed_rank.outer
    inner = tensor_products.inner
    kron = tensor_products.kron
    matmul = _matmul.matmul
    mm = fixed_rank.mm
    mv = fixed_rank.mv
    outer = fixed_rank.outer
    vdot = fixed_rank.vdot
