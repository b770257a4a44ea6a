"""Write your own Function, layer and optimizer, and paint a photo with them.

The network is given only a pixel's position and has to answer with its colour, so the picture ends
up stored in its weights. Sine waves as activations let it keep the fine detail.
"""

import argparse
import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from PIL import Image
from tqdm import trange

import minitorch_plus as torch
import minitorch_plus.nn.functional as F
from minitorch_plus import Tensor, nn
from minitorch_plus.vision.transforms import ToTensor

CAT = Path(__file__).parent / "data" / "chelsea.png"


class Wave(torch.autograd.Function):
    """sin(frequency * x) for a batch of rows, with the derivatives written by hand."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, frequency: Tensor) -> Tensor:
        ctx.save_for_backward(x, frequency)
        return torch.sin(frequency * x)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, Tensor]:
        """Takes the gradient of the output, and returns one for each input."""
        x, frequency = ctx.saved_tensors
        grad_phase = grad * torch.cos(frequency * x)
        return grad_phase * frequency, (grad_phase * x).sum(dim=0)


class WaveLayer(nn.Module):
    """A linear map, then a wave whose frequency each output learns for itself."""

    def __init__(self, inputs: int, outputs: int, frequency: float) -> None:
        super().__init__()
        # A Parameter that is made an attribute is trained, saved and moved with the layer.
        bound = math.sqrt(6 / inputs)
        self.weight = nn.Parameter(torch.empty(outputs, inputs).uniform_(-bound, bound))
        self.bias = nn.Parameter(torch.empty(outputs).uniform_(-1, 1))
        self.frequency = nn.Parameter(torch.full((outputs,), frequency))

    def forward(self, x: Tensor) -> Tensor:
        waves: Tensor = Wave.apply(F.linear(x, self.weight, self.bias), self.frequency)
        return waves


class Lion(torch.optim.Optimizer):
    """Moves every weight by the same amount, against the sign of its smoothed gradient."""

    def __init__(self, params: Iterable[Tensor], lr: float) -> None:
        super().__init__(params, defaults={"lr": lr})

    @torch.no_grad()
    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        with torch.enable_grad():
            loss = closure() if closure else None
        for group in self.param_groups:
            for parameter in group["params"]:
                if parameter.grad is None:
                    continue
                state = self.state[parameter]  # what is kept here goes into state_dict()
                if not state:
                    state["momentum"] = torch.zeros_like(parameter)
                direction = state["momentum"].lerp(parameter.grad, 0.1).sign()
                parameter.sub_(direction, alpha=group["lr"])
                state["momentum"].lerp_(parameter.grad, 0.01)
        return loss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photo", type=Path, default=CAT, help="default: a cat")
    parser.add_argument("--steps", type=int, help="default: 1500")
    parser.add_argument("--device", default="cpu", help="cpu or cuda")
    parser.add_argument("--out", type=Path, default=Path("out"), help="folder for the results")
    parser.add_argument("--quick", action="store_true", help="a small network, briefly")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)

    # Never trust a derivative that you wrote: compare it with finite differences, in float64.
    x = torch.randn(4, 3, dtype=torch.float64, requires_grad=True)
    frequency = torch.randn(3, dtype=torch.float64, requires_grad=True)
    print("gradcheck passes:", torch.autograd.gradcheck(Wave.apply, (x, frequency)))

    size, width, steps = (60, 32, 200) if args.quick else (240, 128, 1500)
    steps = args.steps or steps
    image = Image.open(args.photo).convert("RGB")
    image.thumbnail((size, size))
    photo = ToTensor()(image).permute(1, 2, 0)
    rows, columns = torch.linspace(-1, 1, image.height), torch.linspace(-1, 1, image.width)
    positions = torch.cartesian_prod(rows, columns).to(args.device)
    colors = photo.reshape(-1, 3).to(args.device)

    model = nn.Sequential(
        WaveLayer(2, width, frequency=size / 20),
        WaveLayer(width, width, frequency=1.0),
        WaveLayer(width, width, frequency=1.0),
        nn.Linear(width, 3),
        nn.Sigmoid(),
    ).to(args.device)
    optimizer = Lion(model.parameters(), lr=3e-3)
    scheduler = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, steps)  # works with ours too

    bar = trange(steps, desc="painting")
    for _ in bar:
        pixels = torch.randint(len(positions), (1024,), device=args.device)
        loss = F.mse_loss(model(positions[pixels]), colors[pixels])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        scheduler.step()
        bar.set_postfix(loss=f"{loss.item():.5f}", refresh=False)
    model.save(args.out / "custom.pt")

    with torch.no_grad():
        painting = model(positions).view_as(photo).cpu()
    figure, panels = plt.subplots(1, 2, figsize=(5.4, 2.1), layout="constrained")
    for axes, picture, title in zip(panels, (photo, painting), ("photo", "network"), strict=True):
        axes.imshow(picture.numpy())
        axes.set_title(title)
        axes.axis("off")
    figure.savefig(args.out / "custom.png")
    print(f"peak signal-to-noise ratio: {-10 * F.mse_loss(painting, photo).log10():.1f} dB")


if __name__ == "__main__":
    main()
