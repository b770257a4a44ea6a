"""For timm, kornia and torchvision, which download into the hub's cache themselves."""

import os
import re
from urllib.parse import urlparse

__all__ = ["HASH_REGEX", "_get_torch_home", "urlparse"]

HASH_REGEX = re.compile(r"-([a-f0-9]*)\.")  # the start of a SHA-256, in a file's name


def _get_torch_home() -> str:
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.join("~", ".cache")
    return os.path.expanduser(os.environ.get("TORCH_HOME") or os.path.join(caches, "torch"))
