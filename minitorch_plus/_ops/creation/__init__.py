"""Factories.

Shared parameters:
    *sizes, size: The shape: several ints or one sequence, which may also be given as ``size``.
    dtype: The type of the elements. Unless something above decides it, it is the default dtype,
        which starts as ``float32``.
    input: The tensor to take after. Its values are not read.
    fill_value: The number that every element gets.
"""
