"""torchvision: transforms, data sets, models and drawing."""

import importlib
import struct
import sys
from pathlib import Path

import numpy as np
import torch
import torchvision
from PIL import Image
from torch import nn
from torch.utils.data import DataLoader
from torchvision import datasets, models, transforms, tv_tensors, utils
from torchvision.models import detection
from torchvision.transforms import v2

decode_image = torchvision.io.decode_image


def plain_nms(boxes, scores, iou_threshold):
    overlaps, kept = torchvision.ops.box_iou(boxes, boxes), []
    for box in scores.argsort(descending=True, stable=True).tolist():
        if not (overlaps[box, kept] > iou_threshold).any():
            kept.append(box)
    return torch.tensor(kept, dtype=torch.int64)


def plain_roi_align(input, boxes, output_size, spatial_scale, sampling_ratio):
    size = [output_size] * 2 if isinstance(output_size, int) else output_size
    twin = importlib.import_module("torchvision.ops.roi_align")._roi_align.__wrapped__
    return twin(input, boxes, spatial_scale, *size, sampling_ratio, False)


if "minitorch_plus" not in sys.modules:
    # The compiled operators don't load beside a CPU build of PyTorch.
    torchvision.ops.boxes.nms, torchvision.ops.poolers.roi_align = plain_nms, plain_roi_align

    def decode_image(path):
        return v2.functional.pil_to_tensor(Image.open(path))


def photo(height=40, width=52):
    return torch.randint(0, 256, (3, height, width), dtype=torch.uint8)


def gradient_norms(model):
    return torch.stack([p.grad.norm() for p in model.parameters() if p.grad is not None])


def case_quickstart():
    Path("FashionMNIST/raw").mkdir(parents=True)
    for split in ("train", "t10k"):
        images = struct.pack(">4I", 2051, 96, 28, 28) + np.random.bytes(96 * 28 * 28)
        Path(f"FashionMNIST/raw/{split}-images-idx3-ubyte").write_bytes(images)
        labels = struct.pack(">2I", 2049, 96) + bytes(n % 10 for n in range(96))
        Path(f"FashionMNIST/raw/{split}-labels-idx1-ubyte").write_bytes(labels)
    prepare = v2.Compose([v2.ToImage(), v2.ToDtype(torch.float32, scale=True)])
    data = datasets.FashionMNIST(".", transform=prepare)
    model = nn.Sequential(nn.Flatten(), nn.Linear(784, 32), nn.ReLU(), nn.Linear(32, 10))
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    for images, labels in DataLoader(data, batch_size=32):
        optimizer.zero_grad()
        nn.functional.cross_entropy(model(images), labels).backward()
        optimizer.step()
    return model(data[0][0])


def case_a_folder_of_photos_in_workers():
    for index, name in enumerate(["a/0.jpg", "a/1.png", "b/2.webp", "b/3.jpg"]):
        Path(name).parent.mkdir(exist_ok=True)
        v2.functional.to_pil_image(photo(30 + index)).save(name)
    augment = v2.Compose([v2.RandomResizedCrop(16), v2.RandomHorizontalFlip(), v2.RandomErasing()])
    data = datasets.ImageFolder(".", augment, loader=decode_image)
    return list(DataLoader(data, 2, shuffle=True, num_workers=2, multiprocessing_context="fork"))


def case_bytes_resize_to_the_same_bits():
    image = photo()
    return [
        v2.Resize(size, mode, antialias=antialias)(image)
        for size in (17, (61, 70))
        for mode in (v2.InterpolationMode.BILINEAR, v2.InterpolationMode.BICUBIC)
        for antialias in (True, False)
    ]


def case_boxes_and_masks_move_with_their_image():
    sample = {
        "image": tv_tensors.Image(photo() / 255),
        "boxes": tv_tensors.BoundingBoxes(
            [[2.0, 3, 30, 25], [20, 10, 50, 38]], format="XYXY", canvas_size=(40, 52)
        ),
        "masks": tv_tensors.Mask(photo()[:2] // 128),
        "labels": torch.tensor([1, 2]),
    }
    steps = [v2.RandomPhotometricDistort(p=1), v2.RandomZoomOut(p=1), v2.RandomIoUCrop()]
    steps += [v2.RandomHorizontalFlip(1), v2.Resize((32, 32)), v2.SanitizeBoundingBoxes()]
    moved = v2.Compose(steps)(sample)
    return moved, [type(x).__name__ for x in moved.values()], moved["boxes"].canvas_size


def case_first_version_transforms_and_drawing():
    image = photo()
    steps = [transforms.ColorJitter(0.3, 0.3), transforms.ToTensor(), transforms.GaussianBlur(3)]
    blurred = transforms.Compose(steps)(transforms.ToPILImage()(image))
    boxed = utils.draw_bounding_boxes(image, torch.tensor([[2, 3, 30, 25]]), colors="red")
    return utils.make_grid([blurred, boxed / 255], normalize=True)


def case_classifiers_and_a_segmenter():
    results = []
    for model in (
        models.resnet18(num_classes=5),
        models.VisionTransformer(64, 16, 2, 2, 16, 32),
        models.SwinTransformer([4, 4], 8, [2, 2], [2, 2], [4, 4]),
        models.segmentation.lraspp_mobilenet_v3_large(weights_backbone=None, num_classes=2),
    ):
        y = model.eval()(torch.randn(2, 3, 64, 64))
        y = y["out"] if isinstance(y, dict) else y
        (y * torch.randn(y.shape)).sum().backward()
        results.append((y, gradient_norms(model)))
    return results


def case_faster_rcnn_trains_and_detects():
    backbone = nn.Sequential(nn.Conv2d(3, 8, 8, stride=8), nn.Tanh())
    backbone.out_channels = 8
    anchors = detection.anchor_utils.AnchorGenerator([(16, 32)], [(0.5, 1.0, 2.0)])
    model = detection.FasterRCNN(backbone, 3, 64, 80, rpn_anchor_generator=anchors)
    model.double()  # so that no rounding decides which of two boxes is kept
    # Square, since padding would give equal scores, which `topk` may put in any order.
    images = [photo(side, side).double() / 255 for side in (40, 50)]
    target = {"boxes": torch.tensor([[4, 5, 30, 28]]).double(), "labels": torch.tensor([2])}
    losses = model(images, [target, target])
    sum(losses.values()).backward()
    return losses, gradient_norms(model), model.eval()(images)


def case_regions_under_autocast():
    features, rois = torch.randn(1, 2, 8, 8).bfloat16(), torch.tensor([[0, 1, 1, 5, 5.0]])
    if torchvision.ops.poolers.roi_align is plain_roi_align:
        return plain_roi_align(features.float(), rois, 2, 1.0, 2).bfloat16(), True
    with torch.autocast("cpu"):
        return torchvision.ops.roi_align(features, rois, 2, 1.0, 2), torch.is_autocast_enabled(
            "cpu"
        )
