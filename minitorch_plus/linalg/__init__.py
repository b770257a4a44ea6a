"""Linear algebra on matrices and batches of them, under the names of ``torch.linalg``.

Example:
    >>> torch.linalg.inv(torch.tensor([[1.0, 1.0], [0.0, 2.0]]))
    tensor([[ 1.0000, -0.5000],
            [ 0.0000,  0.5000]])
"""

from .. import _exports
from .._ops.linalg.cholesky import cholesky as cholesky, cholesky_ex as cholesky_ex
from .._ops.linalg.determinant import det as det
from .._ops.linalg.eig import eig as eig, eigvals as eigvals
from .._ops.linalg.eigh import eigh as eigh, eigvalsh as eigvalsh
from .._ops.linalg.householder import householder_product as householder_product
from .._ops.linalg.inverse import inv as inv, inv_ex as inv_ex, tensorinv as tensorinv
from .._ops.linalg.ldl import ldl_factor as ldl_factor, ldl_factor_ex as ldl_factor_ex
from .._ops.linalg.ldl_solve import ldl_solve as ldl_solve
from .._ops.linalg.least_squares import lstsq as lstsq
from .._ops.linalg.lin_alg_error import LinAlgError as LinAlgError
from .._ops.linalg.log_determinant import slogdet as slogdet
from .._ops.linalg.lu import (
    lu as lu,
    lu_factor as lu_factor,
    lu_factor_ex as lu_factor_ex,
    lu_solve as lu_solve,
)
from .._ops.linalg.matrix_exp import matrix_exp as matrix_exp
from .._ops.linalg.norms import cond as cond, matrix_norm as matrix_norm, norm as norm
from .._ops.linalg.products import (
    cross as cross,
    matrix_power as matrix_power,
    multi_dot as multi_dot,
    vecdot as vecdot,
)
from .._ops.linalg.pseudoinverse import matrix_rank as matrix_rank, pinv as pinv
from .._ops.linalg.qr import qr as qr
from .._ops.linalg.solve import solve as solve, solve_ex as solve_ex, tensorsolve as tensorsolve
from .._ops.linalg.solve_triangular import solve_triangular as solve_triangular
from .._ops.linalg.structured import diagonal as diagonal, vander as vander
from .._ops.linalg.svd import svd as svd, svdvals as svdvals
from .._ops.products.matmul import matmul as matmul
from .._ops.reduction.vector_norm import vector_norm as vector_norm

_exports.publish(__name__)
