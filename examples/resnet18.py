"""Name a photo with the real weights of a ResNet-18, then fine-tune them for new classes.

The weights (timm/resnet18.a1_in1k: 47 MB, Apache-2.0) were trained on ImageNet, and are downloaded
from Hugging Face on the first run.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from huggingface_hub import hf_hub_download
from PIL import Image, ImageOps
from tqdm import tqdm

import minitorch_plus as torch
import minitorch_plus.nn.functional as F
from minitorch_plus import Tensor, nn
from minitorch_plus.utils.data import DataLoader, Dataset, Subset, TensorDataset
from minitorch_plus.vision import datasets, transforms

CAT = Path(__file__).parent / "data" / "chelsea.png"


# The layers have the names that the checkpoint uses.
class Block(nn.Module):
    """Two convolutions, whose result is added to their input."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(inputs, outputs, 3, stride, padding=1, bias=False)
        self.bn1 = nn.BatchNorm2d(outputs)
        self.conv2 = nn.Conv2d(outputs, outputs, 3, padding=1, bias=False)
        self.bn2 = nn.BatchNorm2d(outputs)
        self.downsample = nn.Sequential()
        if stride > 1:  # the input has to shrink too
            self.downsample.append(nn.Conv2d(inputs, outputs, 1, stride, bias=False))
            self.downsample.append(nn.BatchNorm2d(outputs))

    def forward(self, x: Tensor) -> Tensor:
        change = self.bn2(self.conv2(F.relu(self.bn1(self.conv1(x)))))
        return F.relu(self.downsample(x) + change)


class ResNet18(nn.Module):
    def __init__(self, width: int = 64) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(3, width, 7, stride=2, padding=3, bias=False)
        self.bn1 = nn.BatchNorm2d(width)
        self.layer1 = nn.Sequential(Block(width, width), Block(width, width))
        self.layer2 = nn.Sequential(Block(width, 2 * width, 2), Block(2 * width, 2 * width))
        self.layer3 = nn.Sequential(Block(2 * width, 4 * width, 2), Block(4 * width, 4 * width))
        self.layer4 = nn.Sequential(Block(4 * width, 8 * width, 2), Block(8 * width, 8 * width))
        self.fc = nn.Linear(8 * width, 1000)

    def forward(self, x: Tensor) -> Tensor:
        x = F.max_pool2d(F.relu(self.bn1(self.conv1(x))), 3, stride=2, padding=1)
        x = self.layer4(self.layer3(self.layer2(self.layer1(x))))
        logits: Tensor = self.fc(x.mean(dim=(2, 3)))
        return logits


