"""The named tuples that functions return, by the name of the function.

Functions whose results have the same fields share a class.
"""

from ._ops.linalg.results.cholesky_ex import CholeskyResult as linalg_cholesky_ex
from ._ops.linalg.results.eig import Eigenpairs as linalg_eig
from ._ops.linalg.results.geqrf import Reflectors as geqrf
from ._ops.linalg.results.inv_ex import InverseResult as linalg_inv_ex
from ._ops.linalg.results.ldl_factor import PackedLDL as linalg_ldl_factor
from ._ops.linalg.results.ldl_factor_ex import PackedLDLResult as linalg_ldl_factor_ex
from ._ops.linalg.results.lstsq import LeastSquaresResult as linalg_lstsq
from ._ops.linalg.results.lu import LUFactors as linalg_lu
from ._ops.linalg.results.lu_factor import PackedLU as linalg_lu_factor
from ._ops.linalg.results.lu_factor_ex import PackedLUResult as linalg_lu_factor_ex
from ._ops.linalg.results.old_svd import SVDColumns as svd
from ._ops.linalg.results.qr import QRFactors as linalg_qr
from ._ops.linalg.results.slogdet import SignAndLog as linalg_slogdet
from ._ops.linalg.results.solve_ex import SolveResult as linalg_solve_ex
from ._ops.linalg.results.svd import SVDFactors as linalg_svd
from ._ops.linalg.results.triangular_solve import TriangularResult as triangular_solve
from ._ops.pointwise.floating_point import frexp_result as frexp
from ._ops.reduction.min_max import MinMax as aminmax
from ._ops.reduction.values_and_indices import ValuesAndIndices as max
from ._ops.sorting.histogram_and_edges import HistogramAndEdges as histogram

__all__ = [
    "aminmax",
    "cummax",
    "cummin",
    "frexp",
    "geqrf",
    "histogram",
    "histogramdd",
    "kthvalue",
    "linalg_cholesky_ex",
    "linalg_eig",
    "linalg_eigh",
    "linalg_inv_ex",
    "linalg_ldl_factor",
    "linalg_ldl_factor_ex",
    "linalg_lstsq",
    "linalg_lu",
    "linalg_lu_factor",
    "linalg_lu_factor_ex",
    "linalg_qr",
    "linalg_slogdet",
    "linalg_solve_ex",
    "linalg_svd",
    "lu_unpack",
    "max",
    "median",
    "min",
    "mode",
    "nanmedian",
    "qr",
    "slogdet",
    "sort",
    "svd",
    "topk",
    "triangular_solve",
]

linalg_eigh = linalg_eig
lu_unpack = linalg_lu
qr = linalg_qr
slogdet = linalg_slogdet
cummax = cummin = kthvalue = median = min = mode = nanmedian = sort = topk = max
histogramdd = histogram
