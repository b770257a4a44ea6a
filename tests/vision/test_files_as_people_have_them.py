import numpy as np
import pytest
from PIL import Image

import minitorch_plus as mt
from minitorch_plus.vision import datasets, transforms, utils


def test_litter_is_neither_a_class_nor_an_image(tmp_path, set_home):
    set_home(tmp_path)
    litter = "cat/._a.png", "__MACOSX/cat/._a.png", ".ipynb_checkpoints/a.png"
    for name in ("cat/a.png", "dog/b.PNG", "dog/.ipynb_checkpoints/b-checkpoint.png", *litter):
        (tmp_path / "pets" / name).parent.mkdir(parents=True, exist_ok=True)
        utils.save_image(mt.ones(1, 1), f"~/pets/{name}")
    for root in "~/pets", type(tmp_path)("~/pets"):
        pets = datasets.ImageFolder(root)
        assert (pets.classes, pets.targets) == (["cat", "dog"], [0, 1])
    assert [datasets.folder.is_image_file(name) for name in ("a.JPG", "a.txt")] == [True, False]


def test_a_photo_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # a quarter turn clockwise
    Image.fromarray(np.uint8([[10, 20]])).save(tmp_path / "a.png", exif=exif)
    assert np.array(datasets.folder.pil_loader(tmp_path / "a.png"))[..., 0].tolist() == [[10], [20]]


@pytest.mark.parametrize("name", ["a.png", "a.tif", "a.pgm"])
def test_sixteen_bits_become_eight(tmp_path, name):
    Image.fromarray(np.uint16([[0, 257, 32896, 65535]])).save(tmp_path / name)
    assert np.array(datasets.folder.pil_loader(tmp_path / name))[0, :, 1].tolist() == [
        0,
        1,
        128,
        255,
    ]


def test_thirty_two_bits_are_not_clipped_to_white(tmp_path):
    Image.fromarray(np.int32([[0, 4000]])).save(tmp_path / "a.tif")
    with pytest.raises(ValueError, match=r"a\.tif.*4000"):
        datasets.folder.pil_loader(tmp_path / "a.tif")


def test_a_sixteen_bit_border_has_the_fill():
    padded = transforms.Pad((1, 0), fill=700)(Image.fromarray(np.uint16([[1000]])))
    assert np.array(padded).tolist() == [[700, 1000, 700]]


def test_digits_in_the_older_processed_folder(tmp_path):
    (folder := tmp_path / "MNIST" / "processed").mkdir(parents=True)
    mt.save((mt.full((2, 28, 28), 7, dtype=mt.uint8), mt.tensor([4, 9])), folder / "test.pt")
    image, label = datasets.MNIST(tmp_path, train=False, download=True)[1]
    assert (image.getpixel((0, 0)), label) == (7, 9)
