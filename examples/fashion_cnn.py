"""Train a convolutional network to tell ten kinds of clothing apart.

The learning rate follows a schedule, and every epoch ends with a checkpoint. Stop the run at any
time, and --resume goes on from the last one to the very same result.
"""

import argparse
import math
from pathlib import Path

import matplotlib.pyplot as plt
from tqdm import tqdm

import minitorch_plus as torch
import minitorch_plus.nn.functional as F
from minitorch_plus import Tensor, nn
from minitorch_plus.utils.data import DataLoader, TensorDataset
from minitorch_plus.vision.datasets import FashionMNIST


def build_model() -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(1, 32, 3, padding=1, bias=False),
        nn.MaxPool2d(2),  # 28 x 28 -> 14 x 14
        nn.BatchNorm2d(32),
        nn.ReLU(),
        nn.Conv2d(32, 64, 3, padding=1, bias=False),
        nn.MaxPool2d(2),  # 14 x 14 -> 7 x 7
        nn.BatchNorm2d(64),
        nn.ReLU(),
        nn.Flatten(),
        nn.Linear(64 * 7 * 7, 128),
        nn.ReLU(),
        nn.Dropout(0.25),
        nn.Linear(128, 10),
    )


def clothes(root: Path, train: bool) -> TensorDataset:
    data = FashionMNIST(root, train=train, download=True)
    return TensorDataset(data.data.unsqueeze(1) / 255, data.targets)


def stripes(count: int) -> TensorDataset:
    """Made-up pictures for --quick: noisy stripes, whose class is their angle."""
    labels = torch.randint(10, (count,))
    angle = labels.view(-1, 1, 1, 1) * math.pi / 10
    pixels = torch.arange(28.0)
    phase = pixels * angle.cos() + pixels[:, None] * angle.sin() + 6 * torch.rand(count, 1, 1, 1)
    return TensorDataset(phase.sin() + torch.randn(count, 1, 28, 28), labels)


@torch.no_grad()
def evaluate(model: nn.Module, data: TensorDataset, device: str) -> tuple[float, Tensor]:
    """The mean loss, and how often each class (a row) was taken for each class (a column)."""
    model.eval()
    images, labels = data.tensors
    logits = torch.cat([model(batch.to(device)).cpu() for batch in images.split(250)])
    confusion = torch.bincount(10 * labels + logits.argmax(dim=1), minlength=100).view(10, 10)
    return float(F.cross_entropy(logits, labels)), confusion


def draw(history: dict[str, list[float]], confusion: Tensor, names: list[str], path: Path) -> None:
    figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4.6), layout="constrained")
    epochs = len(history["test"])
    window = max(1, len(history["train"]) // 70)  # single batches are too noisy to read
    smooth = torch.tensor(history["train"]).unfold(0, window, window).mean(dim=1)
    left.plot(torch.linspace(0, epochs, len(smooth)).tolist(), smooth.tolist(), label="training")
    left.plot(range(1, epochs + 1), history["test"], "o-", label="test")
    left.set(xlabel="epoch", ylabel="cross-entropy", xticks=range(epochs + 1))
    left.legend()

    right.imshow(confusion.numpy(), cmap="Blues")
    right.set(xlabel="predicted", ylabel="true")
    right.set_xticks(range(10), names, rotation=45, ha="right")
    right.set_yticks(range(10), names)
    for row, column in confusion.nonzero().tolist():
        count = int(confusion[row, column])
        color = "white" if count > confusion.max() / 2 else "black"
        right.text(column, row, str(count), ha="center", va="center", color=color, size=8)
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data",
        type=Path,
        default=Path("data"),
        help="Fashion-MNIST's folder, downloaded if it isn't there. Debian's package "
        "dataset-fashion-mnist has it in /usr/share/datasets/fashion-mnist",
    )
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--stop-after", type=int, metavar="EPOCH", help="pause, to try --resume")
    parser.add_argument("--resume", action="store_true", help="go on from the checkpoint in --out")
    parser.add_argument("--device", default="cpu", help="cpu or cuda")
    parser.add_argument("--out", type=Path, default=Path("out"), help="folder for the results")
    parser.add_argument("--quick", action="store_true", help="a few made-up pictures instead")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)

    if args.quick:
        train, test = stripes(384), stripes(200)
        names = [f"{18 * label}°" for label in range(10)]
    else:
        train, test = clothes(args.data, train=True), clothes(args.data, train=False)
        names = list(FashionMNIST.classes)
    loader = DataLoader(train, batch_size=32 if args.quick else 128, shuffle=True)

    model = build_model().to(args.device)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    steps = args.epochs * len(loader)
    scheduler = torch.optim.lr_scheduler.OneCycleLR(optimizer, max_lr=3e-3, total_steps=steps)
    history: dict[str, list[float]] = {"train": [], "test": []}

    checkpoint_path = args.out / "fashion_cnn_checkpoint.pt"
    if args.resume:
        if not checkpoint_path.exists():
            parser.error(f"there is no {checkpoint_path} to resume from")
        checkpoint = torch.load(checkpoint_path, map_location="cpu")
        if checkpoint["scheduler"]["total_steps"] != steps:
            parser.error("--resume needs the --epochs and the data that the run began with")
        model.load_state_dict(checkpoint["model"])
        optimizer.load_state_dict(checkpoint["optimizer"])
        scheduler.load_state_dict(checkpoint["scheduler"])
        history = checkpoint["history"]
        print(f"resuming after epoch {len(history['test'])}")

    for epoch in range(len(history["test"]) + 1, args.epochs + 1):
        torch.manual_seed(epoch)  # so that a resumed run shuffles and drops out just the same
        model.train()
        bar = tqdm(loader, desc=f"epoch {epoch}/{args.epochs}")
        for images, labels in bar:
            loss = F.cross_entropy(model(images.to(args.device)), labels.to(args.device))
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            scheduler.step()
            history["train"].append(loss.item())
            bar.set_postfix(loss=f"{loss.item():.3f}", refresh=False)

        history["test"].append(evaluate(model, test, args.device)[0])
        checkpoint = {
            "model": model.state_dict(),
            "optimizer": optimizer.state_dict(),
            "scheduler": scheduler.state_dict(),
            "history": history,
        }
        torch.save(checkpoint, checkpoint_path)
        if epoch == args.stop_after:
            break

    model.save(args.out / "fashion_cnn.pt")
    _, confusion = evaluate(model, test, args.device)
    draw(history, confusion, names, args.out / "fashion_cnn.png")
    print(f"test accuracy: {confusion.trace() / confusion.sum():.2%}")


if __name__ == "__main__":
    main()
