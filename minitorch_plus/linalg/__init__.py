"""Linear algebra on matrices and batches of them, under the names of ``torch.linalg``.

Example:
    >>> torch.linalg.inv(torch.tensor([[1.0, 1.0], [0.0, 2.0]]))
    tensor([[ 1.0000, -0.5000],
            [ 0.0000,  0.5000]])
"""

from .. import _exports
from .._ops.linalg.cholesky import cholesky, cholesky_ex
from .._ops.linalg.determinant import det
from .._ops.linalg.eig import eig, eigvals
from .._ops.linalg.eigh import eigh, eigvalsh
from .._ops.linalg.householder import householder_product
from .._ops.linalg.inverse import inv, inv_ex, tensorinv
from .._ops.linalg.ldl import ldl_factor, ldl_factor_ex
from .._ops.linalg.ldl_solve import ldl_solve
from .._ops.linalg.least_squares import lstsq
from .._ops.linalg.lin_alg_error import LinAlgError
from .._ops.linalg.log_determinant import slogdet
from .._ops.linalg.lu import lu, lu_factor, lu_factor_ex, lu_solve
from .._ops.linalg.matrix_exp import matrix_exp
from .._ops.linalg.norms import cond, matrix_norm, norm
from .._ops.linalg.products import cross, matrix_power, multi_dot, vecdot
from .._ops.linalg.pseudoinverse import matrix_rank, pinv
from .._ops.linalg.qr import qr
from .._ops.linalg.solve import solve, solve_ex, tensorsolve
from .._ops.linalg.solve_triangular import solve_triangular
from .._ops.linalg.structured import diagonal, vander
from .._ops.linalg.svd import svd, svdvals
from .._ops.products.matmul import matmul
from .._ops.reduction.vector_norm import vector_norm

__all__ = [
    "LinAlgError",
    "cholesky",
    "cholesky_ex",
    "cond",
    "cross",
    "det",
    "diagonal",
    "eig",
    "eigh",
    "eigvals",
    "eigvalsh",
    "householder_product",
    "inv",
    "inv_ex",
    "ldl_factor",
    "ldl_factor_ex",
    "ldl_solve",
    "lstsq",
    "lu",
    "lu_factor",
    "lu_factor_ex",
    "lu_solve",
    "matmul",
    "matrix_exp",
    "matrix_norm",
    "matrix_power",
    "matrix_rank",
    "multi_dot",
    "norm",
    "pinv",
    "qr",
    "slogdet",
    "solve",
    "solve_ex",
    "solve_triangular",
    "svd",
    "svdvals",
    "tensorinv",
    "tensorsolve",
    "vander",
    "vecdot",
    "vector_norm",
]

_exports.publish(__name__)
