"""Scripts choose among PyTorch's libraries for quantised layers. Here there is one kernel.

``engine`` is a hint with no effect: the numbers are always those of ``"x86"``.
"""

__all__ = ["engine", "supported_engines"]

engine = "x86"
supported_engines = ["qnnpack", "onednn", "x86", "fbgemm"]
