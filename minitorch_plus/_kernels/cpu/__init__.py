"""Kernels compiled for this processor through LLVM, each a twin of one in ``reference``."""
