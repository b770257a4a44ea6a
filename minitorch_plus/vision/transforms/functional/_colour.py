"""Transforms of each pixel by itself."""

from collections.abc import Sequence

from .... import Tensor, as_tensor
from ..._pillow import Image
from ._sizes import get_image_num_channels


def normalize(
    tensor: Tensor,
    mean: Sequence[float] | float,
    std: Sequence[float] | float,
    inplace: bool = False,
) -> Tensor:
    """``(tensor - mean) / std``, with one mean and deviation for each channel or for all."""
    if not isinstance(tensor, Tensor) or not tensor.is_floating_point():
        found = tensor.dtype if isinstance(tensor, Tensor) else type(tensor)
        raise TypeError(f"normalize needs a float Tensor, such as ToTensor gives, not {found}")
    if tensor.ndim < 3:
        raise ValueError(f"normalize needs shape (..., C, H, W), not {list(tensor.shape)}")
    shift, scale = (as_tensor(x, dtype=tensor.dtype, device=tensor.device) for x in (mean, std))
    if not scale.all():
        raise ValueError(f"std {std} has a zero in {tensor.dtype}, and can't be divided by")
    shift, scale = (x.view(-1, 1, 1) if x.ndim == 1 else x for x in (shift, scale))
    return (tensor if inplace else tensor.clone()).sub_(shift).div_(scale)


def rgb_to_grayscale(img: Image, num_output_channels: int = 1) -> Image:
    """The image's luma, in one channel or in three equal ones."""
    channels = get_image_num_channels(img)
    if num_output_channels not in (1, 3):
        raise ValueError(f"num_output_channels should be 1 or 3, not {num_output_channels}")
    if not isinstance(img, Tensor):
        return img.convert("L").convert("L" if num_output_channels == 1 else "RGB")
    if img.ndim < 3 or channels not in (1, 3):
        raise TypeError(f"the image should have 1 or 3 channels, not shape {list(img.shape)}")
    if channels == 3:
        red, green, blue = img.split(1, -3)
        grey = (0.2989 * red + 0.587 * green + 0.114 * blue).to(img.dtype)
    else:
        grey = img.clone()
    return grey.expand(*img.shape[:-3], num_output_channels, -1, -1)
