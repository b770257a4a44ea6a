"""Control over how the work is done."""

from . import cuda, cudnn, mkl, mkldnn, mps, openmp
from .conv_plan import ConvPlan

__all__ = ["ConvPlan", "cuda", "cudnn", "mkl", "mkldnn", "mps", "openmp"]
