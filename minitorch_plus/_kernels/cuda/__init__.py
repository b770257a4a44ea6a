"""Kernels for NVIDIA GPUs: CUDA C in ``sources/``, launched through CuPy."""
