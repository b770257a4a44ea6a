import functools
import gzip
import hashlib
import http.server
import os
import pickle
import struct
import sys
import tarfile
import threading

import numpy as np
import pytest
from PIL import Image

from minitorch_plus.vision import datasets, transforms

DIGITS = np.arange(24, dtype=np.uint8).reshape(2, 3, 4)
PHOTOS = np.random.default_rng(0).integers(0, 256, (2, 3072), np.uint8)


def write_idx(folder, suffix):
    folder.mkdir(parents=True, exist_ok=True)
    for split in "train", "t10k":
        for kind, array in ("images", DIGITS), ("labels", np.uint8([7, len(split)])):
            data = (
                struct.pack(f">{array.ndim + 1}I", 0x800 + array.ndim, *array.shape)
                + array.tobytes()
            )
            (folder / f"{split}-{kind}-idx{array.ndim}-ubyte{suffix}").write_bytes(
                gzip.compress(data) if suffix else data
            )


def write_cifar(root, protocol=2):
    (folder := root / "cifar-10-batches-py").mkdir()
    for label, name in enumerate(["test_batch", *(f"data_batch_{n}" for n in range(1, 6))]):
        (folder / name).write_bytes(pickle.dumps({"data": PHOTOS, "labels": [label, 0]}, protocol))
    (folder / "batches.meta").write_bytes(pickle.dumps({"label_names": list("abcdef")}))
    return folder


@pytest.fixture(autouse=True)
def no_real_mirrors(monkeypatch):
    monkeypatch.setattr(datasets.MNIST, "mirrors", [])
    monkeypatch.setattr(datasets.FashionMNIST, "mirrors", [])
    monkeypatch.setattr(datasets.CIFAR10, "url", "")


@pytest.fixture
def served(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (folder := tmp_path / "served").mkdir()
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield folder, f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def md5(path):
    return hashlib.md5(path.read_bytes()).hexdigest()


@pytest.mark.parametrize("name, suffix", [("MNIST", ""), ("FashionMNIST", ".gz")])
def test_idx_files_that_are_there_are_not_downloaded(tmp_path, name, suffix):
    write_idx(tmp_path / name / "raw", suffix)
    data = getattr(datasets, name)(tmp_path, False, transforms.ToTensor(), str, download=True)
    assert data.data.tolist() == DIGITS.tolist() and data.targets.tolist() == [7, 4]
    image, label = data[1]
    np.testing.assert_allclose(image.numpy(), DIGITS[1:] / 255, 1e-6)
    assert label == "4" and len(data.classes) == 10 and "Split: Test" in repr(data)


def test_a_download_tries_each_mirror_and_keeps_only_the_right_file(tmp_path, served, monkeypatch):
    folder, url = served
    write_idx(folder, ".gz")
    monkeypatch.setattr(datasets.MNIST, "mirrors", [url + "absent/", url])
    with pytest.raises(RuntimeError, match="Dataset not found"):
        datasets.MNIST(tmp_path)
    with pytest.raises(RuntimeError, match="MD5"):
        datasets.MNIST(tmp_path, download=True)
    assert not list((tmp_path / "MNIST/raw").iterdir())
    monkeypatch.setattr(datasets.MNIST, "resources", [(p.name, md5(p)) for p in folder.iterdir()])
    assert datasets.MNIST(tmp_path, download=True).targets.tolist() == [7, 5]


@pytest.mark.parametrize("protocol", [2, 4, 5])
def test_cifar_is_downloaded_and_unpacked(tmp_path, served, monkeypatch, protocol):
    folder, url = served
    with tarfile.open(folder / "c.tgz", "w:gz") as archive:
        archive.add(write_cifar(folder, protocol), "cifar-10-batches-py")
    monkeypatch.setattr(datasets.CIFAR10, "url", url + "c.tgz")
    monkeypatch.setattr(datasets.CIFAR10, "tgz_md5", md5(folder / "c.tgz"))
    data = datasets.CIFAR10(tmp_path, transform=transforms.PILToTensor(), download=True)
    assert data.targets[::2] == [1, 2, 3, 4, 5] and data.class_to_idx["c"] == 2
    assert data[3][0].flatten().tolist() == PHOTOS[1].tolist()


def test_cifar100_has_the_fine_labels(tmp_path):
    (folder := tmp_path / "cifar-100-python").mkdir()
    (folder / "test").write_bytes(pickle.dumps({"data": PHOTOS, "fine_labels": [1, 0]}))
    (folder / "meta").write_bytes(pickle.dumps({"fine_label_names": ["ape", "bee"]}))
    data = datasets.CIFAR100(tmp_path, train=False)
    assert (data.targets, data.classes) == ([1, 0], ["ape", "bee"])


def test_code_in_a_cifar_file_is_not_run(tmp_path):
    class Call:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    (write_cifar(tmp_path) / "test_batch").write_bytes(pickle.dumps(Call()))
    with pytest.raises(RuntimeError, match=r"test_batch.*mkdir"):
        datasets.CIFAR10(tmp_path, train=False)
    assert not (tmp_path / "ran").exists()


def test_an_image_folder_is_sorted_and_read_as_rgb(tmp_path):
    for grey, name in enumerate(["dog/a.png", "cat/z.PNG", "cat/deep/a.png"]):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        Image.new("L", (1, 1), grey).save(tmp_path / name)
    (tmp_path / "dog/notes.txt").touch()
    found = [(image.getpixel((0, 0)), label) for image, label in datasets.ImageFolder(tmp_path)]
    assert found == [((1, 1, 1), 0), ((2, 2, 2), 0), ((0, 0, 0), 1)]
    (tmp_path / "eel").mkdir()
    with pytest.raises(FileNotFoundError, match="eel"):
        datasets.ImageFolder(tmp_path)
    assert datasets.ImageFolder(tmp_path, allow_empty=True).classes == ["cat", "dog", "eel"]


def test_without_pillow_the_error_names_the_extra(tmp_path, monkeypatch):
    write_idx(tmp_path / "MNIST/raw", "")
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    data = datasets.MNIST(tmp_path)
    with pytest.raises(ImportError, match=r"\[vision\]"):
        data[0]


def test_files_may_lie_in_a_root_that_is_named_after_the_data_set(tmp_path):
    write_idx(root := tmp_path / "fashion-mnist", ".gz")
    assert datasets.FashionMNIST(root, download=True).targets.tolist() == [7, 5]
    with pytest.raises(RuntimeError, match="Dataset not found"):
        datasets.MNIST(root)
