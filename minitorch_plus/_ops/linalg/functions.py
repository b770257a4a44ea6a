"""What this family adds to the package's top level."""

from .cholesky import cholesky
from .cholesky_solve import cholesky_inverse, cholesky_solve
from .determinant_aliases import det, slogdet
from .householder import geqrf, orgqr, ormqr
from .inverse import inverse
from .log_determinant import logdet
from .low_rank import pca_lowrank, svd_lowrank
from .lu import lu_unpack
from .lu import old_lu as lu
from .lu import old_lu_solve as lu_solve
from .matrix_exp import matrix_exp
from .products import chain_matmul, matrix_power
from .pseudoinverse import pinverse
from .qr import old_qr as qr
from .solve_triangular import triangular_solve
from .structured import old_vander as vander
from .svd import old_svd as svd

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
