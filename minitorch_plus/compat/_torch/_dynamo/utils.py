"""For torchvision, which would otherwise compile its ``roi_align``."""


def is_compile_supported(device_type: str) -> bool:
    return False
