"""Plain, vectorised kernels that NumPy and CuPy can both run. They define what is right."""
