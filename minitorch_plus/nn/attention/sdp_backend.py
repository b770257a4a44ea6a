"""The names of PyTorch's attention kernels."""

import enum


class SDPBackend(enum.Enum):
    """What ``sdpa_kernel`` takes."""

    ERROR = -1
    MATH = 0
    FLASH_ATTENTION = 1
    EFFICIENT_ATTENTION = 2
    CUDNN_ATTENTION = 3
    OVERRIDEABLE = 4
