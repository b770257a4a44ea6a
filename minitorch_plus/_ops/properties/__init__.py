"""What a tensor says about itself.

Shared parameters:
    input: Any tensor.
"""
