import numpy as np
import pytest
import torch as oracle
from PIL import Image

import minitorch_plus as torch
from minitorch_plus.vision import transforms as T
from minitorch_plus.vision.transforms import functional as F
from minitorch_plus.vision.utils import make_grid, save_image

PIXELS = np.random.default_rng(0).integers(0, 256, (6, 9, 3), np.uint8)
PICTURE = Image.fromarray(PIXELS)
BORDER = ((2, 4), (1, 3), (0, 0))


def on_both(transform):
    for image in PICTURE, F.pil_to_tensor(PICTURE):
        torch.manual_seed(3)
        result = transform(image)
        assert type(result) is type(image)
        yield np.array(result if image is PICTURE else result.permute(1, 2, 0).numpy(), int)


@pytest.mark.parametrize(
    "transform, wanted",
    [
        (T.CenterCrop((3, 4)), PIXELS[2:5, 2:6]),
        (T.CenterCrop(9), np.pad(PIXELS, ((1, 2), (0, 0), (0, 0)))),
        (T.RandomHorizontalFlip(1), PIXELS[:, ::-1]),
        (T.RandomVerticalFlip(1), PIXELS[::-1]),
        (T.RandomVerticalFlip(0), PIXELS),
        (T.Pad((1, 2, 3, 4), 7), np.pad(PIXELS, BORDER, constant_values=7)),
        (T.Pad(-1), PIXELS[1:-1, 1:-1]),
        *[
            (T.Pad((1, 2, 3, 4), 0, m), np.pad(PIXELS, BORDER, m))
            for m in ("edge", "reflect", "symmetric")
        ],
        (T.Resize(12, T.InterpolationMode.NEAREST), PIXELS.repeat(2, 0).repeat(2, 1)),
        (T.RandomResizedCrop(6, (2, 2), (1, 1)), PIXELS[:, 1:7]),
        (lambda image: F.crop(image, -5, 20, 2, 2), np.zeros((2, 2, 3))),
    ],
)
def test_pictures_and_tensors_get_the_same_pixels(transform, wanted):
    for found in on_both(transform):
        np.testing.assert_array_equal(found, wanted)


@pytest.mark.parametrize(
    "transform, shape",
    [
        (T.Resize(3), (3, 4)),
        (T.Resize(5, max_size=6), (4, 6)),
        (T.Grayscale(3), (6, 9)),
        (T.RandomResizedCrop(4), (4, 4)),
    ],
)
def test_tensors_follow_pillow_up_to_rounding(transform, shape):
    picture, tensor = on_both(transform)
    assert picture.shape == (*shape, 3) and abs(picture - tensor).max() <= 1


def test_a_random_crop_draws_the_top_and_then_the_left():
    oracle.manual_seed(3)
    top, left = (oracle.randint(0, n, (1,)).item() for n in (5, 8))
    for found in on_both(T.RandomCrop(4, padding=1)):
        padded = np.pad(PIXELS, ((1, 1), (1, 1), (0, 0)))
        np.testing.assert_array_equal(found, padded[top : top + 4, left : left + 4])


def test_to_tensor_and_normalize_scale_each_channel():
    found = T.Compose([T.ToTensor(), T.Normalize((0.1, 0.2, 0.3), (0.5,))])(PICTURE)
    wanted = (PIXELS / 255 - [0.1, 0.2, 0.3]) / 0.5
    np.testing.assert_allclose(found.permute(1, 2, 0).numpy(), wanted, atol=1e-6)


@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA", "I"])
def test_a_picture_survives_being_a_tensor(mode):
    assert T.ToPILImage()(T.ToTensor()(PICTURE.convert(mode))) == PICTURE.convert(mode)


@pytest.mark.parametrize("mode", ["1", "P", "F"])
@pytest.mark.parametrize("border", ["constant", "edge"])
def test_padding_keeps_the_mode_and_palette(mode, border):
    picture = PICTURE.convert(mode)
    assert F.crop(F.pad(picture, 2, 0, border), 2, 2, 6, 9) == picture


def test_a_saved_grid_is_scaled_and_rounded(tmp_path):
    batch = torch.tensor([2.0, 4, 6]).view(3, 1, 1, 1)
    save_image(batch, tmp_path / "grid.png", nrow=2, padding=0, normalize=True, pad_value=0.2)
    with Image.open(tmp_path / "grid.png") as saved:
        assert np.array(saved)[..., 1].tolist() == [[0, 128], [255, 51]]
    assert make_grid(batch[0]).tolist() == [[[2.0]]] * 3
