"""Factorisations of stacks of matrices, by LAPACK where the array library offers the routine."""
