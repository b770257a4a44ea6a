"""The files that make an environment's ``torch`` this package, for Python and for installers."""

from __future__ import annotations

import base64
import hashlib
import importlib.metadata
import os
import shutil
import sys
import sysconfig
from importlib.machinery import PathFinder
from pathlib import Path

from ..serialization._files.atomic import replacing
from ..torch_version import __version__ as followed_version
from ._followed_distribution import metadata
from ._installing import STAND_INS
from ._pip_constraint import with_constraint, without_constraint

# No index has this version, so an installer that is held to it can't fetch another.
VERSION = f"{followed_version}+minitorch"
TORCHVISION = "0.28.*"  # the releases that ask for the version that we follow
_MARK = '"""Not PyTorch:'
_DESCRIPTION = """
`minitorch link` wrote this, so that installers see a requirement of `torch` as met.
It holds none of PyTorch's code. `minitorch link --undo` removes it.
"""


class Link:
    """The link in the environment of the running Python, whether or not it has been made."""

    def __init__(self) -> None:
        self.site = Path(sysconfig.get_path("purelib"))
        self.constraints = Path(sys.prefix, "minitorch-constraints.txt")
        self.pip_settings = Path(sys.prefix, "pip.ini" if os.name == "nt" else "pip.conf")

    def other_torch(self) -> str | None:
        """Where this environment has a ``torch`` that is not a link, if it has one."""
        folders = [p for p in sys.path if p not in ("", os.getcwd(), str(STAND_INS))]
        spec = PathFinder.find_spec("torch", [str(self.site), *folders])
        if spec is not None and spec.origin and not _is_ours(Path(spec.origin)):
            return spec.origin
        for found in importlib.metadata.MetadataPathFinder.find_distributions(
            importlib.metadata.DistributionFinder.Context(name="torch", path=folders)
        ):
            if not found.version.endswith("+minitorch"):
                return f"{found.locate_file('')} (torch {found.version})"
        return None

    def make(self) -> list[Path]:
        """Writes the link, in place of an earlier one. Returns the files that it changed."""
        info = f"torch-{VERSION}.dist-info"
        files = {
            "_minitorch_vision.py": (STAND_INS / "_minitorch_vision.py").read_bytes(),
            "_minitorch_vision.pth": b"import _minitorch_vision\n",
            "torch.py": (STAND_INS / "torch.py").read_bytes(),
            f"{info}/METADATA": (metadata(VERSION) + _DESCRIPTION).encode(),
            f"{info}/INSTALLER": b"minitorch link\n",
            f"{info}/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            f"{info}/top_level.txt": b"torch\n",
        }
        record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
        files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
        self.remove()
        try:
            (self.site / info).mkdir()
            for name, data in files.items():
                (self.site / name).write_bytes(data)
            self.constraints.write_text(f"torch=={VERSION}\ntorchvision=={TORCHVISION}\n")
            self._write_settings(with_constraint(self._settings(), self.constraints.as_uri()))
        except BaseException:
            self.remove()
            raise
        modules = [self.site / name for name in files if "/" not in name]
        return [*modules, self.site / info, self.constraints, self.pip_settings]

    def remove(self) -> list[Path]:
        """Removes whatever is left of a link. Returns the files that it changed."""
        changed = []
        settings = self._settings()
        if (restored := without_constraint(settings, self.constraints.as_uri())) != settings:
            self._write_settings(restored)
            changed.append(self.pip_settings)
        files = [self.site / f"_minitorch_vision.{kind}" for kind in ("pth", "py")]
        files += [self.site / "torch.py"] if _is_ours(self.site / "torch.py") else []
        for file in filter(Path.exists, [*files, self.constraints]):
            file.unlink()
            changed.append(file)
            for cached in file.parent.glob(f"__pycache__/{file.stem}.*.pyc"):
                cached.unlink()
        for info in self.site.glob("torch-*+minitorch.dist-info"):
            shutil.rmtree(info)
            changed.append(info)
        return changed

    def _settings(self) -> str:
        # Latin-1 gives every byte back as it was, and what we add is ASCII.
        return self.pip_settings.read_text("latin-1") if self.pip_settings.exists() else ""

    def _write_settings(self, text: str) -> None:
        if not text.strip():
            self.pip_settings.unlink()
            return
        with replacing(self.pip_settings) as file:
            file.write(text.encode("latin-1"))


def _is_ours(module: Path) -> bool:
    return module.is_file() and module.read_bytes().startswith(_MARK.encode())


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
