"""The methods of ``Tensor`` that multiply matrices."""

from ..pointwise.operators import operator
from .matmul import matmul


class ProductMethods:
    __slots__ = ()

    __matmul__ = operator(matmul)
    __rmatmul__ = operator(matmul, reflected=True)
    matmul = matmul
