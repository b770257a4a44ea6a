"""Files of any kind, with a folder for each class."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import Any

from ....serialization._files.litter import is_litter
from ..vision import Root, Transform, VisionDataset


def has_file_allowed_extension(filename: str, extensions: str | Sequence[str]) -> bool:
    """Whether a name has one of these endings, which are in lower case."""
    endings = extensions if isinstance(extensions, str) else tuple(extensions)
    return filename.lower().endswith(endings)


class DatasetFolder(VisionDataset):
    """The files at any depth under ``root/<class>/``. Classes and files are sorted by name.

    What macOS and Jupyter leave behind is skipped: ``._*``, ``__MACOSX``, ``.DS_Store`` and
    ``.ipynb_checkpoints``.

    Args:
        root: The folder of folders.
        loader: Reads a sample from a path.
        extensions: The endings, in lower case, of the files to take.
        transform: A function of a sample.
        target_transform: A function of a label.
        is_valid_file: Says which paths to take, in place of ``extensions``.
        allow_empty: Whether a class may have no files.

    Attributes:
        samples: A ``(path, label)`` for each file.
        targets: The labels alone.
        classes: The name of each label.
    """

    def __init__(
        self,
        root: Root,
        loader: Callable[[str], Any],
        extensions: Sequence[str] | None = None,
        transform: Transform = None,
        target_transform: Transform = None,
        is_valid_file: Callable[[str], bool] | None = None,
        allow_empty: bool = False,
    ) -> None:
        super().__init__(root, transform=transform, target_transform=target_transform)
        self.loader, self.extensions = loader, extensions
        self.classes, self.class_to_idx = self.find_classes(self.root)
        self.samples = self.make_dataset(
            self.root, self.class_to_idx, extensions, is_valid_file, allow_empty
        )
        self.targets = [label for _, label in self.samples]

    def find_classes(self, directory: Root) -> tuple[list[str], dict[str, int]]:
        """The names of the classes, and the label of each. Override it to choose others."""
        with os.scandir(os.path.expanduser(directory)) as entries:
            names = sorted(e.name for e in entries if e.is_dir() and not is_litter(e.name))
        if not names:
            raise FileNotFoundError(f"Couldn't find any class folder in {directory}")
        return names, {name: index for index, name in enumerate(names)}

    @staticmethod
    def make_dataset(
        directory: Root,
        class_to_idx: dict[str, int],
        extensions: Sequence[str] | None = None,
        is_valid_file: Callable[[str], bool] | None = None,
        allow_empty: bool = False,
    ) -> list[tuple[str, int]]:
        """A ``(path, label)`` for each file. Override it to read another layout."""
        if (extensions is None) == (is_valid_file is None):
            raise ValueError("give exactly one of extensions and is_valid_file")
        endings = extensions if isinstance(extensions, str) else tuple(extensions or ())
        wanted = is_valid_file or (lambda path: has_file_allowed_extension(path, endings))
        samples = []
        for name, label in sorted(class_to_idx.items()):
            top = os.path.join(os.path.expanduser(directory), name)
            tree = sorted(os.walk(top, followlinks=True))
            paths = [os.path.join(folder, f) for folder, _, files in tree for f in sorted(files)]
            found = [(p, label) for p in paths if not is_litter(p[len(top) :]) and wanted(p)]
            if not found and not allow_empty:
                hint = f" (the extensions are {endings})" if endings else ""
                raise FileNotFoundError(f"Found no valid file for the class in {top}{hint}")
            samples += found
        return samples

    def __getitem__(self, index: int) -> tuple[Any, Any]:
        path, label = self.samples[index]
        return self._transformed(self.loader(path), label)

    def __len__(self) -> int:
        return len(self.samples)
