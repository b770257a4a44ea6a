"""What this family adds to ``Tensor``."""

from ..._dispatch import Methods
from . import (
    cholesky as _cholesky,
    cholesky_solve as _cholesky_solve,
    householder,
    inverse as _inverse,
    log_determinant,
    matrix_exp as _matrix_exp,
    older_spellings,
    products,
    pseudoinverse,
    solve_triangular,
)


class LinalgMethods(Methods):
    __slots__ = ()

    cholesky = _cholesky.cholesky
    cholesky_inverse = _cholesky_solve.cholesky_inverse
    cholesky_solve = _cholesky_solve.cholesky_solve
    det = older_spellings.det
    geqrf = householder.geqrf
    inverse = _inverse.inverse
    logdet = log_determinant.logdet
    lu = older_spellings.lu
    lu_solve = older_spellings.lu_solve
    matrix_exp = _matrix_exp.matrix_exp
    matrix_power = products.matrix_power
    orgqr = householder.orgqr
    ormqr = householder.ormqr
    pinverse = pseudoinverse.pinverse
    qr = older_spellings.qr
    slogdet = older_spellings.slogdet
    svd = older_spellings.svd
    triangular_solve = solve_triangular.triangular_solve
