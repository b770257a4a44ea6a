"""For timm, kornia and torchvision, which download into the hub's cache themselves."""

import re
from urllib.parse import urlparse

from ...hub._cache import torch_home as _get_torch_home

__all__ = ["HASH_REGEX", "_get_torch_home", "urlparse"]

HASH_REGEX = re.compile(r"-([a-f0-9]*)\.")  # the start of a SHA-256, in a file's name
