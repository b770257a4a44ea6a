"""Random numbers, on PyTorch's own streams."""
