"""A tour of tensors and autograd, which ends by fitting a curve with nothing else.

Read it from the top, beside what it prints.
"""

import argparse
import math
from pathlib import Path

import matplotlib.pyplot as plt
from tqdm import trange

import minitorch_plus as torch
from minitorch_plus import Tensor


def show(label: str, value: object) -> None:
    print(f"{label:<28}" + str(value).replace("\n", "\n" + " " * 28))


def tensors(device: str) -> None:
    print("A tensor is a grid of numbers with a shape, a dtype and a device.")
    x = torch.arange(6.0, device=device).reshape(2, 3)
    show("x", x)
    show("x.shape, x.dtype", (x.shape, x.dtype))

    print("\nArithmetic goes element by element, and a smaller shape is repeated to fit.")
    show("x - x.mean(dim=0)", x - x.mean(dim=0))
    show("x @ x.T", x @ x.T)

    print("\nA slice is a view, which shares memory. A mask picks out a copy.")
    column = x[:, 1]
    column *= 10
    show("x, after column *= 10", x)
    show("x[x > 4]", x[x > 4])

    print("\nNumPy and plain Python are one call away.")
    show("x.cpu().numpy()", x.cpu().numpy())
    show("x.sum().item()", x.sum().item())


def gradients(device: str) -> None:
    print("\nAutograd records what is done to a tensor, and backward() finds the derivative.")
    x = torch.tensor(2.0, device=device, requires_grad=True)
    (x**3).backward()
    show("slope of x^3 at 2", x.grad)

    print("\nGradients add up until they are cleared, so a training loop clears them each step.")
    (x**3).backward()
    show("after another backward()", x.grad)

    print("\nA derivative has a derivative too.")
    (slope,) = torch.autograd.grad(x**3, x, create_graph=True)
    (curvature,) = torch.autograd.grad(slope, x)
    show("curvature of x^3 at 2", curvature)


def fit(x: Tensor, y: Tensor, steps: int) -> tuple[Tensor, Tensor, list[float]]:
    """Gradient descent on a sum of waves. Returns its amplitudes, its curve and the losses."""
    waves = torch.sin(x[:, None] * torch.arange(1, 6, device=x.device))
    amplitudes = torch.zeros(5, device=x.device, requires_grad=True)
    losses = []
    for _ in trange(steps, desc="fitting"):
        loss = (waves @ amplitudes - y).square().mean()
        loss.backward()
        assert amplitudes.grad is not None
        with torch.no_grad():  # the update is no part of the model, so it isn't recorded
            amplitudes -= 0.05 * amplitudes.grad
        amplitudes.grad = None
        losses.append(float(loss.item()))
    return amplitudes.detach(), waves @ amplitudes.detach(), losses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cpu", help="cpu or cuda")
    parser.add_argument("--out", type=Path, default=Path("out"), help="folder for the results")
    parser.add_argument("--quick", action="store_true", help="take fewer steps")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)

    tensors(args.device)
    gradients(args.device)

    print("\nThat is enough to learn: which waves make up sin(x) + 0.5 sin(3x), under noise?")
    x = torch.linspace(-math.pi, math.pi, 400, device=args.device)
    y = x.sin() + 0.5 * (3 * x).sin() + 0.1 * torch.randn_like(x)
    amplitudes, curve, losses = fit(x, y, steps=100 if args.quick else 200)
    torch.save({"amplitudes": amplitudes}, args.out / "tour.pt")

    figure, (left, right) = plt.subplots(1, 2, figsize=(8, 3), layout="constrained")
    left.plot(x.tolist(), y.tolist(), ".", color="silver", label="data")
    left.plot(x.tolist(), curve.tolist(), label="fit")
    left.set(xlabel="x", ylabel="y")
    left.legend()
    right.semilogy(losses)
    right.set(xlabel="step", ylabel="mean squared error")
    figure.savefig(args.out / "tour.png")
    print("amplitudes of sin(x) to sin(5x):", *(f"{a:z.2f}" for a in amplitudes.tolist()))


if __name__ == "__main__":
    main()
