"""For timm, torchvision and captum, which mark functions for a tracer that we lack."""

from ....jit import unused

wrap = unused
