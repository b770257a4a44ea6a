"""What image data sets share."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from ...utils.data import Dataset

Transform: TypeAlias = Callable[[Any], Any] | None
Root: TypeAlias = str | os.PathLike[str]


class VisionDataset(Dataset[Any]):
    """A base for data sets of ``(image, target)`` pairs that are kept under ``root``.

    Args:
        root: The folder.
        transforms: A function of an image and its target, in place of the next two.
        transform: A function of an image.
        target_transform: A function of a target.
    """

    def __init__(
        self,
        root: Root | None = None,
        transforms: Callable[[Any, Any], Any] | None = None,
        transform: Transform = None,
        target_transform: Transform = None,
    ) -> None:
        separate = transform is not None or target_transform is not None
        if separate and transforms is not None:
            raise ValueError("give either transforms or transform and target_transform, not both")
        self.root: Any = os.path.expanduser(root) if isinstance(root, str) else root
        if isinstance(root, os.PathLike):
            self.root = Path(root).expanduser()
        self.transform, self.target_transform = transform, target_transform
        self.transforms = self._transformed if separate else transforms

    def __len__(self) -> int:
        raise NotImplementedError(f"{type(self).__name__} must define __len__")

    def extra_repr(self) -> str:
        """More lines for ``repr``."""
        return ""

    def __repr__(self) -> str:
        lines = [f"Number of datapoints: {len(self)}", f"Root location: {self.root}"]
        lines += self.extra_repr().splitlines()
        for label, step in (
            ("Transform", self.transform),
            ("Target transform", self.target_transform),
        ):
            if step is not None:
                lines += f"{label}: {step!r}".splitlines()
        return "\n    ".join([f"Dataset {type(self).__name__}", *lines])

    def _transformed(self, image: Any, target: Any) -> tuple[Any, Any]:
        return (
            image if self.transform is None else self.transform(image),
            target if self.target_transform is None else self.target_transform(target),
        )
