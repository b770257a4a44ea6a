"""For torch-geometric, which reads how PyTorch was built."""

import numpy


def show() -> str:
    return f"minitorch_plus, over NumPy {numpy.__version__}\n"
