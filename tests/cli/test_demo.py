import gzip
import shutil
import struct

import numpy as np
import pytest

from minitorch_plus.cli import main
from minitorch_plus.cli.demo_data import idx_folder


def accuracy(output):
    last = output.splitlines()[-1]
    assert last.startswith("test accuracy: ")
    return float(last.removeprefix("test accuracy: ").removesuffix("%"))


def idx(array):
    return struct.pack(f">4B{array.ndim}I", 0, 0, 8, array.ndim, *array.shape) + array.tobytes()


@pytest.fixture
def folder(tmp_path):
    """Images whose bright row gives the class away; the training files are gzipped."""
    rng = np.random.default_rng(0)
    for prefix, count, pack, suffix in (
        ("train", 512, gzip.compress, ".gz"),
        ("t10k", 50, bytes, ""),
    ):
        labels = rng.integers(3, size=count).astype(np.uint8)
        images = rng.integers(60, size=(count, 7, 6)).astype(np.uint8)
        images[np.arange(count), 2 * labels] = 255
        (tmp_path / f"{prefix}-images-idx3-ubyte{suffix}").write_bytes(pack(idx(images)))
        (tmp_path / f"{prefix}-labels-idx1-ubyte{suffix}").write_bytes(pack(idx(labels)))
    return tmp_path


def test_the_demo_learns_the_digits(capsys):
    assert main(["demo"]) == 0
    output = capsys.readouterr().out
    assert accuracy(output) >= 98 and "guess" in output


def test_the_demo_learns_idx_files(folder, capsys):
    assert (
        main(["demo", "--data", str(folder), "--epochs", "4", "--save", str(folder / "m.pt")]) == 0
    )
    assert accuracy(capsys.readouterr().out) == 100 and (folder / "m.pt").exists()


@pytest.mark.parametrize(
    ("name", "damage", "problem"),
    [
        ("train-labels-idx1-ubyte.gz", None, "missing"),
        ("train-images-idx3-ubyte.gz", lambda data: data[:-50], "cut off"),
        ("t10k-images-idx3-ubyte", lambda data: data[:-1], "cut off"),
        ("t10k-images-idx3-ubyte", lambda data: data[:9], "cut off"),
        ("t10k-images-idx3-ubyte", lambda data: b"", "cut off"),
        ("t10k-images-idx3-ubyte", lambda data: data[:4] + b"\xff" * 12, "cut off"),
        ("t10k-images-idx3-ubyte", lambda data: data + b"\0", "more than"),
        ("t10k-labels-idx1-ubyte", lambda data: b"<html>", "not an IDX"),
        ("t10k-labels-idx1-ubyte", lambda data: idx(np.zeros(49, np.uint8)), "49 labels"),
    ],
)
def test_a_bad_file_gets_one_line_that_names_it(folder, capsys, name, damage, problem):
    path = folder / name
    if damage:
        path.write_bytes(damage(path.read_bytes()))
    else:
        path.unlink()
    assert main(["demo", "--data", str(folder)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert name.removesuffix(".gz") in line and problem in line


def test_the_data_may_lie_below_the_folder_as_torchvision_leaves_it(folder, set_home):
    files = list(folder.iterdir())
    (raw := folder / "MNIST" / "raw").mkdir(parents=True)
    for file in files:
        file.rename(raw / file.name)
    set_home(folder)
    assert [len(idx_folder(place)[0][0]) for place in (folder, raw.parent, raw)] == [512] * 3
    assert main(["demo", "--data=~", "--epochs=1", "--save=~/net.pt"]) == 0
    assert (folder / "net.pt").is_file()
    shutil.copytree(raw, folder / "FashionMNIST" / "raw", copy_function=shutil.copyfile)
    with pytest.raises(Exception, match="several data sets"):
        idx_folder(folder)
