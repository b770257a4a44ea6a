"""Handwritten digits."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...serialization import load
from .._pillow import pillow
from ._download import download
from ._idx import read_idx
from .vision import Root, Transform, VisionDataset

_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class MNIST(VisionDataset):
    """Digits as grey 28 x 28 PIL images, from the IDX files, gzipped or not, in ``root/MNIST/raw``.

    Args:
        root: The folder of data sets. One that is named after this data set, such as ``mnist`` or
            ``fashion-mnist``, may hold the files directly.
        train: Whether to read the training set rather than the test set.
        transform: A function of an image.
        target_transform: A function of a label.
        download: Whether to fetch files that are missing.

    Attributes:
        data: All images, as a uint8 tensor.
        targets: All labels, as an int64 tensor.
    """

    mirrors: Sequence[str] = ("https://ossci-datasets.s3.amazonaws.com/mnist/",)
    resources: Sequence[tuple[str, str | None]] = (
        ("train-images-idx3-ubyte.gz", "f68b3c2dcbeaaa9fbdd348bbdeb94873"),
        ("train-labels-idx1-ubyte.gz", "d53e105ee54ea40749a09fcbcd1e9432"),
        ("t10k-images-idx3-ubyte.gz", "9fb629c4189551a2d022fa330f9573f3"),
        ("t10k-labels-idx1-ubyte.gz", "ec29112dd5afa0611ce80d1b7f02629c"),
    )
    classes: Sequence[str] = [f"{digit} - {name}" for digit, name in enumerate(_DIGITS)]

    def __init__(
        self,
        root: Root,
        train: bool = True,
        transform: Transform = None,
        target_transform: Transform = None,
        download: bool = False,
    ) -> None:
        super().__init__(root, transform=transform, target_transform=target_transform)
        self.train = train
        split = "train" if train else "t10k"
        names = f"{split}-images-idx3-ubyte", f"{split}-labels-idx1-ubyte"
        processed = Path(self.processed_folder, "training.pt" if train else "test.pt")
        if not all(self._path(name).is_file() for name in names):
            if processed.is_file():
                self.data, self.targets = load(processed, weights_only=True)
                return
            if download:
                self.download()
        images, labels = paths = [self._path(name) for name in names]
        for path in paths:
            if not path.is_file():
                raise RuntimeError(f"Dataset not found: no {path}. download=True fetches it")
        self.data, self.targets = read_idx(images, 3), read_idx(labels, 1).long()
        if len(self.data) != len(self.targets):
            raise RuntimeError(
                f"{images} has {len(self.data)} images, but {labels} has {len(self.targets)} labels"
            )

    @property
    def raw_folder(self) -> str:
        """Where the files are."""
        return os.path.join(self.root, type(self).__name__, "raw")

    @property
    def processed_folder(self) -> str:
        """Where torchvision once kept the tensors. They serve if the IDX files are missing."""
        return os.path.join(self.root, type(self).__name__, "processed")

    @property
    def class_to_idx(self) -> dict[str, int]:
        """The label of each class name."""
        return {name: index for index, name in enumerate(self.classes)}

    # Older programs know the two tensors by these names.
    train_data = test_data = property(lambda self: self.data, doc="The same as ``data``.")
    train_labels = test_labels = property(lambda self: self.targets, doc="The same as ``targets``.")

    def download(self) -> None:
        """Fetches the files that are missing."""
        for name, md5 in self.resources:
            if not (path := self._path(name.removesuffix(".gz"))).is_file():
                download([mirror + name for mirror in self.mirrors], path, md5)

    def __getitem__(self, index: int) -> tuple[Any, Any]:
        image = pillow().fromarray(self.data[index].numpy())
        return self._transformed(image, int(self.targets[index]))

    def __len__(self) -> int:
        return len(self.data)

    def extra_repr(self) -> str:
        return f"Split: {'Train' if self.train else 'Test'}"

    def _path(self, name: str) -> Path:
        folders = [self.raw_folder]
        # MNIST's relatives share its file names, so only the folder's name says whose they are.
        own_name = "".join(filter(str.isalnum, os.path.basename(os.path.abspath(self.root))))
        if own_name.lower() == type(self).__name__.lower():
            folders.append(self.root)
        paths = [Path(folder, name + suffix) for folder in folders for suffix in ("", ".gz")]
        return next(filter(Path.is_file, paths), paths[1])
