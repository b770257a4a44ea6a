"""The compiler's settings, which timm, accelerate and many scripts write. Nothing reads them."""

from contextlib import nullcontext
from typing import Any

cache_size_limit = recompile_limit = 8
capture_scalar_outputs = suppress_errors = False


def patch(*settings: Any, **named: Any) -> nullcontext[None]:
    return nullcontext()
