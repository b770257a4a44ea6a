"""Our versions of torchvision's readers and writers of images."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

import minitorch_plus as mt

UNCHANGED, GRAY, GRAY_ALPHA, RGB, RGBA = range(5)
PHOTO = Image.fromarray(np.random.default_rng(0).integers(0, 256, (9, 14, 3), np.uint8))


@pytest.fixture(scope="module")
def ops():
    mt.ops.load_library("site-packages/torchvision/image.so")
    return mt.ops.image


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def decoded(ops, data, mode=UNCHANGED, turn=False):
    """Channels last."""
    image = ops.decode_image(mt.frombuffer(bytearray(data), dtype=mt.uint8), mode, turn)
    return image.movedim(-3, -1).numpy()


def png(width, depth, kind, row, **extra):
    """A file of one row."""
    header = struct.pack(">IIBBBBB", width, 1, depth, kind, 0, 0, 0)
    chunks = {"IHDR": header, **extra, "IDAT": zlib.compress(b"\0" + row), "IEND": b""}
    named = [name.encode() + body for name, body in chunks.items()]
    parts = [struct.pack(f">I{len(x)}sI", len(x) - 4, x, zlib.crc32(x)) for x in named]
    return b"\x89PNG\r\n\x1a\n" + b"".join(parts)


@pytest.mark.parametrize(("kind", "channels"), [(0, 1), (4, 2), (2, 3), (6, 4)])
@pytest.mark.parametrize("size", [1, 2])
def test_a_png_keeps_every_bit(ops, kind, channels, size):
    pixels = np.random.default_rng(0).integers(0, 256**size, (1, 5, channels), f"u{size}")
    data = png(5, 8 * size, kind, pixels.astype(f">u{size}").tobytes())
    np.testing.assert_array_equal(decoded(ops, data), pixels, strict=True)
    colour, alpha = np.split(decoded(ops, data, RGBA), [3], 2)
    assert (colour == pixels[..., : 3 if channels > 2 else 1]).all()
    assert (alpha == (256**size - 1 if channels % 2 else pixels[..., -1:])).all()


def test_a_palette_gives_its_indices_unless_colours_are_asked_for(ops):
    data = png(2, 4, 3, b"\x10", PLTE=bytes([255, 0, 0, 7, 7, 7]), tRNS=b"\x80")
    assert [decoded(ops, data, mode)[0].tolist() for mode in range(5)] == [
        [[1], [0]],
        [[7], [76]],
        [[7, 255], [76, 128]],
        [[7, 7, 7], [255, 0, 0]],
        [[7, 7, 7, 255], [255, 0, 0, 128]],
    ]


def test_grey_levels_fill_a_byte_and_follow_the_files_gamma(ops):
    assert decoded(ops, png(4, 2, 0, bytes([0b00011011]))).ravel().tolist() == [0, 85, 170, 255]
    red = png(1, 8, 2, b"\xff\0\0", gAMA=struct.pack(">I", 50000))
    assert decoded(ops, red, GRAY).item() == round(255 * (76 / 255) ** 0.5)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_exif_turns_a_photo_only_when_asked(ops, kind):
    for orientation in range(10):
        (exif := Image.Exif())[0x0112] = orientation
        data = saved(PHOTO, kind, exif=exif)
        image = Image.open(io.BytesIO(data))
        np.testing.assert_array_equal(decoded(ops, data), image)
        np.testing.assert_array_equal(decoded(ops, data, RGB, True), ImageOps.exif_transpose(image))


def test_the_modes_of_a_jpeg(ops):
    inks = saved(Image.new("CMYK", (8, 8), (255, 0, 0, 55)), "JPEG", quality=100)
    assert decoded(ops, inks)[0, 0].tolist() == [0, 255, 255, 200]
    assert decoded(ops, inks, RGB)[0, 0].tolist() == [0, 200, 200]
    red = saved(Image.new("RGB", (8, 8), "red"), "JPEG", quality=100)
    assert decoded(ops, red, GRAY)[0, 0].tolist() == [76]
    with pytest.raises(RuntimeError, match="not supported for JPEG"):
        decoded(ops, red, RGBA)


def test_webp_and_gif(ops):
    webp = saved(PHOTO, "WEBP", lossless=True)
    np.testing.assert_array_equal(decoded(ops, webp), PHOTO)
    np.testing.assert_array_equal(decoded(ops, webp, RGBA), PHOTO.convert("RGBA"))
    frames = [PHOTO.quantize(8), PHOTO.rotate(180).quantize(8)]
    gif = saved(frames[0], "GIF", save_all=True, append_images=frames[1:])
    np.testing.assert_array_equal(decoded(ops, gif), [x.convert("RGB") for x in frames])
    holed = decoded(ops, saved(frames[0], "GIF", transparency=2, background=1, optimize=False))
    assert (holed[np.array(frames[0]) == 2] == frames[0].getpalette()[3:6]).all()


@pytest.mark.parametrize("photo", [PHOTO, PHOTO.convert("L")])
def test_images_are_written_and_read_back(ops, photo, tmp_path):
    image, path = mt.tensor(np.atleast_3d(photo)).permute(2, 0, 1), str(tmp_path / "é.png")
    ops.write_file(path, ops.encode_png(image, 9))
    assert mt.equal(ops.decode_png(ops.read_file(path), UNCHANGED), image)
    (jpeg,) = ops.encode_jpegs_cuda([image], 30)
    assert bytes(jpeg.tolist()) == saved(photo, "JPEG", quality=30)
    (back,) = ops.decode_jpegs_cuda([jpeg], UNCHANGED, mt.device("cpu"))
    assert mt.equal(back, ops.decode_jpeg(jpeg, UNCHANGED))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP", "BMP"])
def test_a_cut_or_foreign_file_is_refused(ops, kind):
    for end in (20, -30):
        with pytest.raises(RuntimeError, match="Unsupported" if kind == "BMP" else "truncated"):
            decoded(ops, saved(PHOTO, kind)[:end])


def test_bad_arguments_are_refused(ops, tmp_path):
    with pytest.raises(RuntimeError, match=r"No such file.*absent"):
        ops.read_file(str(tmp_path / "absent"))
    with pytest.raises(RuntimeError, match=r"float32 of shape \[3\]"):
        ops.decode_image(mt.ones(3), RGB)
    with pytest.raises(RuntimeError, match=r"shape \[2, 4, 4\]"):
        ops.encode_png(mt.ones(2, 4, 4, dtype=mt.uint8), 6)
    with pytest.raises(RuntimeError, match="wrong checksum"):
        decoded(ops, png(1, 8, 0, b"\1").replace(b"IHDR\0", b"IHDR\1"))
