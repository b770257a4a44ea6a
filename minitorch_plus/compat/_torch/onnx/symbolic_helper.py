"""For torchvision, which decorates its translations as it is imported."""

from typing import Any

from ....jit import unused


def parse_args(*descriptors: str) -> Any:
    return unused
