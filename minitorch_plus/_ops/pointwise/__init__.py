"""Element-wise ops.

Shared parameters:
    input: A tensor of any shape. The result has that shape, or the one to which all the operands
        broadcast.
    other: The second operand. The two broadcast together, and are promoted to one dtype.
"""
