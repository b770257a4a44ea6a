"""Train one model in several processes, each on its own share of every batch.

    python -m minitorch_plus run --nproc 2 examples/data_parallel.py

That needs the "distributed" extra. With plain python, this script runs as one process, and since
the batches are the same, it learns the same weights.
"""

import argparse
import math
import os
from pathlib import Path

import matplotlib.pyplot as plt
from tqdm import trange

import minitorch_plus as torch
import minitorch_plus.distributed as dist
import minitorch_plus.nn.functional as F
from minitorch_plus import Tensor, nn
from minitorch_plus.nn.parallel import DistributedDataParallel
from minitorch_plus.utils.data import DataLoader, DistributedSampler, TensorDataset

ARMS = 5
BATCH = 240  # for all the processes together


def spirals(count: int) -> tuple[Tensor, Tensor]:
    """Made-up points on the arms of a spiral, and the arm of each."""
    arms = torch.randint(ARMS, (count,))
    radius = torch.empty(count).uniform_(0.2, 2)
    angle = 2 * math.pi * arms / ARMS + 2.5 * radius + 0.2 * torch.randn(count)
    return torch.stack([radius * angle.cos(), radius * angle.sin()], dim=1), arms


@torch.no_grad()
def draw(network: nn.Module, points: Tensor, arms: Tensor, device: str, path: Path) -> None:
    axis = torch.linspace(-2.1, 2.1, 300)
    grid = torch.stack(torch.meshgrid(axis, axis, indexing="xy"), dim=-1)
    regions = network(grid.to(device)).argmax(dim=-1).cpu()
    figure, axes = plt.subplots(figsize=(3.6, 3.6), layout="constrained")
    axes.pcolormesh(axis.numpy(), axis.numpy(), regions.numpy(), cmap="tab10", vmax=9, alpha=0.3)
    x, y = points.T.numpy()
    axes.scatter(x, y, c=arms.numpy(), cmap="tab10", vmax=9, s=4)
    axes.axis("off")
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--device", default="cpu", help="cpu, or cuda for a GPU to each process")
    parser.add_argument("--out", type=Path, default=Path("out"), help="folder for the results")
    parser.add_argument("--quick", action="store_true", help="fewer points and a smaller network")
    args = parser.parse_args()

    # The launcher starts this script once for each process, and tells it which one it is.
    rank, world, device = 0, 1, args.device
    if launched := "RANK" in os.environ:
        if device == "cuda":
            device = f"cuda:{os.environ['LOCAL_RANK']}"
            torch.cuda.set_device(device)
        dist.init_process_group("gloo" if device == "cpu" else "nccl")
        rank, world = dist.get_rank(), dist.get_world_size()

    torch.manual_seed(0)  # every process makes the same data, and the sampler deals it out
    count, width = (2400, 64) if args.quick else (24_000, 256)
    train = TensorDataset(*spirals(count))
    points, arms = spirals(2000)
    sampler: DistributedSampler[int] = DistributedSampler(train, world, rank)
    loader = DataLoader(train, batch_size=BATCH // world, sampler=sampler)

    network = nn.Sequential(
        nn.Linear(2, width), nn.GELU(), nn.Linear(width, width), nn.GELU(), nn.Linear(width, ARMS)
    ).to(device)
    # The wrapper averages the gradients of all the processes, during backward().
    model = DistributedDataParallel(network) if launched else network
    optimizer = torch.optim.Adam(model.parameters(), lr=2e-2)
    scheduler = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, args.epochs * len(loader))

    for epoch in trange(args.epochs, desc="training", unit="epoch", disable=rank > 0):
        sampler.set_epoch(epoch)  # or every epoch would be shuffled alike
        for inputs, labels in loader:
            loss = F.cross_entropy(model(inputs.to(device)), labels.to(device))
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            scheduler.step()

    # Each process marks a part of the test, and all_reduce adds up the marks.
    with torch.no_grad():
        guesses = network(points[rank::world].to(device)).argmax(dim=1)
    right = (guesses == arms[rank::world].to(device)).sum()
    if launched:
        dist.all_reduce(right)
        dist.destroy_process_group()

    if rank == 0:  # they all hold the same weights, so one writes them
        args.out.mkdir(parents=True, exist_ok=True)
        network.save(args.out / "data_parallel.pt")
        draw(network, points, arms, device, args.out / "data_parallel.png")
        print(f"test accuracy: {right / len(arms):.1%}, with a world size of {world}")


if __name__ == "__main__":
    main()
