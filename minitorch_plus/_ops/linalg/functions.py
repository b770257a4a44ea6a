"""What this family adds to the package's top level."""

from .cholesky import cholesky
from .cholesky_solve import cholesky_inverse, cholesky_solve
from .householder import geqrf, orgqr, ormqr
from .inverse import inverse
from .log_determinant import logdet
from .low_rank import pca_lowrank, svd_lowrank
from .lu import lu_unpack
from .matrix_exp import matrix_exp
from .older_spellings import det, lu, lu_solve, qr, slogdet, svd, vander
from .products import chain_matmul, matrix_power
from .pseudoinverse import pinverse
from .solve_triangular import triangular_solve

__all__ = [
    "chain_matmul",
    "cholesky",
    "cholesky_inverse",
    "cholesky_solve",
    "det",
    "geqrf",
    "inverse",
    "logdet",
    "lu",
    "lu_solve",
    "lu_unpack",
    "matrix_exp",
    "matrix_power",
    "orgqr",
    "ormqr",
    "pca_lowrank",
    "pinverse",
    "qr",
    "slogdet",
    "svd",
    "svd_lowrank",
    "triangular_solve",
    "vander",
]
