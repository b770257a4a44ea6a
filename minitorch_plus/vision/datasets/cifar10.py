"""Small colour photographs in ten classes."""

from __future__ import annotations

import tarfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...serialization._files.atomic import replacing
from .._pillow import pillow
from ._batch_unpickler import BatchUnpickler
from ._download import download
from .vision import Root, Transform, VisionDataset


class CIFAR10(VisionDataset):
    """32 x 32 RGB PIL images, from ``root/cifar-10-batches-py`` or the archive that holds it.

    The files are pickles, but no code in them is run. The arguments are those of ``MNIST``.

    Attributes:
        data: All images, as a uint8 NumPy array ``(N, 32, 32, 3)``.
        targets: All labels, as a list.
        classes: The name of each label.
    """

    base_folder = "cifar-10-batches-py"
    url = "https://www.cs.toronto.edu/~kriz/cifar-10-python.tar.gz"
    filename = "cifar-10-python.tar.gz"
    tgz_md5 = "c58f30108f718f92721af3b95e74349a"
    _train_files: Sequence[str] = tuple(f"data_batch_{number}" for number in range(1, 6))
    _test_file, _names_file = "test_batch", "batches.meta"
    _labels_key, _names_key = "labels", "label_names"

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
        folder = Path(self.root, self.base_folder)
        batches = [folder / name for name in (self._train_files if train else [self._test_file])]
        for path in (*batches, folder / self._names_file):
            if not path.is_file() and (download or Path(self.root, self.filename).is_file()):
                self.download()
            if not path.is_file():
                raise RuntimeError(f"Dataset not found: no {path}. download=True fetches it")
        images = []
        self.targets: list[int] = []
        try:
            for path in batches:
                batch = _read(path)
                labels, pixels = batch[self._labels_key], batch["data"].pixels()
                images.append(np.frombuffer(pixels, np.uint8).reshape(len(labels), 3, 32, 32))
                self.targets += labels
            path = folder / self._names_file
            self.classes: list[str] = list(_read(path)[self._names_key])
        except Exception as error:  # a damaged pickle can fail in any way
            raise RuntimeError(f"{path} is damaged or not a CIFAR file: {error!r}") from None
        self.data = np.concatenate(images).transpose(0, 2, 3, 1)
        self.class_to_idx = {name: index for index, name in enumerate(self.classes)}

    def download(self) -> None:
        """Unpacks the files that are missing, after fetching the archive if that is missing too."""
        names = (*self._train_files, self._test_file, self._names_file)
        members = {f"{self.base_folder}/{name}" for name in names}
        missing = {member for member in members if not Path(self.root, member).is_file()}
        if not missing:
            return
        if not (path := Path(self.root, self.filename)).is_file():
            download([self.url], path, self.tgz_md5)
        Path(self.root, self.base_folder).mkdir(exist_ok=True)
        try:
            with tarfile.open(path) as archive:
                for entry in archive:
                    wanted = entry.name in missing and entry.isfile()
                    if wanted and (source := archive.extractfile(entry)):
                        with replacing(Path(self.root, entry.name)) as file:
                            file.write(source.read())
        except (tarfile.TarError, EOFError, zlib.error) as error:
            raise RuntimeError(f"{path} is cut off or damaged: {error}") from None

    def __getitem__(self, index: int) -> tuple[Any, Any]:
        return self._transformed(pillow().fromarray(self.data[index]), self.targets[index])

    def __len__(self) -> int:
        return len(self.data)

    def extra_repr(self) -> str:
        return f"Split: {'Train' if self.train else 'Test'}"


def _read(path: Path) -> Any:
    with path.open("rb") as file:
        return BatchUnpickler(file, encoding="latin1").load()
