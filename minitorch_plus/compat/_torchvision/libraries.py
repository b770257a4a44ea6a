"""The schemas of torchvision's two libraries, and our kernel for each.

torchvision itself then registers the derivatives, and the rules for autocast and ``meta``.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..._transforms.autocast import without_autocast
from ...library import Library
from . import boxes, deformable, image_files, region_maxima, region_means

_REGIONS = "float spatial_scale, SymInt pooled_height, SymInt pooled_width"
_SHAPE = "SymInt batch_size, SymInt channels, SymInt height, SymInt width"
_POOL = f"Tensor input, Tensor rois, {_REGIONS}"
_PS_BACKWARD = f"Tensor grad, Tensor rois, Tensor channel_mapping, {_REGIONS}"
_ALIGN = "int sampling_ratio, bool aligned"
_NMS = "(Tensor dets, Tensor scores, float iou_threshold) -> Tensor"
_DEFORM = (
    "Tensor input, Tensor weight, Tensor offset, Tensor mask, Tensor bias, SymInt stride_h, "
    "SymInt stride_w, SymInt pad_h, SymInt pad_w, SymInt dilation_h, SymInt dilation_w, "
    "SymInt groups, SymInt offset_groups, bool use_mask"
)
_DECODE = "(Tensor data, int mode, bool apply_exif_orientation=False) -> Tensor"

_KERNELS: dict[str, dict[str, Callable[..., Any]]] = {
    "torchvision": {
        "_cuda_version() -> int": lambda: -1,  # of the compiler: there was none
        f"nms{_NMS}": boxes.nms,
        f"qnms{_NMS}": boxes.quantized_nms,
        "box_iou_rotated(Tensor boxes1, Tensor boxes2) -> Tensor": boxes.rotated_iou,
        f"roi_align({_POOL}, {_ALIGN}) -> Tensor": region_means.roi_align,
        f"_roi_align_backward(Tensor grad, Tensor rois, {_REGIONS}, {_SHAPE}, {_ALIGN}) "
        "-> Tensor": region_means.roi_align_backward,
        "qroi_align(Tensor input, Tensor rois, float input_scale, int input_zero_point, "
        f"float rois_scale, int rois_zero_point, {_REGIONS}, {_ALIGN}) "
        "-> Tensor": region_means.quantized_roi_align,
        f"ps_roi_align({_POOL}, int sampling_ratio) -> (Tensor, Tensor)": region_means.ps_roi_align,
        f"_ps_roi_align_backward({_PS_BACKWARD}, int sampling_ratio, {_SHAPE}) "
        "-> Tensor": region_means.ps_roi_align_backward,
        f"ps_roi_pool({_POOL}) -> (Tensor, Tensor)": region_means.ps_roi_pool,
        f"_ps_roi_pool_backward({_PS_BACKWARD}, {_SHAPE}) "
        "-> Tensor": region_means.ps_roi_pool_backward,
        f"roi_pool({_POOL}) -> (Tensor, Tensor)": region_maxima.roi_pool,
        f"_roi_pool_backward(Tensor grad, Tensor rois, Tensor argmax, {_REGIONS}, {_SHAPE}) "
        "-> Tensor": region_maxima.roi_pool_backward,
        f"deform_conv2d({_DEFORM}) -> Tensor": deformable.deform_conv2d,
        f"_deform_conv2d_backward(Tensor grad, {_DEFORM}) "
        "-> (Tensor, Tensor, Tensor, Tensor, Tensor)": deformable.deform_conv2d_backward,
    },
    "image": {
        "read_file(str filename) -> Tensor": image_files.read_file,
        "write_file(str filename, Tensor data) -> Tensor": image_files.write_file,
        f"decode_image{_DECODE}": image_files.decode_image,
        f"decode_jpeg{_DECODE}": image_files.decode_jpeg,
        f"decode_png{_DECODE}": image_files.decode_png,
        "decode_gif(Tensor data) -> Tensor": image_files.decode_gif,
        "decode_webp(Tensor encoded_data, int mode) -> Tensor": image_files.decode_webp,
        "encode_jpeg(Tensor data, int quality) -> Tensor": image_files.encode_jpeg,
        "encode_png(Tensor data, int compression_level) -> Tensor": image_files.encode_png,
        "decode_jpegs_cuda(Tensor[] encoded_images, int mode, Device device) "
        "-> Tensor[]": image_files.decode_jpegs_to,
        "encode_jpegs_cuda(Tensor[] decoded_images, int quality) "
        "-> Tensor[]": image_files.encode_jpegs,
    },
}
_NAMESPACE_OF_FILE = {"_C": "torchvision", "image": "image"}


def stand_in_for(path: Path) -> bool:
    """Registers the operators of a compiled library, if it is one of torchvision's."""
    namespace = _NAMESPACE_OF_FILE.get(path.name.partition(".")[0].removesuffix("_stable"))
    if namespace is None or path.parent.name != "torchvision":
        return False
    _registered(namespace)
    return True


@functools.cache
def _registered(namespace: str) -> Library:
    library = Library(namespace, "FRAGMENT", "CompositeExplicitAutograd")
    for schema, kernel in _KERNELS[namespace].items():
        library.impl(library.define(schema), functools.partial(without_autocast, kernel))
    return library
