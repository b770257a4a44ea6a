"""The code generator's settings, which many scripts write. Nothing reads them."""

from types import SimpleNamespace

triton = SimpleNamespace()
