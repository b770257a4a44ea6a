"""What ``importlib.metadata`` is told about PyTorch."""

from __future__ import annotations

from importlib.metadata import Distribution
from pathlib import Path
from typing import Any

from ..torch_version import __version__ as followed_version


class FollowedDistribution(Distribution):
    """A name and a version, with no files."""

    def read_text(self, filename: str) -> str | None:
        text = f"Metadata-Version: 2.1\nName: torch\nVersion: {followed_version}\n"
        return text if filename == "METADATA" else None

    def locate_file(self, path: Any) -> Path:
        return Path(__file__).with_name("_path").joinpath(path)
