"""What ``importlib.metadata`` is told about PyTorch."""

from __future__ import annotations

from importlib.metadata import Distribution
from pathlib import Path
from typing import Any

from ..torch_version import __version__ as followed_version


def metadata(version: str) -> str:
    """The ``METADATA`` of a distribution that stands in for PyTorch."""
    return (
        f"Metadata-Version: 2.1\nName: torch\nVersion: {version}\n"
        "Summary: Not PyTorch: a link that makes `import torch` give minitorch_plus.\n"
    )


class FollowedDistribution(Distribution):
    """A name and a version, with no files."""

    def read_text(self, filename: str) -> str | None:
        return metadata(followed_version) if filename == "METADATA" else None

    def locate_file(self, path: Any) -> Path:
        return Path(__file__).with_name("_path").joinpath(path)