def pretrained() -> tuple[ResNet18, list[str]]:
    """The model and the names of ImageNet's classes, which another model's settings list."""
    model = ResNet18().load(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors"))
    settings = json.loads(Path(hf_hub_download("microsoft/resnet-50", "config.json")).read_bytes())
    return model, [settings["id2label"][str(label)].split(",")[0] for label in range(1000)]


def preparation(size: int) -> transforms.Compose:
    """Makes a picture look like those that the weights were trained on."""
    return transforms.Compose(
        [
            transforms.Lambda(lambda image: image.convert("RGB")),
            transforms.Resize(size, transforms.InterpolationMode.BICUBIC),
            transforms.CenterCrop(size),
            transforms.ToTensor(),
            transforms.Normalize(mean=(0.485, 0.456, 0.406), std=(0.229, 0.224, 0.225)),
        ]
    )


@torch.no_grad()
def name_photo(model: ResNet18, names: list[str], path: Path, device: str, out: Path) -> str:
    photo = Image.open(path)
    ImageOps.exif_transpose(photo, in_place=True)  # phones store pictures lying on their side
    logits = model.eval()(preparation(224)(photo)[None].to(device))
    chances, labels = F.softmax(logits[0], dim=0).topk(5)
    guesses = [names[label] for label in labels.tolist()]

    figure, (left, right) = plt.subplots(1, 2, figsize=(6, 2.1), layout="constrained")
    left.imshow(photo.convert("RGB"))
    left.axis("off")
    right.barh(range(5), chances.tolist(), tick_label=guesses)
    right.invert_yaxis()
    right.set(xlabel="probability", xlim=(0, 1))
    figure.savefig(out)
    return f"{guesses[0]} ({chances[0]:.0%})"


def new_task(args: argparse.Namespace) -> tuple[Dataset[Any], Dataset[Any], int]:
    """Pictures to train on, pictures to test on, and the number of classes."""
    data: datasets.ImageFolder | datasets.FashionMNIST | TensorDataset
    if args.quick:  # made up: noise, tinted red, green or blue
        labels = torch.randint(3, (640,))
        tints = F.one_hot(labels).view(-1, 3, 1, 1)
        data, classes = TensorDataset(torch.randn(640, 3, 32, 32) + tints, labels), 3
    elif args.folder:
        data = datasets.ImageFolder(args.folder, transform=preparation(224))
        classes = len(data.classes)
    else:
        data = datasets.FashionMNIST(args.data, transform=preparation(64), download=True)
        classes = len(data.classes)
    order = torch.randperm(len(data)).tolist()
    if not args.folder:
        order = order[:2000]  # the point of fine-tuning is that a few are enough
    held_out = max(1, len(order) // 4)
    return Subset(data, order[held_out:]), Subset(data, order[:held_out]), classes


def fine_tune(model: ResNet18, train: Dataset[Any], epochs: int, device: str) -> None:
    # The early layers find edges and textures, which serve any task. Freezing them saves time.
    for layer in (model.conv1, model.bn1, model.layer1, model.layer2):
        layer.requires_grad_(False)
    loader = DataLoader(train, batch_size=32, shuffle=True)
    optimizer = torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], lr=2e-3)
    scheduler = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, epochs * len(loader))
    model.train()
    for epoch in range(1, epochs + 1):
        bar = tqdm(loader, desc=f"epoch {epoch}/{epochs}")
        for images, labels in bar:
            loss = F.cross_entropy(model(images.to(device)), labels.to(device))
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            scheduler.step()
            bar.set_postfix(loss=f"{loss.item():.3f}", refresh=False)


@torch.no_grad()
def accuracy(model: ResNet18, test: Dataset[Any], device: str) -> float:
    model.eval()
    loader = DataLoader(test, batch_size=50)
    right = [model(images.to(device)).argmax(dim=1).cpu() == labels for images, labels in loader]
    return float(torch.cat(right).float().mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photo", type=Path, default=CAT, help="the one to name (default: a cat)")
    parser.add_argument(
        "--folder", type=Path, help="your own photos to fine-tune on, in a folder for each class"
    )
    parser.add_argument(
        "--data",
        type=Path,
        default=Path("data"),
        help="without --folder: Fashion-MNIST's folder, downloaded if it isn't there. Debian's "
        "package dataset-fashion-mnist has it in /usr/share/datasets/fashion-mnist",
    )
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--device", default="cpu", help="cpu or cuda")
    parser.add_argument("--out", type=Path, default=Path("out"), help="folder for the results")
    parser.add_argument("--quick", action="store_true", help="random weights and made-up pictures")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)

    if args.quick:
        print("--quick uses random weights, so the photo's name means nothing.")
        model, names = ResNet18(width=8), [f"class {label}" for label in range(1000)]
    else:
        model, names = pretrained()
    model.to(args.device)
    name = name_photo(model, names, args.photo, args.device, args.out / "resnet18.png")
    print(f"{args.photo.name}: {name}")

    train, test, classes = new_task(args)
    model.fc = nn.Linear(model.fc.in_features, classes, device=args.device)  # a new last layer
    fine_tune(model, train, args.epochs, args.device)
    model.save(args.out / "resnet18.safetensors")
    print(f"test accuracy after fine-tuning: {accuracy(model, test, args.device):.1%}")


if __name__ == "__main__":
    main()
