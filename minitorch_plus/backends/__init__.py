"""Control over how the work is done."""

from . import cpu, cuda, cudnn, mha, mkl, mkldnn, mps, openmp, quantized
from .conv_plan import ConvPlan

__all__ = ["ConvPlan", "cpu", "cuda", "cudnn", "mha", "mkl", "mkldnn", "mps", "openmp", "quantized"]
