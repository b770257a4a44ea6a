"""Control over how the work is done."""

from . import cuda, cudnn, mha, mkl, mkldnn, mps, openmp
from .conv_plan import ConvPlan

__all__ = ["ConvPlan", "cuda", "cudnn", "mha", "mkl", "mkldnn", "mps", "openmp"]
