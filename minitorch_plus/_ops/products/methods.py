"""The methods of ``Tensor`` that multiply matrices."""

from ..._dispatch import Methods
from ..pointwise.operators import operator
from . import added, functions


class ProductMethods(Methods):
    __slots__ = ()

    __matmul__ = operator(functions.matmul)
    __rmatmul__ = operator(functions.matmul, reflected=True)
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
    bmm = functions.bmm
    cross = functions.cross
    dot = functions.dot
    ger = functions.ger
    inner = functions.inner
    kron = functions.kron
    matmul = functions.matmul
    mm = functions.mm
    mv = functions.mv
    outer = functions.outer
    vdot = functions.vdot
