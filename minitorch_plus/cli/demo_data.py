"""The demo's images: the digits that ship with the package, or a folder of IDX files."""

from __future__ import annotations

import gzip
import importlib.resources
from pathlib import Path
from typing import TypeAlias

import numpy as np

from .. import Generator, Tensor, randperm, tensor
from ..vision.datasets._idx import read_idx
from .command_error import CommandError

Split: TypeAlias = tuple[Tensor, Tensor]  # images (N, 1, H, W) from 0 to 1, and labels


def digits() -> tuple[Split, Split]:
    """The UCI optical digits (see ``data/CREDITS.md``), with a fixed fifth held out."""
    packed = importlib.resources.files(__package__).joinpath("data/digits.csv.gz").read_bytes()
    table = tensor(np.loadtxt(gzip.decompress(packed).splitlines(), np.int64, delimiter=","))
    table = table[randperm(len(table), generator=Generator().manual_seed(0))]
    images, labels, held_out = (
        table[:, :-1].reshape(-1, 1, 8, 8) / 16,
        table[:, -1],
        len(table) // 5,
    )
    return (images[held_out:], labels[held_out:]), (images[:held_out], labels[:held_out])


def idx_folder(folder: Path) -> tuple[Split, Split]:
    """The training and test sets of a folder laid out as MNIST is, or of one below it."""
    below = [folder, folder / "raw", *sorted(folder.glob("*/raw"))]
    found = [place for place in below if any(place.glob("train-images*"))]
    if len(found) > 1 and found[0] != folder:
        choices = " or ".join(map(str, found))
        raise CommandError(f"{folder} holds several data sets; choose {choices}")
    folder = found[0] if found else folder
    train, test = _split(folder, "train"), _split(folder, "t10k")
    if train[0].shape[1:] != test[0].shape[1:]:
        raise CommandError(
            f"{folder}: the training images are {list(train[0].shape[2:])} "
            f"but the test images are {list(test[0].shape[2:])}"
        )
    return train, test


def _split(folder: Path, prefix: str) -> Split:
    (image_file, images), (label_file, labels) = (
        _read(folder, f"{prefix}-{kind}", ndim) for kind, ndim in (("images", 3), ("labels", 1))
    )
    if len(images) != len(labels):
        raise CommandError(
            f"{label_file} has {len(labels)} labels for the {len(images)} images of {image_file}"
        )
    if len(images) < 2 or min(images.shape[1:]) < 2:
        raise CommandError(f"{image_file} is too small to learn from: shape {list(images.shape)}")
    return images.unsqueeze(1) / 255, labels.long()


def _read(folder: Path, stem: str, ndim: int) -> tuple[Path, Tensor]:
    names = [f"{stem}{mark}idx{ndim}-ubyte{suffix}" for mark in "-." for suffix in ("", ".gz")]
    path = next((folder / name for name in names if (folder / name).is_file()), None)
    if path is None:
        raise CommandError(f"{folder / names[0]} is missing (with or without .gz)")
    try:
        return path, read_idx(path, ndim)
    except (OSError, RuntimeError) as error:
        raise CommandError(error) from None
