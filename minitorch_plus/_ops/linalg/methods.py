"""What this family adds to ``Tensor``."""

from ..._dispatch import Methods
from . import functions


class LinalgMethods(Methods):
    __slots__ = ()

    cholesky = functions.cholesky
    cholesky_inverse = functions.cholesky_inverse
    cholesky_solve = functions.cholesky_solve
    det = functions.det
    geqrf = functions.geqrf
    inverse = functions.inverse
    logdet = functions.logdet
    lu = functions.lu
    lu_solve = functions.lu_solve
    matrix_exp = functions.matrix_exp
    matrix_power = functions.matrix_power
    orgqr = functions.orgqr
    ormqr = functions.ormqr
    pinverse = functions.pinverse
    qr = functions.qr
    slogdet = functions.slogdet
    svd = functions.svd
    triangular_solve = functions.triangular_solve
