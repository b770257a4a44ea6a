"""Draw new clothes with a deep convolutional GAN.

Two networks compete. The generator turns noise into pictures, and the discriminator learns to tell
those from real ones. Each gets better by beating the other.
"""

import argparse
from pathlib import Path

from tqdm import trange

import minitorch_plus as torch
import minitorch_plus.nn.functional as F
from minitorch_plus import Tensor, nn
from minitorch_plus.vision.datasets import FashionMNIST
from minitorch_plus.vision.utils import save_image

NOISE = 32  # how many random numbers a picture is made from
BATCH = 32


def build_generator(width: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(NOISE, 2 * width * 7 * 7, bias=False),
        nn.Unflatten(1, (2 * width, 7, 7)),
        nn.BatchNorm2d(2 * width),
        nn.ReLU(),
        nn.ConvTranspose2d(2 * width, width, 4, stride=2, padding=1, bias=False),  # 14 x 14
        nn.BatchNorm2d(width),
        nn.ReLU(),
        nn.ConvTranspose2d(width, 1, 4, stride=2, padding=1),  # 28 x 28
        nn.Tanh(),
    )


def build_discriminator(width: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(1, width, 4, stride=2, padding=1),  # 14 x 14
        nn.LeakyReLU(0.2),
        nn.Conv2d(width, 2 * width, 4, stride=2, padding=1, bias=False),  # 7 x 7
        nn.BatchNorm2d(2 * width),
        nn.LeakyReLU(0.2),
        nn.Flatten(),
        nn.Linear(2 * width * 7 * 7, 1),
    )


def initialize(layer: nn.Module) -> None:
    """Small weights keep the first rounds of the contest even."""
    if isinstance(layer, nn.Linear | nn.Conv2d | nn.ConvTranspose2d):
        nn.init.normal_(layer.weight, std=0.02)


def verdict_loss(logits: Tensor, real: bool) -> Tensor:
    """How far the discriminator is from calling all these pictures real, or all fake."""
    return F.binary_cross_entropy_with_logits(logits, torch.full_like(logits, float(real)))


def discs(count: int) -> Tensor:
    """Made-up pictures for --quick: discs of many sizes."""
    offsets = torch.arange(28.0) - 13.5
    radii = torch.empty(count, 1, 1, 1).uniform_(5, 11)
    return torch.tanh(radii - torch.hypot(offsets, offsets[:, None]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data",
        type=Path,
        default=Path("data"),
        help="Fashion-MNIST's folder, downloaded if it isn't there. Debian's package "
        "dataset-fashion-mnist has it in /usr/share/datasets/fashion-mnist",
    )
    parser.add_argument("--steps", type=int, help="default: 1500")
    parser.add_argument("--device", default="cpu", help="cpu or cuda")
    parser.add_argument("--out", type=Path, default=Path("out"), help="folder for the results")
    parser.add_argument("--quick", action="store_true", help="small networks on made-up pictures")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)

    if args.quick:
        pictures, width, steps = discs(512), 8, 150
    else:
        pictures = FashionMNIST(args.data, download=True).data.unsqueeze(1) / 127.5 - 1
        width, steps = 32, 1500
    generator = build_generator(width).apply(initialize).to(args.device)
    discriminator = build_discriminator(width).apply(initialize).to(args.device)
    g_optimizer = torch.optim.Adam(generator.parameters(), lr=2e-3, betas=(0.5, 0.999))
    d_optimizer = torch.optim.Adam(discriminator.parameters(), lr=5e-4, betas=(0.5, 0.999))

    bar = trange(args.steps or steps, desc="training")
    for _ in bar:
        real = pictures[torch.randint(len(pictures), (BATCH,))].to(args.device)
        fake = generator(torch.randn(BATCH, NOISE, device=args.device))

        # The discriminator's turn. detach() keeps its gradients out of the generator.
        d_loss = verdict_loss(discriminator(real), real=True)
        d_loss = d_loss + verdict_loss(discriminator(fake.detach()), real=False)
        d_optimizer.zero_grad()
        d_loss.backward()
        d_optimizer.step()

        # The generator's turn: it wants its pictures to be called real.
        g_loss = verdict_loss(discriminator(fake), real=True)
        g_optimizer.zero_grad()
        g_loss.backward(inputs=list(generator.parameters()))
        g_optimizer.step()
        bar.set_postfix(d=f"{d_loss.item():.2f}", g=f"{g_loss.item():.2f}", refresh=False)

    generator.save(args.out / "dcgan.pt")
    with torch.no_grad():
        samples = generator.eval()(torch.randn(1000, NOISE, device=args.device)).cpu()
    save_image((samples[:96] + 1) / 2, args.out / "dcgan.png", nrow=16)

    # A generator that has collapsed onto one picture has no variety.
    variety = samples.std(dim=0).mean() / pictures.std(dim=0).mean()
    error = (samples.mean(dim=0) - pictures.mean(dim=0)).abs().mean() / 2
    print(f"variety: {variety:.0%} of the data's; error of the mean picture: {error:.1%}")


if __name__ == "__main__":
    main()
