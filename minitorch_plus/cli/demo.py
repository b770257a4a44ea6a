"""Train a small CNN, save it, load it again and test it."""

from __future__ import annotations

import argparse
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from .. import Tensor, cat, manual_seed, nn, no_grad, optim
from ..utils.data import DataLoader, TensorDataset
from . import demo_data
from .command_error import CommandError
from .demo_data import Split

BATCH_SIZE = 64
IMAGES_TO_SEE = 40_000  # by default, as many epochs as that takes, and at least two
SHADES = " .:-=+*#%@"
LINE_WIDTH = 80


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--data", type=_path, metavar="DIR", help="MNIST-format IDX files to use, gzipped or not")
    add("--epochs", type=int, metavar="N", help="passes over the training set")
    add("--save", type=_path, metavar="FILE", help="keep the trained model in this file")


def build_model(height: int, width: int, classes: int) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(1, 32, 3, padding=1), nn.BatchNorm2d(32), nn.ReLU(),
        nn.Conv2d(32, 32, 3, padding=1), nn.BatchNorm2d(32), nn.ReLU(), nn.MaxPool2d(2),
        nn.Flatten(), nn.Dropout(0.25),
        nn.Linear(32 * (height // 2) * (width // 2), 128), nn.ReLU(), nn.Linear(128, classes),
    )  # fmt: skip


def train(model: nn.Module, data: Split, epochs: int) -> None:
    loader = DataLoader(TensorDataset(*data), batch_size=BATCH_SIZE, shuffle=True)
    optimizer = optim.AdamW(model.parameters(), lr=2e-3)
    scheduler = optim.lr_scheduler.StepLR(optimizer, max(2 * epochs // 3, 1), gamma=0.2)
    criterion = nn.CrossEntropyLoss()

    def steps() -> Iterator[str]:
        for epoch in range(1, epochs + 1):
            for images, labels in loader:
                optimizer.zero_grad()
                loss = criterion(model(images), labels)
                loss.backward()
                optimizer.step()
                yield f"epoch {epoch}/{epochs}, loss {loss.item():.3f}"
            scheduler.step()

    reports = steps()
    first = next(reports)  # it may compile kernels, so it says nothing of how long the rest take
    bar = tqdm(reports, "training", epochs * len(loader), unit="batch", initial=1, postfix=first)
    for report in bar:
        bar.set_postfix_str(report, refresh=False)


def draw(images: Tensor, guesses: Tensor, labels: Tensor) -> str:
    """As many images as fit side by side, each over its guess."""
    height, width = images.shape[2:]
    repeat, skip = (2, 1) if width <= 14 else (1, 2)  # a character is twice as tall as it is wide
    column = max(width * repeat, 16) + 3
    pictures = []
    for image, guess, label in zip(
        images[: max(LINE_WIDTH // column, 1)], guesses, labels, strict=False
    ):
        levels = (image[0, :height:skip] * (len(SHADES) - 1)).round().long().tolist()
        verdict = "right" if guess == label else f"it is {label}"
        lines = ["".join(SHADES[level] * repeat for level in row) for row in levels]
        pictures.append([*lines, f"guess {guess}, {verdict}"])
    return "\n".join(
        "".join(part.ljust(column) for part in row).rstrip() for row in zip(*pictures, strict=True)
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.epochs is not None and arguments.epochs < 1:
        raise CommandError(f"--epochs must be at least 1, not {arguments.epochs}")
    if arguments.save and (arguments.save.is_dir() or not arguments.save.parent.is_dir()):
        raise CommandError(f"can't save to {arguments.save}: give a file in a folder that exists")
    data, (images, labels) = (
        demo_data.idx_folder(arguments.data) if arguments.data else demo_data.digits()
    )
    sizes = images.shape[2], images.shape[3], int(max(data[1].max(), labels.max())) + 1
    manual_seed(0)
    model = build_model(*sizes)
    train(model, data, arguments.epochs or min(max(IMAGES_TO_SEE // len(data[0]), 2), 30))

    with tempfile.TemporaryDirectory() as folder:
        path = arguments.save or Path(folder, "demo.pt")
        try:
            model.save(path)
        except OSError as error:
            raise CommandError(f"can't save to {path}: {error.strerror}") from None
        restored = build_model(*sizes).load(path).eval()
        print(f"saved the model ({path.stat().st_size:,} bytes) and loaded it into a fresh one\n")
    with no_grad():
        guesses = cat([restored(batch).argmax(1) for batch in images.split(256)])
    print(draw(images, guesses, labels))
    print(f"\ntest accuracy: {(guesses == labels).float().mean():.1%}")
    return 0


def _path(given: str) -> Path:
    return Path(os.path.expanduser(given))  # a shell leaves the ~ of --data=~/mnist
